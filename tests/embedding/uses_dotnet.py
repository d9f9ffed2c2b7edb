import clr

clr.AddReference("System.Collections")

from System import FormatException, Int32, Math, String  # noqa: E402
from System.Collections.Generic import Dictionary, List  # noqa: E402
from System.Text import StringBuilder  # noqa: E402

words = List[String]()
for word in ("pear", "fig", "apple"):
    words.Add(word)
words.Sort()
print(len(words), words.Count, words[1], "fig" in words, list(words))
print(Math.Max(2.5, 1.0), Int32.MaxValue)
ages = Dictionary[str, int]()
ages["b"] = 2
builder = StringBuilder("abc")
builder.Length = 2
print(ages["b"], list(ages.Keys), builder.Append("!").ToString())
try:
    Int32.Parse("x")
except FormatException as error:
    print(error.Message)
try:
    Math.Sqrt("x")
except TypeError:
    print("no such overload")
