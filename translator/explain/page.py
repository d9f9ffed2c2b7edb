"""The report as one HTML page, with no script and nothing to fetch."""

import io
import keyword
import tokenize
from collections import defaultdict
from html import escape

from translator.explain.report import File, Line, Mark, Report, Topic, count_marks, visible

_STYLE = """
:root { color-scheme: light dark; --paper: #fff; --panel: #f6f7f9; --ink: #1c2128; --dim: #626b77;
  --rule: #dde1e6; --fast: #18763a; --guarded: #1b62b8; --generic: #b4400b; --once: #6e7781;
  --seen: #b3194f; --type: #6f42c1; --string: #0a5c6b; }
@media (prefers-color-scheme: dark) { :root { --paper: #14181d; --panel: #1c2229; --ink: #dfe5ec;
  --dim: #96a0ac; --rule: #313943; --fast: #56cc7c; --guarded: #6cb0ff; --generic: #ff9a5c;
  --once: #8b949e; --seen: #ff7fa8; --type: #c4a2ff; --string: #7fd3df; } }
body { margin: 0 auto; padding: 1.5rem; max-width: 82rem; background: var(--paper);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; }
h1 { font-size: 1.5rem; margin: 0 0 .75rem; } h2 { font-size: 1.1rem; margin: 1.75rem 0 .5rem; }
code, .source, .types, .number { font: 13px/1.55 ui-monospace, Menlo, Consolas, monospace; }
a { color: inherit; } li { margin: .2rem 0; }
.fast { --tone: var(--fast); } .guarded { --tone: var(--guarded); }
.generic { --tone: var(--generic); } .once { --tone: var(--once); }
.bar { display: flex; gap: 2px; height: .6rem; border-radius: .3rem; overflow: hidden; }
.bar span { background: var(--tone); }
.legend { display: grid; grid-template-columns: repeat(auto-fit, minmax(14rem, 1fr)); gap: 1rem;
  margin: .75rem 0; color: var(--dim); font-size: 14px; }
.legend b { display: block; color: var(--tone); font-size: 1.05rem; }
.listing { border: 1px solid var(--rule); border-radius: 6px; padding: .4rem 0; }
.line { display: grid; grid-template-columns: 3.2rem 4.6rem minmax(0, 5fr) minmax(0, 3fr);
  border-left: 4px solid var(--tone, transparent); }
.line.generic { background: color-mix(in srgb, var(--generic) 8%, transparent); }
.line:hover { background: var(--panel); } .line:target { outline: 2px solid var(--type); }
.number { color: var(--dim); text-align: right; padding-right: .7rem; text-decoration: none; }
.mark { color: var(--tone); font-size: 12px; font-weight: 600; line-height: 20px; }
.number, .mark, .types, .notes { user-select: none; }
.source { white-space: pre-wrap; overflow-wrap: anywhere; }
.source:has(+ .types:empty) { grid-column: 3 / -1; } .types:empty { display: none; }
.types { color: var(--type); padding: 0 .75rem; overflow-wrap: anywhere; }
.notes { grid-column: 3 / 5; margin: 0 1rem .25rem 0; font-size: 13px; overflow-wrap: anywhere; }
.notes p { margin: 0 0 0 3.8rem; text-indent: -3.8rem; }
.notes b { display: inline-block; width: 3.8rem; text-indent: 0; color: var(--dim); }
.notes code, li code { font-size: 12px; padding: 0 .2em; border-radius: 3px;
  background: color-mix(in srgb, var(--dim) 14%, transparent); }
.checks, .note { color: var(--dim); } .notes .why b { color: var(--generic); }
.notes .try b { color: var(--fast); } .notes .seen, .notes .seen b { color: var(--seen); }
#checks:not(:checked) ~ section .quiet,
#checks:not(:checked) ~ section .line:not(.troubled) .checks { display: none; }
.keyword { font-weight: 600; } .string { color: var(--string); } .comment { color: var(--dim); }
@media (max-width: 50rem) { .line { grid-template-columns: 2.6rem 4rem minmax(0, 1fr); }
  .types, .notes { grid-column: 3; padding: 0; } }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_TOKEN_CLASSES = {tokenize.STRING: "string", tokenize.COMMENT: "comment"}

_Stretch = tuple[int, int | None, str]  # a start, an end, and a class


def as_page(report: Report) -> str:
    title = _text(f"How {report.files[0].name} is compiled")
    parts = [
        '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>",
        *_summary(report),
        '<input type="checkbox" id="checks" checked>',
        '<label for="checks">Show what each guarded line checks</label>',
    ]
    for index, file in enumerate(report.files):
        stretches = _highlights(file)
        parts.append(f'<section>\n<h2>{_text(file.name)}</h2>\n<div class="listing">')
        parts += [_line(index, line, stretches[line.number]) for line in file.lines]
        parts.append("</div>\n</section>")
    return "\n".join([*parts, "</body>\n</html>\n"])


def _summary(report: Report) -> list[str]:
    counts = count_marks(report.files)
    shares = (
        f'<span class="{m.label}" style="flex: {counts[m]}"></span>' for m in Mark if counts[m]
    )
    meanings = (f'<div class="{m.label}"><b>{counts[m]} {m.label}</b>{m.value}</div>' for m in Mark)
    parts = [f'<div class="bar">{"".join(shares)}</div>']
    parts.append(f'<div class="legend">{"".join(meanings)}</div>')
    if runs := report.profile_runs:
        parts.append(f"<p>With a profile of {runs} run{'s' * (runs > 1)}.</p>")
    if notable := report.worth_a_look():
        parts.append("<h2>Worth a look</h2>\n<ol>")
        for file, line in notable:
            anchor = f"f{report.files.index(file)}-{line.number}"
            reason = _prose(line.reason())
            parts.append(
                f'<li><a href="#{anchor}">{_text(file.name)}:{line.number}</a> {reason}</li>'
            )
        parts.append("</ol>")
    return parts


def _line(file: int, line: Line, stretches: list[_Stretch]) -> str:
    label, anchor = line.mark.label if line.mark else "", f"f{file}-{line.number}"
    topics = {note.topic for note in line.notes}
    classes = " ".join(filter(None, ["line", label, "troubled" * (Topic.SEEN in topics)]))
    cells = [
        f'<a class="number" href="#{anchor}">{line.number}</a><span class="mark">{label}</span>',
        f'<span class="source">{_highlighted(line.text, stretches)}</span>',
        f'<span class="types">{"<br>".join(map(_text, line.types))}</span>',
    ]
    if line.notes:
        indent = min(len(line.text) - len(line.text.lstrip()), 24) + 4
        quiet = " quiet" * (topics == {Topic.CHECKS})
        cells.append(f'<div class="notes{quiet}" style="margin-left: {indent * 7.8:.0f}px">')
        for note in line.notes:
            topic = note.topic.value
            cells.append(f'<p class="{topic}"><b>{topic}</b>{_prose(note.text)}</p>')
        cells.append("</div>")
    return f'<div class="{classes}" id="{anchor}">{"".join(cells)}</div>'


def _text(text: str) -> str:
    return escape(visible(text))


def _prose(text: str) -> str:
    pieces = enumerate(map(_text, text.split("`")))
    return "".join(f"<code>{piece}</code>" if index % 2 else piece for index, piece in pieces)


def _highlights(file: File) -> dict[int, list[_Stretch]]:
    found: dict[int, list[_Stretch]] = defaultdict(list)
    source = io.StringIO("".join(line.text + "\n" for line in file.lines))
    try:
        for kind, text, (first, start), (last, end), _ in tokenize.generate_tokens(source.readline):
            is_keyword = kind == tokenize.NAME and keyword.iskeyword(text)
            if class_ := "keyword" if is_keyword else _TOKEN_CLASSES.get(kind):
                for number in range(first, last + 1):
                    stretch = (start if number == first else 0, end if number == last else None)
                    found[number].append((*stretch, class_))
    except (tokenize.TokenError, SyntaxError):
        pass  # this module is stricter than the compiler in places; the rest goes without colour
    return found


def _highlighted(text: str, stretches: list[_Stretch]) -> str:
    parts, done = [], 0
    for start, end, class_ in stretches:
        parts += [
            _text(text[done:start]),
            f'<span class="{class_}">{_text(text[start:end])}</span>',
        ]
        done = len(text) if end is None else end
    return "".join([*parts, _text(text[done:])])
