import re

from benchmarks import plot
from support import machine


def test_the_chart_is_that_of_the_table():
    assert plot.svg() == (machine.ROOT / "docs/static/performance.svg").read_text()


def span(label):
    """The least and the greatest figure in the rows whose first cell matches."""
    text = (machine.ROOT / "docs/performance.md").read_text()
    rows = re.findall(rf"^\| (?:{label})( \|.*)", text, re.M)
    figures = re.findall(r"\| (\d\.\d\d)", "".join(rows))
    return min(figures), max(figures)


def test_the_readme_claims_what_the_tables_show():
    labels = "`compute`: mean", "`compute`, declared: mean"
    labels += r"(?:gputools|silx|pyFAI): \w+", "All products: mean"
    claimed = re.findall(r"(\d\.\d+)\sto\s(\d\.\d+)", (machine.ROOT / "README.md").read_text())
    assert claimed == [span(label) for label in labels]
