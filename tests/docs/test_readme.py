"""The README's YAML is the spec's, and its Python is what the generator wrote from that."""

import re

import yaml

from support import machine

README = (machine.ROOT / "README.md").read_text()


def shown(language):
    return re.search(rf"^```{language}\n(.*?)^```", README, re.M | re.S)[1]


def is_part(part, whole):
    if not isinstance(part, dict):
        return part == whole
    return all(key in whole and is_part(value, whole[key]) for key, value in part.items())


def test_its_yaml_is_in_the_overlay():
    overlay = yaml.safe_load((machine.ROOT / "spec/cl/overlay/memory.yaml").read_text())
    assert is_part(yaml.safe_load(shown("yaml")), overlay["functions"])


def test_its_generated_lines_are_in_the_wrapper():
    (name,) = yaml.safe_load(shown("yaml"))
    modules = (path.read_text() for path in machine.ROOT.glob("generated/kernelbind/cl/*.py"))
    functions = (function for text in modules for function in text.split("    def "))
    (wrapper,) = (function for function in functions if f"In C: {name}." in function)
    lines = iter(line.strip() for line in wrapper.splitlines())
    for line in shown("py").splitlines():
        assert line.partition("  # ")[0] in lines
