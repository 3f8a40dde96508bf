"""overlay/meanings, units, and the errors that an entry names."""

import pytest

from support.generator import edit, gen

MEANINGS = """
functions:
  toy_jar_add:
    requires: The lid is off.
    params:
      values: {summary: The weights. They are copied., unit: grams}
    result: How many fitted.
    statuses: {errors: [TOY_BAD, TOY_FULL]}
structs:
  toy_tally_t:
    fields: {total: {unit: grams}}
enums:
  toy_status_t:
    members: {TOY_BAD: The jar is cracked.}
"""


@pytest.fixture
def meanings(toy):
    (path := toy.spec / "overlay/meanings/jar.yaml").parent.mkdir()
    path.write_text(MEANINGS)
    return path


def generated(toy, out):
    gen("generate", "--spec", toy.spec, "--out", out)
    return " ".join("".join(p.read_text() for p in out.glob("kernelbind/toy/*.py")).split())


def test_they_reach_the_docstrings(toy, meanings, tmp_path):
    code = generated(toy, tmp_path / "out")
    for said in [
        "values: The weights, in grams. They are copied.",
        "total: In grams.",
        "Returns: How many fitted.",
        "Requires: The lid is off.",
        "kernelbind.toy.BadError: The jar is cracked.",
    ]:
        assert said in code
    assert "toy.FullError:" not in code
    assert "meanings/jar.yaml:4" in gen("explain", "toy_jar_add", "--spec", toy.spec)


def test_the_rest_of_the_overlay_lies_over_them(toy, meanings, tmp_path):
    edit(toy.overlay, "len: count}", "len: count, summary: The marbles.}")
    assert "values: The marbles, in grams." in generated(toy, tmp_path / "out")


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("values:", "valeus:", 6, "did you mean 'values'?"),
        ("toy_tally_t", "toy_taly_t", 10, "did you mean 'toy_tally_t'?"),
        ("copied., unit: grams", "copied., len: 3", 6, "this is no meaning"),
        ("errors:", "success:", 8, "this is no meaning"),
        ("[TOY_BAD,", "[TOY_BAT,", 8, "TOY_BAT"),
        ("structs:", "strukts:", 9, "only a mapping"),
    ],
)
def test_a_mistake_has_its_place(toy, meanings, tmp_path, old, new, line, cause):
    edit(meanings, old, new)
    said = gen("generate", "--spec", toy.spec, "--out", tmp_path / "out", exits=2)
    assert f"meanings/jar.yaml:{line}:" in said and cause in said


def test_a_status_never_hides_a_shared_exception(toy, tmp_path):
    edit(toy.overlay, "TOY_BAD: -1", "TOY_CLOSED: -1")
    code = generated(toy, tmp_path / "out")
    assert "class ClosedStatusError(Error, errors.ClosedError, status=-1)" in code
    assert '"ClosedError": "kernelbind.errors"' in code
