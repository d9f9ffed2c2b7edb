"""Its types come from its argument. `readings.profile` was recorded from it with `float`."""

import sys


class Sensor:
    def __init__(self, settings):
        self.name = "sensor"
        for key, value in settings:
            setattr(self, key, value)


def parse(kind, text):
    return {"int": int, "float": float, "str": str}[kind](text)


def total(values, sensor):
    result = values[0]
    for value in values:
        result += value * sensor.gain
    return result


def grow(start):
    value = 1
    for _ in range(200):
        value = (start << 62) // 3
    return value


def main(kind):
    values = [parse(kind, str(number)) for number in range(50)]
    for _ in range(20):
        result = total(values, Sensor([("gain", 2)]))
    print(str(result)[-20:], grow(len(values)))


main(sys.argv[1])
