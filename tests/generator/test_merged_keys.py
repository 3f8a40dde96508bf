"""The keys of formats 1 and 2 that format 3 has merged into others."""

import ast
import inspect

import pytest

from kernelbind_gen.spec import schema
from support.generator import contents, gen

MANIFEST = """
format: %s
name: pot
title: Pot
version: "1.0"
origin: {%s}
library: {linux: [libpot.so], install: Buy one., %s}
"""
OVERLAY = """
typedefs: {pot_flag_t: {type: int, %s}, pot_count_t: {type: int, %s}}
extensions: {pot_lids: {%s}}
handles: {pot_t: {type: struct pot*}}
functions: {pot_is_sold: {returns: pot_flag_t, params: {count: pot_count_t}, %s: pot_t}}
"""
OLD = ("source: pot.h, license: MIT", "probe: pot_is_sold, refusal: it is old")
OLD += ("boolean: true", "boolean: false, python: bool", "revision: '1.2'", "static")
NEW = (
    "source: pot.h (MIT)",
    "probe: {pot_is_sold: it is old}",
    "python: bool",
    "",
    "",
    "member_of",
)


def generated(folder, version, words):
    (folder / "overlay").mkdir(parents=True)
    (folder / "api.yaml").write_text(MANIFEST % (version, *words[:2]))
    (folder / "overlay/pots.yaml").write_text(OVERLAY % words[2:])
    assert "warning" not in gen("generate", "--spec", folder, "--out", folder / "out")
    return contents(folder / "out")


@pytest.mark.parametrize("version", [1, 2])
def test_the_old_keys_give_the_same_package_as_the_new_ones(tmp_path, version):
    files = generated(tmp_path / "old", version, OLD)
    assert files == generated(tmp_path / "new", 3, NEW)
    text = b"".join(files.values()).decode()
    assert "@staticmethod\n    def is_sold(count: int) -> bool:" in text and "pot.h (MIT)" in text
    assert '"Buy one."' in text and 'probe=("pot_is_sold", "it is old")' in text


def test_the_format_has_no_more_fields_than_format_2_had():
    """To add one, merge or drop another."""
    classes = filter(
        lambda node: isinstance(node, ast.ClassDef), ast.parse(inspect.getsource(schema)).body
    )
    assert sum(isinstance(node, ast.AnnAssign) for cls in classes for node in cls.body) <= 268
