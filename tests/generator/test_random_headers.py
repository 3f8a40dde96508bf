"""Random declarations, macros and calls. A program that gcc compiles says what each comes to."""

import os
import re
import subprocess
import sys

import pytest

from support import machine
from support.generator import gen
from support.random_headers import IN_C, IN_PYTHON, LIBRARY, Header

SEEDS = [0, 1, *(pytest.param(n, marks=pytest.mark.release) for n in range(2, 20))]


def generate(header, folder):
    """Returns the functions that the import has left out."""
    spec = folder / "spec"
    (folder / "r.h").write_bytes(header.text)
    named = ["--name", "r", "--namespace", "", "--library", folder / "libr.so", "--comments"]
    report = gen("import", "c-header", folder / "r.h", "--out", spec, *named)
    gen("generate", "--spec", spec, "--out", folder / "out")
    return set(re.findall(r"(\w+) is left out: it passes", report))


def answers_of_gcc(header, questions, folder):
    (folder / "r.c").write_text("\n".join([LIBRARY, *header.bodies]))
    library = machine.compile_library(folder / "r.c", folder / "libr.so", "-w", "-Wno-psabi")
    statements = "\n".join(question.in_c for question in questions)
    (folder / "ask.c").write_text(f"{IN_C}int main(void) {{ {statements} }}")
    command = ["gcc", "-w", "ask.c", library, "-o", "ask"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return subprocess.check_output([folder / "ask"], text=True).split()


@pytest.mark.parametrize("seed", SEEDS)
def test_both_layers_agree_with_gcc(seed, tmp_path):
    header = Header(seed)
    left_out = generate(header, tmp_path)
    assert "Not checked" not in gen("verify", "r", "--spec", tmp_path / "spec", "-I", tmp_path)
    questions = [each for each in header.questions if left_out.isdisjoint(each.functions)]
    assert len(questions) > 0.85 * len(header.questions)
    asked = [question.in_python for question in questions]
    theirs = dict(zip(asked, answers_of_gcc(header, questions, tmp_path), strict=True))
    program = IN_PYTHON + "".join(f"print({question})\n" for question in asked)
    for native in "01":
        ours = machine.run_python(program, PYTHONPATH=tmp_path / "out", KERNELBIND_NATIVE=native)
        assert dict(zip(asked, ours.split(), strict=True)) == theirs


@pytest.mark.release
@pytest.mark.parametrize("seed", range(2))
def test_the_stubs_pass_mypy_although_names_clash(seed, tmp_path):
    generate(Header(seed, records=40), tmp_path)
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--explicit-package-bases", "-p", "r"],
        cwd=tmp_path / "out",
        env=os.environ | {"MYPYPATH": str(machine.ROOT / "runtime")},
        capture_output=True,
        text=True,
    )
    assert checked.returncode == 0, checked.stdout
