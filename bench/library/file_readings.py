"""Writes meter readings to files, and reads them back as lines and as bytes."""

import os
import sys
import tempfile
import time

SIZE = 600000


def run(size):
    peaks, marks = {}, 0
    with tempfile.TemporaryDirectory() as folder:
        paths = [os.path.join(folder, f"day{day}.txt") for day in range(30)]
        for day, path in enumerate(paths):
            with open(path, "w", encoding="utf-8") as file:
                for number in range(size // 30):
                    file.write(f"meter{number % 40} {number * day % 1000}\n")
        for path in paths:
            with open(path, encoding="utf-8") as file:
                for line in file:
                    meter, reading = line.split()
                    peaks[meter] = max(peaks.get(meter, 0), int(reading))
            with open(path, "rb") as file:
                while block := file.read(4096):
                    marks += block.count(b"9")
    return f"{sum(peaks.values())} {marks}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
