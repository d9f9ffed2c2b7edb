import clr

clr.AddReference("System.Collections")

from System import DateTime, FormatException, Int32, Math, String, TimeSpan  # noqa: E402
from System.Collections.Generic import Dictionary, List  # noqa: E402
from System.IO import Path  # noqa: E402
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

print(String.Format("{0}{1}{2}{3}", "a", "b", "c", "d"), Path.Combine("a", "b", "c", "d", "e"))
start = DateTime(2024, 2, 28) + TimeSpan.FromHours(36.0)
print(
    start.ToString("yyyy-MM-dd HH"), (start - DateTime(2024, 1, 1)).Days, start < DateTime.MaxValue
)
print(TimeSpan.FromDays(1, 2).TotalHours, (2.0 * -TimeSpan(0, 1, 0)).TotalSeconds)
