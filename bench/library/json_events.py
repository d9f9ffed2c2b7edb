"""Encodes events as JSON lines, decodes them, and sums them up."""

import json
import sys
import time

SIZE = 50000


def event(number):
    return {
        "id": number,
        "kind": ("view", "click", "buy")[number % 3],
        "user": {"name": f"user {number % 500}", "is_new": number % 4 == 0, "referrer": None},
        "items": [{"code": f"p{number % 50 + at}", "price": at * 2.5 + 0.25} for at in range(number % 4)],
    }


def run(size):
    lines = [json.dumps(event(number)) for number in range(size)]
    spent = {}
    for line in lines:
        record = json.loads(line)
        if record["kind"] == "buy":
            name = record["user"]["name"]
            spent[name] = spent.get(name, 0) + sum(item["price"] for item in record["items"])
    report = json.dumps(spent, indent=2, sort_keys=True)
    return f"{sum(map(len, lines))} {len(report)} {report[:60]}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
