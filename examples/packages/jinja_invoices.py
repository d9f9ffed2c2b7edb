"""Renders invoices with Jinja2: inheritance, macros, filters and escaping."""

import hashlib
import sys
import time

from jinja2 import DictLoader, Environment

SIZE = 2400
TEMPLATES = {
    "page.html": """<html><head><title>{% block title %}{% endblock %}</title></head>
<body>{% block body %}{% endblock %}<footer>{{ firm|upper }}</footer></body></html>""",
    "parts.html": """{% macro money(cents) %}{{ "%d.%02d"|format(cents // 100, cents % 100) }}{% endmacro %}""",
    "invoice.html": """{% extends "page.html" %}{% from "parts.html" import money %}
{% block title %}Invoice {{ number }} for {{ customer.name|title }}{% endblock %}
{% block body %}<table>
{% for line in lines|sort(attribute="item") %}
  <tr class="{{ loop.cycle('odd', 'even') }}"><td>{{ loop.index }}</td>
  <td>{{ line.item|truncate(18) }}</td><td>{{ line.count }}</td>
  <td>{% if line.count > 6 %}bulk{% else %}{{ money(line.cents) }}{% endif %}</td></tr>
{% endfor %}
</table><p>{{ customer.tags|join(", ") }}: {{ money(lines|sum(attribute="cents")) }}</p>
{% endblock %}""",
}
ITEMS = ["nuts & bolts", "<b>hinge</b>", "a very long oak plank, planed", "glue", "café table"]
ENVIRONMENT = Environment(loader=DictLoader(TEMPLATES), autoescape=True, trim_blocks=True)


def run(size):
    digest = hashlib.sha256()
    for number in range(size):
        lines = [
            {"item": ITEMS[(number + row) % 5], "count": row * 7 % 9, "cents": number * row + 99}
            for row in range(12)
        ]
        customer = {"name": f"customer no. {number}", "tags": ["trade", "a<b"]}
        template = ENVIRONMENT.get_template("invoice.html")
        page = template.render(number=number, customer=customer, lines=lines, firm="Oak & Iron")
        digest.update(page.encode())
    return f"{page}\n{digest.hexdigest()}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
