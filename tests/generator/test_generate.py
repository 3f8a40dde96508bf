import re
import subprocess
import sys

import pytest

from support import machine
from support.generator import contents, edit, gen


def test_regenerating_gives_the_committed_output_byte_for_byte(tmp_path):
    gen("generate", "--spec", machine.ROOT / "spec", "--out", tmp_path)
    assert contents(tmp_path) == contents(machine.ROOT / "generated")


def test_the_generator_never_imports_what_it_generates(tmp_path):
    program = """
        import sys
        from kernelbind_gen.cli import cli
        cli(["generate", "--spec", sys.argv[1], "--out", sys.argv[2]], standalone_mode=False)
        print([name for name in sys.modules if name.partition(".")[0] == "kernelbind"])
    """
    assert machine.run_python(program, machine.ROOT / "spec/cl", tmp_path).endswith("[]")


def test_check_reports_each_kind_of_drift_and_writes_nothing(toy):
    toy.generate()
    assert "up to date" in toy.generate("--check")
    package = toy.out / "kernelbind/toy"
    (package / "raw.pyi").unlink()
    (package / "stray.py").write_text("")
    edit(toy.overlay, "Put numbers", "Drop numbers")
    before = contents(toy.out)
    report = toy.generate("--check", exits=1)
    assert "raw.pyi: missing" in report and "stray.py: not from the spec" in report
    assert "_jar.py: differs" in report
    assert contents(toy.out) == before


def test_a_renamed_topic_leaves_nothing_behind(toy):
    toy.generate()
    toy.overlay.rename(toy.overlay.with_name("pot.yaml"))
    toy.generate()
    assert not [name for name in contents(toy.out) if "jar" in name]


def test_the_wrappers_work_on_a_real_library(toy):
    program = """
        import pytest
        from kernelbind import toy
        with toy.Jar("sweets") as jar:
            assert jar.add([1, 2.5]) == (toy.Status.OK, 2)
            assert jar.add([1, 1, 1]) == (toy.Status.FULL, 2)
            assert jar.tally() == toy.Tally(count=4, total=5.5)
            assert toy.live_jars() == 1
        with pytest.raises(toy.BadError) as failure:
            toy.Jar("")
        assert (failure.value.status, failure.value.function) == (-1, "toy_jar_create")
        del failure
        print(toy.live_jars(), toy.raw.lib.TOY_LIMIT)
    """
    assert toy.run(program) == "0 4"


def test_a_pointer_without_a_size_rule_stays_raw_and_the_docs_say_why(toy):
    program = (
        "from kernelbind import toy; print(hasattr(toy, 'scribble'), toy.raw.lib.toy_scribble)"
    )
    assert toy.run(program).startswith("False <cdata 'void(*)(void *)'")
    page = (toy.out / "reference/toy/raw.rst").read_text()
    assert "The pointer memory has no size rule." in page and "toy_scribble" in page


def test_a_missing_library_lists_what_was_tried(toy):
    program = """
        import os
        from kernelbind import errors, toy
        os.chdir(os.environ["FOLDER"])
        try:
            toy.live_jars()
        except errors.NotAvailableError as failure:
            print(failure)
    """
    message = toy.run(program, LD_LIBRARY_PATH="/nonexistent", FOLDER=toy.folder)
    for part in ("libtoy.so.1", "Build toy.c.", "KERNELBIND_TOY_LIBRARY"):
        assert part in message


def test_the_variable_names_the_library(toy):
    program = "from kernelbind import toy; toy.live_jars(); print(toy.raw.library.path)"
    file = toy.folder / "libtoy.so.1"
    assert toy.run(program, LD_LIBRARY_PATH="/none", KERNELBIND_TOY_LIBRARY=file) == str(file)


def test_text_stays_text(toy):
    text = '*/ """ \\N{x} {{ 1 + 1 }} `a`_ *b* |c| .. raw:: html <i>'
    edit(toy.overlay, "Put numbers in the jar.", f"'{text}'")
    assert toy.run("from kernelbind import toy; print(toy.Jar.add.__doc__)").startswith(text)
    pages = toy.out / "reference/toy"
    build = [sys.executable, "-m", "sphinx", "-qW", "-C", "-Dsmartquotes=0", "-b", "text"]
    subprocess.run([*build, pages, toy.folder / "text"], check=True)
    assert text in " ".join((toy.folder / "text/jar.txt").read_text().split())


@pytest.mark.parametrize(
    ("stated", "advice"), [("", ": regenerate"), (", interface=99", ": upgrade")]
)
def test_a_package_for_another_runtime_says_to_regenerate(toy, stated, advice):
    toy.generate()
    init = toy.out / "kernelbind/toy/__init__.py"
    init.write_text(re.sub(r",\s*interface=\d+", stated, init.read_text()))
    program = "try:\n import kernelbind.toy\nexcept ImportError as failure:\n print(failure)"
    assert advice in machine.run_python(program, PYTHONPATH=toy.out)
