"""Turns a manual into HTML with Markdown, whose extensions are found through entry points."""

import hashlib
import sys
import time

import markdown

SIZE = 480
CHAPTER = """
## Step {number}: *mixing* the dough

Weigh **{number}00 g** of flour, then read [the notes](notes.html "Notes") and `knead()` it.
Fish & chips cost less than 5 < 6, or so_they_say.

1. Warm the water.
2. Add the yeast:
    - fresh, if you have it
    - dried otherwise

> Patience is the main ingredient.

| Flour | Grams |
|-------|------:|
| rye   | {number}0 |
| wheat | 250 |

```
oven.heat(220)
```
"""


def run(size):
    text = "[TOC]\n" + "".join(CHAPTER.format(number=number) for number in range(size))
    page = markdown.markdown(text, extensions=["tables", "fenced_code", "toc"])
    return f"{page[-700:]}\n{hashlib.sha256(page.encode()).hexdigest()}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
