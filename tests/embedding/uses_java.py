import jpype
import jpype.imports

jpype.startJVM()

from java.lang import IllegalArgumentException, Integer, Math, StringBuilder  # noqa: E402
from java.util import ArrayList, Collections, List, TreeMap  # noqa: E402

words = ArrayList()
for word in ("pear", "fig", "apple"):
    words.add(word)
Collections.sort(words)
print(words, len(words), words[1], "fig" in words, [str(each) for each in words])
print(isinstance(words, List), Math.max(2.5, 1), Integer.MAX_VALUE, List.of("a").size())
ages = TreeMap()
ages["b"] = "two"
print(ages, [str(key) for key in ages], StringBuilder("ab").reverse().append("cd").toString())
try:
    Integer.parseInt("x")
except IllegalArgumentException as error:
    print(error.getMessage())
try:
    Math.sqrt("x")
except TypeError:
    print("no such overload")
