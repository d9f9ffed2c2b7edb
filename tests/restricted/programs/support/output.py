from translator.restricted import host
from translator.restricted.arrays import new_bytes


def say(line: str) -> None:
    """Print a line, with `?` for each unit that is not ASCII."""
    data = new_bytes(len(line) + 1)
    for index, char in enumerate(line):
        data[index] = ord(char) if ord(char) < 128 else ord("?")
    data[len(line)] = ord("\n")
    host.write_stream(1, data, len(data))


def say_float(label: str, value: float) -> None:
    say(f"{label} {host.float_to_bits(value)}")
