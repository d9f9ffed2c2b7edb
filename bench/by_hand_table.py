"""Two programs of the suite beside the same in plain Java and C#."""

from bench import host_programs
from bench.measuring import (
    Setup,
    best_time,
    default_arguments,
    print_heading,
    print_row,
    translated,
)

_HAND_WRITTEN = {"option_pricing": "OptionPricing", "order_book": "OrderBook"}


def report(setup: Setup) -> bool:
    title = (
        f"Milliseconds, as the best of {setup.repeats} repeats in one process, beside the same "
        "program in Java or C# with the same output"
    )
    print_heading(title, "", *setup.backends)
    for name, host_name in _HAND_WRITTEN.items():
        program = setup.folder / f"{name}.py"
        arguments = default_arguments(program, setup.repeats)
        expected = best_time([setup.python, program, *arguments]).output
        ours, theirs = [], []
        for backend in setup.backends:
            command = translated(program, backend, setup.folder)
            ours.append(best_time([*command, *arguments], expected).seconds)
            command = host_programs.built(host_name, backend, setup.folder)
            theirs.append(best_time([*command, *arguments], expected).seconds)
        print_row(f"{name}, translated", *(f"{seconds * 1e3:.1f}" for seconds in ours))
        print_row(f"{name}, Java or C#", *(f"{seconds * 1e3:.1f}" for seconds in theirs))
        print_row("  ratio", *(f"{a / b:.2f}x" for a, b in zip(ours, theirs, strict=True)))
    return True
