"""Draws the README's chart of the speed suite."""

from collections.abc import Mapping
from pathlib import Path
from statistics import geometric_mean

import matplotlib
from matplotlib.figure import Figure

_MEAN = "Geometric mean"
_STYLES = {
    "PyPy": ("PyPy", "#777777", "x"),
    "jvm": ("Twinpath, JVM", "#d55e00", "o"),
    "clr": ("Twinpath, .NET", "#0072b2", "s"),
}
_TICKS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200)


def draw(speed_ups: Mapping[str, Mapping[str, float]], file: Path) -> None:
    """`speed_ups` over CPython are by program, and then by runtime."""
    rows = dict(sorted(speed_ups.items(), key=lambda item: item[1]["jvm"]))
    rows[_MEAN] = {each: geometric_mean(row[each] for row in rows.values()) for each in _STYLES}
    figure = Figure(figsize=(8, 5.6), layout="constrained")
    axes = figure.subplots()
    for runtime, (label, colour, marker) in _STYLES.items():
        ratios = [row[runtime] for row in rows.values()]
        axes.scatter(ratios, list(rows), label=label, color=colour, marker=marker, zorder=2)
    axes.set_xscale("log")
    axes.set_xticks(_TICKS, [f"{tick}×" for tick in _TICKS])
    axes.minorticks_off()
    axes.axvline(1, color="black", linewidth=1)
    axes.grid(color="#e4e4e4")
    axes.set_xlabel("Speed once warm, as a multiple of CPython's")
    axes.margins(y=0.03)
    axes.get_yticklabels()[-1].set_fontweight("bold")
    axes.legend(loc="lower right")
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "twinpath"}):
        figure.savefig(file, metadata={"Date": None, "Creator": None})
