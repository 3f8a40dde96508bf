"""Shows a profile as a table, as a timeline for notebooks, and as a trace."""

from __future__ import annotations

import html
from typing import Any

from kernelbind.compute.devices.commands import Command

_HEADINGS = "", "count", "total ms", "mean ms", "share", "MB", "GB/s"
_COLOURS = {
    "kernel": "#3572b0",
    "write": "#2e9166",
    "read": "#d9822b",
    "copy": "#8c62b8",
    "fill": "#8a8f98",
}
# The timeline's measures, in pixels.
_LABEL_WIDTH, _TIME_WIDTH, _ROW_HEIGHT, _BAR_HEIGHT, _LETTER_WIDTH = 80, 800, 26, 20, 7
_TICKS = 4


def _queue_name(stream: int) -> str:
    return f"stream {stream}" if stream else "queue"


def _span(commands: list[Command]) -> float:
    return max((command.start + command.seconds for command in commands), default=0.0)


def _title(device: str, commands: list[Command]) -> str:
    count = f"{len(commands)} command{'' if len(commands) == 1 else 's'}"
    return f"{count} in {_span(commands) * 1e3:.3f} ms on {device}"


def _rows(commands: list[Command]) -> list[tuple[str, ...]]:
    """One for each kernel and for each way of transfer, with the longest total first."""
    groups: dict[tuple[str, str], list[Command]] = {}
    for command in commands:
        groups.setdefault((command.name, command.kind), []).append(command)
    totals = {key: sum(command.seconds for command in group) for key, group in groups.items()}
    whole, rows = sum(totals.values()), []
    for key in sorted(groups, key=totals.__getitem__, reverse=True):
        count, total = len(groups[key]), totals[key]
        nbytes = sum(command.nbytes for command in groups[key])
        times = f"{total * 1e3:.3f}", f"{total * 1e3 / count:.3f}", f"{total / (whole or 1):.0%}"
        moved = f"{nbytes / 1e6:.3f}" if nbytes else ""
        rate = f"{nbytes / total / 1e9:.2f}" if nbytes and total else ""
        rows.append((key[0], str(count), *times, moved, rate))
    return [_HEADINGS, *rows]


def table(device: str, commands: list[Command]) -> str:
    rows, lines = _rows(commands), [_title(device, commands)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows if commands else ():
        numbers = map(str.rjust, cells, widths[1:])
        lines.append("  ".join([name.ljust(widths[0]), *numbers]).rstrip())
    return "\n".join(lines)


def page(device: str, commands: list[Command]) -> str:
    """It has no script, so it shows in a notebook that is not trusted, and in a saved one."""
    rows = []
    for index, row in enumerate(_rows(commands)):
        tag = "td" if index else "th"
        rows.append(f"<tr>{''.join(f'<{tag}>{html.escape(cell)}</{tag}>' for cell in row)}</tr>")
    title = html.escape(_title(device, commands))
    return f"<div><p>{title}</p>{_timeline(commands)}<table>{''.join(rows)}</table></div>"


def _timeline(commands: list[Command]) -> str:
    lanes, span = sorted({command.stream for command in commands}), _span(commands) or 1e-9
    bottom, parts = len(lanes) * _ROW_HEIGHT, []
    for row, stream in enumerate(lanes):
        top = row * _ROW_HEIGHT
        parts.append(f'<text x="0" y="{top + 14}">{_queue_name(stream)}</text>')
        parts += _bars([each for each in commands if each.stream == stream], top, span)
    for tick in range(_TICKS + 1):
        x, anchor = _LABEL_WIDTH + _TIME_WIDTH * tick // _TICKS, "end" if tick else "start"
        label = f"{span * 1e3 * tick / _TICKS:.4g} ms"
        parts.append(f'<text x="{x}" y="{bottom + 12}" text-anchor="{anchor}">{label}</text>')
    width, height = _LABEL_WIDTH + _TIME_WIDTH + 1, bottom + 18
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'style="max-width:100%;font:12px sans-serif" fill="currentColor">{"".join(parts)}</svg>'
    )


def _bars(commands: list[Command], top: int, span: float) -> list[str]:
    """Of the commands of one kind that fall on one pixel, the first stands for all."""
    bars, drawn_to = [], dict.fromkeys(_COLOURS, 0.0)
    for command in commands:
        left = _LABEL_WIDTH + command.start / span * _TIME_WIDTH
        width = command.seconds / span * _TIME_WIDTH
        if left + width < drawn_to[command.kind]:
            continue
        width, name = max(width, 1), html.escape(command.name)
        drawn_to[command.kind] = left + width
        bars.append(
            f'<rect x="{left:.1f}" y="{top}" width="{width:.1f}" height="{_BAR_HEIGHT}" '
            f'fill="{_COLOURS[command.kind]}" stroke="white" stroke-width="{0.5 * (width > 3)}">'
            f"<title>{name}: {command.seconds * 1e3:.3f} ms</title></rect>"
        )
        if width > _LETTER_WIDTH * (len(command.name) + 1):
            bars.append(f'<text x="{left + 3:.1f}" y="{top + 14}" fill="white">{name}</text>')
    return bars


def trace(device: str, commands: list[Command]) -> dict[str, Any]:
    """The device is a process, and each queue is one of its threads. Times are microseconds."""
    events: list[dict[str, Any]] = [
        {"ph": "M", "name": "process_name", "pid": 1, "args": {"name": device}}
    ]
    for stream in sorted({command.stream for command in commands}):
        named = {"ph": "M", "name": "thread_name", "args": {"name": _queue_name(stream)}}
        events.append(named | {"pid": 1, "tid": stream + 1})
    for command in commands:
        events.append(
            {
                "ph": "X",
                "name": command.name,
                "cat": command.kind,
                "pid": 1,
                "tid": command.stream + 1,
                "ts": round(command.start * 1e6, 3),
                "dur": round(command.seconds * 1e6, 3),
                "args": {"bytes": command.nbytes} if command.nbytes else {},
            }
        )
    return {"traceEvents": events, "displayTimeUnit": "ns"}
