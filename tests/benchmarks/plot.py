"""Draws docs/static/performance.svg from the first table of docs/performance.md."""

from html import escape
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
# It fits a phone as it is, and its text takes the page's colour.
WIDTH, LONGEST, BAR = 350, 305, 12
COLOURS = "#3b8ed0", "#e08a1e", "#2fa66a"
TITLE = "Our time / PyOpenCL's. Shorter is better."


def table():
    text = (DOCS / "performance.md").read_text()
    lines = text[text.index("| Work") :].partition("\n\n")[0].splitlines()
    return [[cell.strip(" *").replace("`", "") for cell in line.split("|")[1:-1]] for line in lines]


def bar(x, y, length, colour, label):
    return (
        f'<rect x="{x}" y="{y}" width="{length:.0f}" height="{BAR - 2}" fill="{colour}"/>'
        f'<text x="{x + length + 4:.0f}" y="{y + BAR - 2}" font-size="12">{escape(label)}</text>'
    )


def svg():
    (_, *drivers), _, *rows = table()
    unit = round(LONGEST / max(1.2, *(float(cell) for row in rows for cell in row[1:])))
    parts = [f'<text y="14" font-weight="bold">{TITLE}</text>']
    for index, (driver, colour) in enumerate(zip(drivers, COLOURS, strict=True)):
        parts.append(bar(90 * index, 24, BAR, colour, driver))
    y = 44
    for work, *ratios in rows:
        parts.append(f'<text y="{y + 14}">{escape(work)}</text>')
        y += 19
        parts.append(f'<path d="M{unit} {y}v{3 * BAR}" stroke="gray" stroke-dasharray="2"/>')
        for ratio, colour in zip(ratios, COLOURS, strict=True):
            parts.append(bar(0, y, unit * float(ratio), colour, ratio))
            y += BAR
    parts.append(f'<text x="{unit}" y="{y + 16}" text-anchor="middle">1.0: as PyOpenCL</text>')
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" viewBox="0 0 {WIDTH} {y + 22}"'
        f' role="img" aria-label="{TITLE}" fill="currentColor" font-size="13">'
    )
    return "\n".join([head, *parts, "</svg>\n"])


if __name__ == "__main__":
    (DOCS / "static/performance.svg").write_text(svg())
