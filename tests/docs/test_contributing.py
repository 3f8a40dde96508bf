"""Holds the pages for contributors against the checkout. test_roles.py follows one recipe."""

import re

import pytest
import yaml

from support import machine

HOMES = "", "generator/kernelbind_gen", "runtime/kernelbind"
CONTRIBUTING = (machine.ROOT / "CONTRIBUTING.md").read_text()


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md"])
def test_the_files_that_it_names_exist(page):
    named = re.findall(r"[` ]((?:[a-z_]+/)+\w+(?:\.\w+)+)", (machine.ROOT / page).read_text())
    missing = [n for n in named if not any((machine.ROOT / home / n).exists() for home in HOMES)]
    assert len(named) > 10 and missing == []


def test_its_targets_and_links_exist():
    targets = set(re.findall(r"`make ([\w-]+)`", CONTRIBUTING))
    rules = re.findall(r"^([\w-]+):", (machine.ROOT / "Makefile").read_text(), re.M)
    assert targets and targets <= set(rules)
    for page, anchor in re.findall(r"\]\((docs/[\w.-]+)#?([\w-]*)\)", CONTRIBUTING):
        headings = re.findall(r"^#+ (.*)", (machine.ROOT / page).read_text(), re.M)
        anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
        assert anchor in ("", *anchors), page


def test_its_entry_is_the_specs():
    file, entry = re.search(r"`(\S+)`:\n\n```yaml\n([^`]*)", CONTRIBUTING).groups()
    real = yaml.safe_load((machine.ROOT / file).read_text())
    assert yaml.safe_load(entry)["functions"].items() <= real["functions"].items()
