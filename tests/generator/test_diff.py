import json
import random
import shutil

import pytest

from support.generator import TOY, edit, gen

SPARE, TOTAL = "      spare: int32_t\n", "      total: double\n"
COUNT, VALUES = "      count: size_t\n", "      values: {type: const double*, len: count}\n"
LIVE = "  toy_live_jars: {returns: int}\n"
# For each kind: the edit, the symbol, what it breaks, and words of the report.
CHANGES = {
    "new function": ("functions:\n", "functions:\n  toy_new: {}\n", "toy_new", "", "new function"),
    "new constant": ("constants:\n", "constants:\n  TOY_N: 1\n", "TOY_N", "", "new constant"),
    "new member": (
        "TOY_OK: 0,",
        "TOY_OK: 0, TOY_ODD: 7,",
        "toy_status_t",
        "",
        "new member TOY_ODD",
    ),
    "const": ("memory: void*", "memory: const void*", "toy_scribble", "", "now spelled"),
    "synonym": ("{returns: int}", "{returns: int32_t}", "toy_live_jars", "", "now spelled"),
    "constant": ("TOY_LIMIT: 4", "TOY_LIMIT: 5", "TOY_LIMIT", "abi", "from 4 to 5"),
    "member": ("TOY_BAD: -1", "TOY_BAD: -2", "toy_status_t", "abi", "TOY_BAD changed"),
    "grown": (TOTAL, TOTAL + "      more: int\n", "toy_tally_t", "abi", "from 16 to 24 bytes"),
    "moved": (SPARE + TOTAL, TOTAL + SPARE, "toy_tally_t", "abi", "moved from byte 4 to 16"),
    "retyped": (
        "spare: int32_t",
        "spare: float",
        "toy_tally_t",
        "abi",
        "the field spare was int, and is now float",
    ),
    "array": ("uint8_t[8]", "uint8_t[16]", "toy_label_t", "abi", "from 8 to 16 bytes"),
    "parameter": ("count: size_t", "count: uint32_t", "toy_jar_add", "abi", "signature changed"),
    "order": (COUNT + VALUES, VALUES + COUNT, "toy_jar_add", "abi", "signature changed"),
    "result": ("{returns: int}", "{returns: double}", "toy_live_jars", "abi", "signature changed"),
    "removed": (LIVE, "", "toy_live_jars", "python", "the function is removed"),
    "field name": ("spare: int32_t", "extra: int32_t", "toy_tally_t", "python", "renamed to extra"),
    "member gone": (", TOY_BAD: -1", "", "toy_status_t", "python", "TOY_BAD is removed"),
    "keyword": (
        "name: const char*",
        "label: const char*",
        "toy_jar_create",
        "python",
        "name is gone",
    ),
    "renamed": (
        "toy_jar_tally:\n",
        "toy_jar_tally:\n    name: sum\n",
        "toy_jar_tally",
        "python",
        "renamed to toy.Jar.sum",
    ),
    "wrapper": (
        "    statuses: {success: [TOY_FULL]}\n",
        "",
        "toy_jar_add",
        "python",
        "now returns int",
    ),
    "untyped": (", len: count}", "}", "toy_jar_add", "python", "no longer has a typed form"),
}


def diff(old, new, *options):
    report = json.loads(gen("diff", old, new, "--json", *options, exits=(0, 1)))
    gen("diff", old, new, exits=int(bool(report["breaking"])))
    return report


@pytest.mark.parametrize("kind", CHANGES)
def test_each_kind_of_change(toy, kind):
    old, new, symbol, breaks, words = CHANGES[kind]
    edit(toy.overlay, old, new)
    report = diff(TOY / "spec", toy.spec)
    assert {entry["symbol"] for entry in report["breaking"] + report["additive"]} == {symbol}
    entries = report["breaking" if breaks else "additive"]
    assert [entry.get("breaks", "") for entry in entries if words in entry["change"]] == [breaks]
    assert bool(report["breaking"]) == bool(breaks)


def between(toy, before, after):
    (toy.spec / "overlay/more.yaml").write_text(before)
    later = shutil.copytree(toy.spec, toy.folder / "later")
    (later / "overlay/more.yaml").write_text(after)
    return [(entry["symbol"], entry["change"]) for entry in diff(toy.spec, later)["breaking"]]


