"""Draws docs/static/performance.svg from the tables of docs/performance.md."""

import re
from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
ROW = re.compile(
    r"^\| (.* / (?:PyOpenCL|PyTorch|NumPy|ctypes)) \| ([\d.]+) x \| ([\d.]+) to ([\d.]+) \| (.)"
)
LEFT, UNIT, MOST = 400, 110, 3


def svg():
    parts, y = [], 44
    for line in (DOCS / "performance.md").read_text().splitlines():
        if line.startswith("## On "):
            y += 10
            parts.append(f'<text x="8" y="{y}" class="head">{escape(line[3:])}</text>')
            y += 18
        elif found := ROW.match(line):
            speeds = [
                float(number) ** (1 if found[5] == ">" else -1) for number in found.group(2, 3, 4)
            ]
            middle, *ends = (LEFT + UNIT * min(speed, MOST) for speed in speeds)
            label = escape(found[1].replace(": speed", ""))
            colour = "#2a7ab0" if speeds[0] >= 1 else "#d08020"
            parts += [
                f'<text x="{LEFT - 8}" y="{y}" text-anchor="end">{label}</text>',
                f'<path d="M{LEFT} {y - 4}H{middle:.0f}" stroke="{colour}" stroke-width="11"/>',
                f'<path d="M{ends[0]:.0f} {y - 4}H{ends[1]:.0f}" stroke="black"/>',
                f'<text x="{max(ends) + 5:.0f}" y="{y}">{speeds[0]:.2f}</text>',
            ]
            y += 17
    title = "How many times as fast as the peer. Black lines are quartiles. Bars are cut off at 3."
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 {y}">',
            "<style>text { font: 12px sans-serif } .head { font-weight: bold }</style>",
            f'<rect width="780" height="{y}" fill="white"/><text x="8" y="20">{title}</text>',
            f'<path d="M{LEFT + UNIT} 34V{y}" stroke="gray" stroke-dasharray="3"/>',
            *parts,
            "</svg>\n",
        ]
    )


if __name__ == "__main__":
    (DOCS / "static/performance.svg").write_text(svg())
