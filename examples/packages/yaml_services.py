"""Writes a description of services with PyYAML, and reads it back."""

import hashlib
import sys
import time

import yaml

SIZE = 600


def describe(number, defaults):
    return {
        "name": f"service-{number}",
        "image": f"registry/team/app:{number % 7}.{number % 3}",
        "replicas": number % 5 + 1,
        "share": number / 8,
        "public": number % 2 == 0,
        "limits": defaults,
        "ports": [8000 + number, 9000 + number],
        "environment": {"MODE": "yes", "RETRIES": str(number), "OWNER": None},
        "notes": f"Restart at night.\nAsk the team: room {number}.\n",
    }


def run(size):
    defaults = {"memory": "512Mi", "cpu": 0.5}
    services = [describe(number, defaults) for number in range(size)]
    text = yaml.safe_dump({"services": services})
    same = yaml.safe_load(text) == {"services": services}
    return f"{text[:330]}\n{same} {hashlib.sha256(text.encode()).hexdigest()}"


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else SIZE
    for _ in range(int(sys.argv[2]) if len(sys.argv) > 2 else 1):
        start = time.perf_counter()
        result = run(size)
        print(f"{time.perf_counter() - start:.6f}", file=sys.stderr)
    print(result)
