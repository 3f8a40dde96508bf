"""Each test meets an error, does what it says, and must then get on."""

import re
import shlex

import pytest

from kernelbind_gen.spec.loading import load_api
from support.generator import TOY, edit, gen


@pytest.fixture
def imported(toy):
    toy.spec = toy.folder / "imported"
    gen("import", "c-header", TOY / "toy.h", "--out", toy.spec, "--version", "1.0")
    toy.overlay = toy.spec / "overlay/own.yaml"
    return toy


@pytest.mark.parametrize(
    "entry",
    [
        "structs: {toy_tally_t: {fields: {extra: {type: int%s}}}}",
        "functions: {toy_live_jars: {params: {extra: {type: int%s}}}}",
        "enums: {toy_status_t: {members: {TOY_EXTRA: {value: 9%s}}}}",
        "functions: {toy_extra: {returns: int%s}}",
    ],
    ids=["field", "parameter", "member", "function"],
)
def test_a_new_name_is_added(imported, entry):
    imported.overlay.write_text(entry % "")
    assert "needs 'added: true'" in imported.generate(exits=2)
    imported.overlay.write_text(entry % ", added: true")
    assert re.search("(?i)extra.: ", repr(load_api(imported.spec).definitions))


def test_a_field_that_upstream_has_is_not_added(imported):
    imported.overlay.write_text("structs: {toy_tally_t: {fields: {count: {added: true}}}}")
    (warning,) = load_api(imported.spec).stale
    assert warning.message == "toy_tally_t.fields.count: upstream has this now; drop 'added'"


def test_a_meaning_is_not_told_to_add_a_name(imported):
    (imported.spec / "overlay/meanings").mkdir()
    (imported.spec / "overlay/meanings/own.yaml").write_text("functions: {toy_extra: More.}")
    printed = imported.generate(exits=2)
    assert "neither the import nor the overlay defines" in printed and "added" not in printed


def test_the_command_that_updates_the_output(toy):
    program, *arguments = shlex.split(toy.generate("--check", exits=1).partition("run: ")[2])
    gen(*arguments)
    assert program == "kernelbind-gen" and "up to date" in toy.generate("--check")


def test_a_spec_without_an_import_gets_an_importer(toy):
    edit(toy.overlay, "TOY_LIMIT: 4", "TOY_LIMIT: 4\n  TOY_GONE: 5")
    bump = ["bump", "toy", TOY / "toy.h", "--version", "9.0", "--spec", toy.spec, "--out", toy.out]
    assert "origin.importer must be one of c-header" in gen(*bump, exits=2)
    edit(toy.manifest, "naming:", "origin: {importer: c-header}\nnaming:")
    assert "TOY_GONE: the constant is removed" in gen(*bump, "--accept-breaking")
