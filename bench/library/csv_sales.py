"""Writes sales as CSV, reads them back by column name, and totals them."""

import csv
import io
import sys
import time

SIZE = 160000
PRODUCTS = ["tea", "coffee, ground", 'the "house" blend', "cocoa"]


def run(size):
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(["order", "region", "product", "count", "price"])
    for number in range(size):
        writer.writerow([number, f"region {number % 12}", PRODUCTS[number % 4], number % 9, number % 40 / 4])
    sheet.seek(0)
    totals = {}
    for row in csv.DictReader(sheet):
        key = row["region"], row["product"]
        totals[key] = totals.get(key, 0.0) + int(row["count"]) * float(row["price"])
    return f"{len(sheet.getvalue())} {sorted(totals.items())[:2]}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
