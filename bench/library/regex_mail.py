"""Searches, splits and rewrites mail with `re`."""

import re
import sys
import time

SIZE = 30000
HEADER = re.compile(r"^(?P<name>[A-Z][\w-]*):\s*(?P<value>.*)$", re.MULTILINE)
ADDRESS = re.compile(r"([\w.]+)@([\w.]+\.[a-z]{2,})")
AMOUNT = re.compile(r"(?:EUR|USD) ?(\d+)(?:\.(\d\d))?")
MAIL = """From: clerk.{0}@shop{1}.example
Subject: Order {0} is on its way
X-Priority: {1}

Dear customer,  your parcel left on 2021-0{1}-1{1}. It cost EUR {0}.50, plus USD 4 in fees.
Write to help@shop{1}.example if it is late."""


def run(size):
    domains, cents, words, length = {}, 0, 0, 0
    for number in range(size):
        mail = MAIL.format(number, number % 9 + 1)
        headers = {found["name"]: found["value"] for found in HEADER.finditer(mail)}
        for _, domain in ADDRESS.findall(mail):
            domains[domain] = domains.get(domain, 0) + 1
        for found in AMOUNT.finditer(mail):
            cents += int(found.group(1)) * 100 + int(found.group(2) or 0)
        words += len(re.split(r"\W+", headers["Subject"]))
        length += len(re.sub(r"(\d{4})-(\d\d)-(\d\d)", r"\3/\2/\1", mail))
    return f"{sorted(domains.items())[:2]} {cents} {words} {length}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
