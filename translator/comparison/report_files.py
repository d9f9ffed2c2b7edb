"""The reports for other programs to read: JUnit XML and JSON."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from translator.comparison.results import Result, Run
from translator.comparison.text import count_verdicts, details, headline, printable


def as_junit(results: Sequence[Result]) -> bytes:
    """A suite for each machine, with a case for each program."""
    root = Element("testsuites", name="translate --compare")
    for runs in zip(*(result.runs for result in results), strict=True):
        suite = SubElement(root, "testsuite", name=printable(runs[0].machine.label))
        suite.extend([_case(result, run) for result, run in zip(results, runs, strict=True)])
    for group in (root, *root):
        for name, tag in ("tests", "testcase"), ("failures", "failure"), ("errors", "error"):
            group.set(name, str(len([*group.iter(tag)])))
        seconds = sum(float(case.attrib["time"]) for case in group.iter("testcase"))
        group.set("time", f"{seconds:.3f}")
    indent(root)
    document: bytes = tostring(root, "utf-8", xml_declaration=True)
    return document + b"\n"


def _case(result: Result, run: Run) -> Element:
    names = {"name": printable(str(result.program)), "classname": printable(run.machine.label)}
    case = Element("testcase", names, time=f"{run.seconds or 0:.3f}")
    if result.error is not None:
        error = printable(result.error)
        SubElement(case, "error", message=error.partition("\n")[0]).text = error
    elif run.verdict != "agrees":
        failure = SubElement(case, "failure", message=printable(headline(run)), type=run.verdict)
        failure.text = printable("\n".join(details(run)))
    return case


def as_json(results: Sequence[Result], helpers: Sequence[Path]) -> bytes:
    report = {
        "agrees": all(result.agrees for result in results),
        "counts": count_verdicts(results),
        "programs": [
            {
                "path": str(result.program),
                "error": result.error,
                "warnings": result.warnings,
                "cpython_seconds": result.cpython_seconds,
                "translation_seconds": result.translation_seconds,
                "runs": [_run_record(run) for run in result.runs],
            }
            for result in results
        ],
        "helpers": [str(helper) for helper in helpers],
    }
    text = json.dumps(report, indent=2, ensure_ascii=False) + "\n"
    # Strict readers refuse the surrogates that stand for undecodable bytes, even as escapes.
    return text.translate({code: f"\\\\u{code:x}" for code in range(0xD800, 0xE000)}).encode()


def _run_record(run: Run) -> dict[str, Any]:
    return {
        "backend": run.machine.backend,
        "vm": run.machine.executable,
        "verdict": run.verdict,
        "seconds": run.seconds,
        "status": run.status,
        "differences": [difference._asdict() for difference in run.differences],
        "stopped": run.stopped,
        "stderr_end": run.stderr_end,
    }
