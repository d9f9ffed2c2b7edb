"""Highlights source code with Pygments, which finds its lexers and styles by name."""

import hashlib
import sys
import time

from pygments import highlight
from pygments.formatters import get_formatter_by_name
from pygments.lexers import get_lexer_by_name

SIZE = 400
SAMPLES = {
    "python": '''@cache
def area(shape: Shape, scale=1.5e3) -> float:
    """The area, in square metres."""
    if shape.kind in ("disc", 'ring'):  # both are round
        return math.pi * shape.radius ** 2 * scale
    return sum(f"{side!r:>8}" for side in shape.sides[1:0x10])
''',
    "javascript": """export async function load(url, { retries = 3 } = {}) {
  const reply = await fetch(`${url}/items?page=${page++}`); // may fail
  return /^2\\d\\d$/.test(reply.status) ? reply.json() : null;
}
""",
    "sql": """SELECT c.name, SUM(o.total) AS spent FROM customers c
JOIN orders o ON o.customer_id = c.id WHERE o.day >= '2020-01-01' -- recent
GROUP BY c.name HAVING COUNT(*) > 2 ORDER BY spent DESC LIMIT 10;
""",
}


def run(size):
    digest = hashlib.sha256()
    formatter = get_formatter_by_name("html", style="monokai", linenos="inline")
    for language, sample in SAMPLES.items():
        page = highlight(sample * size, get_lexer_by_name(language), formatter)
        digest.update(page.encode())
    return f"{page[:400]}\n{digest.hexdigest()}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
