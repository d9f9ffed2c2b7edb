"""The Sprig interpreter: `sprig PROGRAM [ARGUMENT ...]`."""

from machine import report, run
from parsing import parse_file
from values import Failure, write_line

from translator.restricted.arrays import Array, new_array


def main(argv: Array[str]) -> int:
    if len(argv) == 0:
        write_line(2, "usage: sprig PROGRAM [ARGUMENT ...]")
        return 2
    arguments = new_array(str, len(argv) - 1)
    for index in range(len(arguments)):
        arguments[index] = argv[index + 1]
    try:
        return run(parse_file(argv[0]), arguments)
    except Failure as failure:
        return report(argv[0], failure)
