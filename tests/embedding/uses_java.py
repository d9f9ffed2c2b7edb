import jpype
import jpype.imports

jpype.startJVM()

from java.lang import IllegalArgumentException, Integer, Math, String, StringBuilder  # noqa: E402
from java.time import LocalDate  # noqa: E402
from java.util import ArrayList, Arrays, Collections, List, TreeMap  # noqa: E402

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

print(String.format("%s has %d, %.1f", "Ada", 3, 2.5), String.join("-", "a", "b"), Arrays.asList())
print(ArrayList(["x", "y"]), TreeMap({"k": "v"}), words[-1])
days = [LocalDate.of(2024, 3, 1), LocalDate.parse("2023-12-31").plusDays(1)]
print([str(day) for day in sorted(days)], days[0] >= days[1], days[0].getDayOfWeek())
del words[0], ages["b"]
try:
    print(words, ages["b"])
except KeyError:
    print(words, "no such key")
