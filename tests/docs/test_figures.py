import re

from benchmarks import plot
from support import machine


def test_the_chart_is_that_of_the_table():
    assert plot.svg() == (machine.ROOT / "docs/static/performance.svg").read_text()


def test_the_readme_claims_what_the_whole_table_shows():
    _, _, *rows, means = plot.table()
    spans = [rows[0][1:], [cell for row in rows for cell in row[1:]], means[1:]]
    claimed = re.findall(r"(\d\.\d+)\sto\s(\d\.\d+)", (machine.ROOT / "README.md").read_text())
    assert claimed[:3] == [(min(each), max(each)) for each in spans]
