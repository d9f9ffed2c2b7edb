"""`translate --explain`, as text and as a page."""

from html.parser import HTMLParser

import pytest

PROGRAM = """\
import sys
NOTE = "</span><script>alert('`é😀&amp;')</script>\x1b[2J"
def mean(first, second):
    half = 0.5
    middle = (first + second) * half
    if middle < 0:
        raise ValueError(middle)
    return middle
def count(limit, step):
    total = 0
    for number in range(limit):
        total += number
        total += step
    product = limit * limit
    return total, product
def unused(value):
    return value
print(mean(1.0, 2.0), count(10, getattr(sys, sys.argv[0], 1)) if NOTE else 0)
"""


def test_marks_types_reasons_and_remedies(explain, folder):
    (folder / "app.py").write_text(PROGRAM.replace("getattr(sys, sys.argv[0], 1)", "sys.stdin.x"))
    explanation = explain("app.py")
    starts = ("import", "middle =", "total += number", "total += step", "raise", "return value")
    marks = ["once", "fast", "generic", "generic", "guarded", "generic"]
    assert [explanation.mark(start) for start in starts] == marks
    assert "(first: float, second: float) -> float" in explanation["def mean"]
    assert explanation.mark("product =") == "guarded"
    assert "checks: no overflow" in explanation["product ="]
    assert "is not known" in explanation["total += step"]
    assert "try: annotate the" in explanation["total += step"]
    assert "no call of this function was found" in explanation["def unused"]
    assert "Worth a look:\n  app.py:12: " in explanation.text
    assert "\x1b" not in explanation.text and r"\x1b[2J" in explanation.text
    assert [path.name for path in folder.glob("app*")] == ["app.py"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.sources, self._depth = set(), [], [], 0
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]
        if ("class", "source") in attributes:
            self.sources.append("")
        self._depth += self._depth > 0 or ("class", "source") in attributes

    def handle_endtag(self, tag):
        self._depth -= self._depth > 0

    def handle_data(self, data):
        if self._depth:
            self.sources[-1] += data


def test_the_page_stands_alone_and_keeps_the_source_as_text(warm_command, folder):
    pages = []
    for encoding, newline in ("utf-8", "\n"), ("utf-8-sig", "\r\n"):
        (folder / "<é> app.py").write_text(PROGRAM, encoding, newline=newline)
        warm_command.ok("--explain", "<é> app.py", "-o", "report.html")
        pages.append((folder / "report.html").read_bytes())
    assert pages[0] == pages[1]
    page = Page(pages[0].decode())
    assert page.sources == PROGRAM.replace("\x1b", r"\x1b").splitlines()
    assert page.tags.isdisjoint({"script", "link", "img", "é"})
    assert page.links and all(link.startswith("#") for link in page.links)


@pytest.mark.parametrize(
    "words, message",
    [
        (["--run"], "--explain does not go with"),
        (["-o", "app.jar"], "-o names a .html or a .txt file"),
        (["--restricted"], "--restricted does not go with --explain"),
    ],
)
def test_options_that_do_not_go_with_it(command, words, message):
    result = command("--explain", "frozen.py", *words)
    assert result.returncode == 2 and message in result.stderr
