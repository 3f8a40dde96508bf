"""Writes a report for a terminal, for a pull request or for a program."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from kernelbind_gen.changes.model import Report

_HEADINGS = {"abi": "Breaks the ABI", "python": "Breaks Python callers", "": "New, or harmless"}
_WAITING = "New functions that wait for an overlay entry"
_STALE = "Overlay entries that are stale, or that upstream now supplies"


def as_json(report: Report) -> str:
    changes = [(change.breaks, vars(change)) for change in report.changes]
    found = {
        "breaking": [entry for breaks, entry in changes if breaks],
        "additive": [{"symbol": e["symbol"], "change": e["change"]} for b, e in changes if not b],
        "waiting": [vars(waiting) for waiting in report.waiting],
        "stale": [{"place": str(item.place), "message": item.message} for item in report.stale],
    }
    return json.dumps(found, indent=2)


def _summary(report: Report) -> str:
    new = Counter(c.change for c in report.changes if re.fullmatch(r"new \w+", c.change))
    parts = [f"{count} {what}{'s' * (count > 1)}" for what, count in new.most_common()]
    count = len(report.breaking)
    verdict = f"{count} breaking change{'s' * (count > 1)}" if count else "nothing breaks"
    if not report.changes:
        return "Files change, and no definition does." if report.changes_files else "No changes."
    return f"{', '.join([*parts, verdict]).capitalize()}."


def _sections(report: Report) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    for breaks, heading in _HEADINGS.items():
        yield heading, [(c.symbol, c.change) for c in report.changes if c.breaks == breaks]
    yield _STALE, [(str(item.place), item.message) for item in report.stale]
    yield _WAITING, [(waiting.symbol, waiting.reason) for waiting in report.waiting]


def _snippet(report: Report) -> str:
    return "\n".join(["functions:", *(waiting.snippet for waiting in report.waiting)])


def as_text(report: Report) -> str:
    lines = [*report.titles, _summary(report)]
    for heading, rows in _sections(report):
        if rows:
            lines += [
                "",
                f"{heading} ({len(rows)}):",
                *(f"  {name}: {text}" for name, text in rows),
            ]
    if report.draft:
        lines += ["", f"Their entries are for you to confirm, in {report.draft}."]
    elif report.waiting:
        lines += ["", "To paste into a file in overlay/:", "", _snippet(report)]
    return "\n".join(lines)


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&~@!])", r"\\\1", text)


def as_markdown(report: Report) -> str:
    lines = [f"## {_escaped('; '.join(report.titles))}", "", _summary(report)]
    for heading, rows in _sections(report):
        if rows:
            lines += ["", f"### {heading} ({len(rows)})", ""]
            lines += [f"- `{name.replace('`', '')}`: {_escaped(text)}" for name, text in rows]
    if report.waiting:
        lines += ["", "```yaml", _snippet(report), "```"]
    return "\n".join(lines)