def test_markers_may_move_but_a_member_called_current_may_not(toy):
    text = """
constants: {{TOY_VERSION_MINOR: {0}, TOY_API_VERSION: {0}}}
enums:
  toy_release_t: {{members: {{TOY_R1: 1, TOY_R2: 2, TOY_RELEASE_CURRENT: {0}}}}}
  toy_unit_t: {{members: {{TOY_UNIT_POWER: 0, TOY_UNIT_CURRENT: {0}}}}}"""
    found = between(toy, text.format(1), text.format(2))
    assert found == [("toy_unit_t", "TOY_UNIT_CURRENT changed from 1 to 2")]


def test_swapped_parameters_of_one_type_break(toy):
    text = "functions: {{toy_f: {{params: {{{}: int, {}: int}}}}}}"
    assert "parameter order" in between(toy, text.format("x", "y"), text.format("y", "x"))[0][1]


def test_a_changed_typedef_breaks_what_uses_it(toy):
    text = """
typedefs: {{toy_id: {}}}
callbacks: {{toy_hook: {{params: {{id: toy_id}}}}}}
functions: {{toy_f: {{params: {{hook: toy_hook}}}}}}"""
    found = between(toy, text.format("int32_t"), text.format("int64_t"))
    assert [symbol for symbol, _ in found] == ["toy_f", "toy_hook", "toy_id"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("int*", "int**"),
        ("void**", "void*"),
        ("char**", "char***"),
        ("const char*", "const char* const*"),
        ("toy_ints", "toy_ints*"),
        ("toy_ints*", "int*"),
    ],
)
def test_another_depth_of_pointer_breaks_the_abi(toy, before, after):
    """All of these have one size, so only their types tell them apart."""
    text = """
typedefs: {{toy_ints: int*}}
callbacks: {{toy_hook: {{params: {{p: {0}}}}}}}
structs: {{toy_s: {{fields: {{p: {0}}}}}}}
functions:
  toy_gives: {{returns: {0}}}
  toy_takes: {{params: {{p: {0}}}}}"""
    (toy.spec / "overlay/more.yaml").write_text(text.format(before))
    later = shutil.copytree(toy.spec, toy.folder / "later")
    (later / "overlay/more.yaml").write_text(text.format(after))
    broken = [e["symbol"] for e in diff(toy.spec, later)["breaking"] if e["breaks"] == "abi"]
    assert broken == ["toy_gives", "toy_hook", "toy_s", "toy_takes"]


def test_a_field_in_padding_and_a_wider_union_are_told_apart(toy):
    text = """
structs:
  toy_s: {{fields: {{a: int, b: short{}}}}}
  toy_u: {{union: true, fields: {{a: int{}}}}}"""
    found = between(toy, text.format("", ""), text.format(", c: short", ", b: double"))
    assert [symbol for symbol, _ in found] == ["toy_u"]


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_changes_is_reported_under_exactly_its_symbols(toy, seed):
    chance, symbols = random.Random(seed), {}
    for old, new, symbol, breaks, _ in chance.sample(list(CHANGES.values()), 5):
        if symbol not in symbols:
            edit(toy.overlay, old, new)
            symbols[symbol] = breaks
    forth, back = diff(TOY / "spec", toy.spec), diff(toy.spec, TOY / "spec")
    assert {e["symbol"] for e in forth["breaking"]} == {
        s for s, breaks in symbols.items() if breaks
    }
    assert {e["symbol"] for e in forth["breaking"] + forth["additive"]} == set(symbols)
    abi = [{e["symbol"] for e in r["breaking"] if e["breaks"] == "abi"} for r in (forth, back)]
    assert abi[0] == abi[1]
    assert not any(diff(toy.spec, toy.spec).values())


def test_the_report_as_text_and_as_markdown(toy):
    edit(toy.overlay, "const double*", "const float*")
    assert "Breaks the ABI (1):\n  toy_jar_add: " in gen("diff", TOY / "spec", toy.spec, exits=1)
    page = gen("diff", TOY / "spec", toy.spec, "--markdown", exits=1)
    assert page.startswith("## Toy 1.10 to 1.10\n\n1 breaking change.")
    assert "- `toy_jar_add`: " in page and r"const float\* values" in page
