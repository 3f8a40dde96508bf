"""Commit and abort, callbacks, setopt and tables of functions, on a library that gcc builds."""

import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import machine
from support.generator import edit, gen

KITCHEN = Path(__file__).with_name("kitchen")
SCENES = re.findall(r"^def (\w+)\(\):", (KITCHEN / "scenes.py").read_text(), re.M)


@pytest.fixture(scope="module")
def kitchen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kitchen")
    spec, out = folder / "spec", folder / "out"
    names = "--name", "kit", "--namespace", ""
    gen("import", "c-header", KITCHEN / "kitchen.h", "--out", spec, *names)
    shutil.copy(KITCHEN / "kitchen.yaml", spec / "overlay")
    assert "warning" not in gen("generate", "--spec", spec, "--out", out)
    shutil.copy(KITCHEN / "scenes.py", out)
    library = machine.compile_library(KITCHEN / "kitchen.c", folder / "libkit.so")

    def run(source, **environment):
        given = {"PYTHONPATH": out, "KERNELBIND_KIT_LIBRARY": library}
        return machine.run_python(source, **given, **environment)

    return SimpleNamespace(spec=spec, out=out, run=run)


@pytest.mark.parametrize("native", ["1", "0"], ids=["runner", "cffi"])
def test_every_scene(kitchen, native):
    program = f"import scenes\nfor name in {SCENES}: scenes.run(name); print(name)"
    assert kitchen.run(program, KERNELBIND_NATIVE=native).split() == SCENES


def test_a_library_may_decline_to_give_its_table(kitchen):
    program = """
        import kit
        for call in kit.Oven, kit.double_it:
            try:
                call(1)
            except kit.NotAvailableError as failure:
                print(str(failure).partition(" gives ")[2])
    """
    assert kitchen.run(program, KIT_IS_OLD=1) == "no kit_ovens_t\nno kit_sums_t"


def test_a_tables_functions_pass_verify_and_go_to_the_runner(kitchen):
    assert "; 0 do not." in gen("verify", "kit", "--spec", kitchen.spec, "-I", KITCHEN)
    assert "The runner executes it." in gen("explain", "oven_bake", "--spec", kitchen.spec)


@pytest.mark.release
def test_the_package_passes_mypy(kitchen):
    options = ["--strict", "--config-file=", "--follow-imports=silent", "--explicit-package-bases"]
    options += [f"--cache-dir={kitchen.out.parent / 'cache'}", "-p", "kit"]
    paths = f"{kitchen.out}:{machine.ROOT / 'runtime'}"
    program = "import sys, mypy.api; print(*mypy.api.run(sys.argv[1:]))"
    assert machine.run_python(program, *options, MYPYPATH=paths).startswith("Success")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("{callback: {until: returned}}", "{}", "how long C keeps the callback compare"),
        ("{holds: self}", "{summary: Hire.}", "how long C keeps the callbacks in cook"),
        ("on_error: 100", "on_error: 0x80000000", "on_error: int holds -2147483648 to"),
        ("table: kit_get_ovens", "table: kit_get_oven", "did you mean 'kit_get_ovens'"),
        ("{version: {fixed: 2}}", "{}", "all else must be 'fixed'"),
        ("name: double_it", "name: kit_log", "another function is called kit_log"),
        ("on_error: 100", "on_error: KIT_OKK", "did you mean 'KIT_OK'"),
        ("_ring: {", "_ring: {on_error: 1, ", "for a callback that gives a number"),
        ("{food: {len: size}}", "{food: {len: size, keep: owner}}", "for one handle that goes in"),
    ],
)
def test_a_spec_that_says_too_little_or_the_wrong_thing(kitchen, tmp_path, old, new, said):
    spec = shutil.copytree(kitchen.spec, tmp_path / "spec")
    edit(spec / "overlay/kitchen.yaml", old, new)
    name = "kit_sort" if "compare" in said else "kit_pot_hire"
    assert said in gen("explain", name, "--spec", spec, exits=(0, 2))
