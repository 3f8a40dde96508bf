import itertools
import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from kernelbind_gen import output
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import TOY, contents, edit, gen

OVERLAY = """
functions:
  toy_jar_add:
    summary: Ours.
    statuses: {success: [TOY_FULL]}
    params:
      values: {len: count}
      taken: {dir: out}
  toy_jar_tally:
    params:
      tally: {dir: out}
  toy_later: {added: true, summary: Newer than the header., returns: int}
"""


class Project:
    def __init__(self, folder):
        self.folder, self.header = folder / "project", Path(shutil.copy(TOY / "toy.h", folder))
        self.spec, self.out = self.folder / "spec", self.folder / "generated"
        gen("import", "c-header", self.header, "--out", self.spec / "toy", "--version", "1.0")
        (self.spec / "toy/overlay").mkdir(exist_ok=True)
        (self.spec / "toy/overlay/jar.yaml").write_text(OVERLAY)
        self.generate()
        self.before = contents(self.folder)

    def generate(self, *options, exits=0):
        return gen("generate", "--spec", self.spec, "--out", self.out, *options, exits=exits)

    def bump(self, *options, exits=0):
        places = ["--spec", self.spec, "--out", self.out]
        return gen("bump", "toy", self.header, "--version", "1.1", *places, *options, exits=exits)

    def add(self, declaration):
        self.header.write_text(f"{self.header.read_text()}{declaration}\n")

    def is_untouched(self):
        return contents(self.folder) == self.before


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_an_additive_bump_regenerates_and_says_what_waits(project):
    project.add(
        "int toy_jar_fill(toy_jar_t jar, const int *values, size_t n); int toy_later(void);"
    )
    report = project.bump()
    assert "toy 1.0 to 1.1\n1 new function, nothing breaks." in report
    assert "toy_jar_fill: The pointer values has no size rule." in report
    assert "toy_later: upstream has this now; drop 'added'" in report
    assert 'version: "1.1"' in (project.spec / "toy/api.yaml").read_text()
    assert (project.spec / "toy/overlay/jar.yaml").read_text() == OVERLAY
    assert "up to date" in project.generate("--check")

    draft = project.spec / "toy/overlay/draft-1.1.yaml"
    edit(draft, "{}", "{len: n}")
    assert "entry is unconfirmed" in project.generate()
    edit(draft, "unconfirmed:", "# ")
    assert "draft-1.1.yaml:7: toy_jar_fill.summary: this is a placeholder" in project.generate(
        exits=2
    )
    edit(draft, "Say what it does.", "Fill it.")
    project.generate()
    assert "def fill(self, values: Sequence[int])" in "".join(
        map(Path.read_text, project.out.glob("kernelbind/toy/*.py"))
    )


def test_a_bump_records_the_version_of_each_new_name(project):
    def versions():
        found = load_api(project.spec / "toy").definitions
        entries = found.functions | found.constants | found.enums
        entries |= {
            k: member for enum in found.enums.values() for k, member in enum.members.items()
        }
        return {name: entry.since for name, entry in entries.items() if entry.since}

    edit(project.header, "TOY_FULL = 1, ", "TOY_FULL = 1, TOY_HOT = 7, ")
    project.add("typedef enum { TOY_RED } toy_colour_t; void toy_more(void); int toy_later(void);")
    project.bump()
    first = dict.fromkeys(["toy_more", "toy_colour_t", "TOY_HOT"], "1.1")
    assert versions() == first
    project.add("#define TOY_MOST 9")
    project.bump("--version", "1.2.1")
    assert versions() == first | {"TOY_MOST": "1.2.1"}
    # A release that has a name shows that no later one added it.
    project.bump("--version", "1.1")
    assert versions() == first


def test_a_header_that_states_no_version_leaves_the_specs(project):
    printed = gen("bump", "toy", project.header, "--spec", project.spec, "--out", project.out)
    assert "stays 1.0; give one in --version" in printed and project.is_untouched()


def test_an_added_entry_that_upstream_contradicts_stops_the_bump(project):
    project.add("long toy_later(void);")
    said = "jar.yaml:12: toy_later.returns: upstream says long; delete this key"
    assert said in project.bump(exits=1) and project.is_untouched()
    project.bump("--accept-breaking")
    edit(project.spec / "toy/overlay/jar.yaml", "added: true, ", "")
    edit(project.spec / "toy/overlay/jar.yaml", ", returns: int", "")
    assert "warning" not in project.generate()
    assert "claims hold" in gen(
        "verify", "toy", "-I", project.header.parent, "--spec", project.spec
    )


def test_a_folder_is_searched_for_the_header(project):
    nested = project.header.parent / "release/include"
    nested.mkdir(parents=True)
    project.add("void toy_more(void);")
    project.header.rename(nested / "toy.h")
    project.header = nested.parent
    assert "1 new function" in project.bump()


@pytest.mark.parametrize(
    ("api", "given", "cause", "wanted"),
    [
        ("ze", "other.h", "not a Level Zero release", "oneapi-src/level-zero-spec"),
        ("cl", ".", "holds no cl.xml", "KhronosGroup/OpenCL-Docs"),
        ("cl", "other.h", "not valid XML", "SOURCE is the registry cl.xml"),
        ("loomc", ".", "holds no loomc/loomc.h", "ROCm/hrx-system"),
        ("dnnl", "other.h", "only 1 of the 37 functions", "oneapi/dnnl/dnnl_ukernel.h"),
    ],
)
def test_the_wrong_source_is_answered_with_the_right_one(tmp_path, api, given, cause, wanted):
    (tmp_path / "other.h").write_text("int dnnl_post_ops_len(void);")
    places = ["--spec", machine.ROOT / "spec" / api, "--out", tmp_path / "out"]
    printed = gen("bump", api, tmp_path / given, *places, "--dry-run", exits=2)
    assert cause in printed and wanted in printed.splitlines()[-1]


def test_a_dry_run_and_an_unaccepted_break_write_nothing(project):
    project.add("void toy_more(void);")
    assert "would change" in project.bump("--dry-run") and project.is_untouched()
    edit(project.header, "TOY_LIMIT 4", "TOY_LIMIT 8")
    assert "--accept-breaking" in project.bump(exits=1) and project.is_untouched()
    project.bump("--accept-breaking")
    assert "TOY_LIMIT = 8" in (project.out / "kernelbind/toy/raw.py").read_text()


def test_a_stale_overlay_is_reported_and_comes_back_with_its_names(project):
    original = project.header.read_text()
    edit(project.header, "TOY_FULL = 1, ", "")
    edit(project.header, "toy_status_t toy_jar_tally(toy_jar_t jar, toy_tally_t *tally);", "")
    report = project.bump("--accept-breaking")
    assert (
        "jar.yaml:5: toy_jar_add.statuses.success: set aside, since upstream no longer has TOY_FULL"
        in report
    )
    assert "jar.yaml:9: toy_jar_tally: ignored, since upstream no longer has it" in report
    assert "up to date" in project.generate("--check")

    edit(project.header, "size_t count", "size_t n")
    assert "toy.Jar.add no longer has a typed form" in project.bump("--accept-breaking")

    project.header.write_text(original)
    project.bump("--accept-breaking", "--version", "1.0")
    assert project.is_untouched()


def test_a_case_whose_union_member_is_gone_is_stale(project):
    project.add("typedef union { int whole; float real; } toy_either_t;")
    project.add("typedef struct { toy_status_t kind; toy_either_t value; } toy_tagged_t;")
    project.bump()
    cases = "{selector: kind, cases: {TOY_OK: whole, TOY_FULL: real}}"
    overlay = f"structs:\n  toy_tagged_t:\n    fields:\n      value: {cases}\n"
    (project.spec / "toy/overlay/tagged.yaml").write_text(overlay)
    project.generate()
    assert "\n0 files changed" in project.bump()
    edit(project.header, " float real;", "")
    assert "set aside, since upstream no longer has real" in project.bump("--accept-breaking")
    assert "class Tagged" in "".join(map(Path.read_text, project.out.glob("kernelbind/toy/*.py")))


def test_a_typo_is_still_an_error(project):
    edit(project.spec / "toy/overlay/jar.yaml", "len: count", "len: cuont")
    assert "did you mean 'count'" in project.bump(exits=2)


def test_what_upstream_now_states_is_reported(project):
    edit(
        project.spec / "toy/overlay/jar.yaml",
        "toy_jar_tally:",
        "toy_scribble:\n    params: {memory: {len: 4}}\n  toy_jar_tally:",
    )
    edit(project.header, "void *memory", "char memory[4]")
    assert "memory.len: upstream now says this itself" in project.bump("--accept-breaking")


def test_a_new_function_cannot_take_a_name_that_is_in_use(project):
    project.add("void toy_add(toy_jar_t jar);")
    assert "nothing breaks" in project.bump()
    (project.spec / "toy/overlay/draft-1.1.yaml").unlink()
    gen("generate", "--spec", project.spec, "--out", project.out)
    stubs = "".join(path.read_text() for path in project.out.rglob("*.pyi"))
    assert "def toy_add(self) -> None" in stubs and "def add(self, " in stubs


def test_a_bad_source_changes_nothing(project):
    project.add('#include "absent.h"')
    assert "absent.h" in project.bump(exits=2) and project.is_untouched()


def _disk_full():
    raise OSError(28, "No space left on device", "x")


@pytest.mark.parametrize(
    ("mishap", "exits"),
    [
        (_disk_full, 2),
        *((lambda n=n: os.kill(os.getpid(), n), 1) for n in (signal.SIGINT, signal.SIGTERM)),
    ],
    ids=["failure", "ctrl-c", "terminated"],
)
@pytest.mark.parametrize("moment", [1, 3, 6])
def test_a_mishap_while_writing_leaves_everything_as_it_was(
    project, monkeypatch, mishap, exits, moment
):
    put, written = output._put, []

    def failing(path, data):
        written.append(path)
        if len(written) == moment:
            mishap()
        put(path, data)

    project.add("typedef struct { int n; } toy_box_t; void toy_more(void);")
    monkeypatch.setattr(output, "_put", failing)
    project.bump(exits=exits)
    assert len(written) >= moment and project.is_untouched()


def bump_copy(tmp_path, api, source, *options):
    if not (tmp_path / api).exists():
        shutil.copytree(machine.ROOT / "spec" / api, tmp_path / api)
    places = ["--spec", tmp_path / api, "--out", tmp_path / "out"]
    printed = gen("bump", api, source, *places, "--json", "--accept-breaking", *options)
    program = f"""
        from kernelbind import {api}
        print(len([getattr({api}, name) for name in {api}.__all__]) > 20, {api}.__file__)
    """
    assert machine.run_python(program, PYTHONPATH=tmp_path / "out").startswith(f"True {tmp_path}")
    return json.JSONDecoder().raw_decode(printed[printed.index("{") :])[0]


def new_functions(report):
    return sum(entry["change"] == "new function" for entry in report["additive"])


def test_level_zero_there_and_back(tmp_path):
    for version, source in machine.two_releases("level-zero-spec", "ze"):
        report = bump_copy(tmp_path, "ze", source, "--version", version)
    assert new_functions(report) > 0 and report["waiting"] == []
    assert contents(tmp_path / "ze") == contents(machine.ROOT / "spec/ze")


def test_opencl_there_and_back(tmp_path):
    for version, folder in machine.two_releases("opencl", "cl"):
        report = bump_copy(tmp_path, "cl", folder / "cl.xml", "--version", version)
        gen("verify", "cl", "--spec", tmp_path / "cl", "-I", machine.driver_file("pocl/include"))
    assert new_functions(report) > 0
    # It lists the new functions of the extensions that the overlay leaves raw.
    (tmp_path / f"cl/overlay/draft-{version}.yaml").unlink(missing_ok=True)
    assert contents(tmp_path / "cl") == contents(machine.ROOT / "spec/cl")


def test_onednn_back_across_its_changed_signature(tmp_path):
    headers = machine.driver_file("debian-13/usr/include")
    report = bump_copy(tmp_path, "dnnl", headers / "oneapi/dnnl/dnnl_ukernel.h")
    assert [e["symbol"] for e in report["breaking"] if e["breaks"] == "abi"] == [
        "dnnl_brgemm_get_B_pack_type"
    ]
    gen("verify", "dnnl", "--spec", tmp_path / "dnnl", "-I", headers)


@pytest.mark.parametrize("addition", ["#define TOY_OK_TOO TOY_OK", "/* only the version */"])
def test_the_report_owns_up_to_any_change(project, addition):
    project.add(addition)
    assert "No changes." not in project.bump() and "No changes." in project.bump()


def test_after_sigkill_at_any_write_the_same_bump_gives_the_same_bytes(project, tmp_path):
    edit(project.header, "TOY_FULL = 1, ", "")
    project.add("void toy_more(void);")
    start = shutil.copytree(project.folder, tmp_path / "start")
    project.bump("--accept-breaking")
    clean, put = contents(project.folder), output._put
    assert {"retired.yaml", "draft-1.1.yaml"} <= {Path(name).name for name in clean}
    for moment in itertools.count():
        shutil.rmtree(project.folder)
        shutil.copytree(start, project.folder)
        if not (child := os.fork()):
            countdown = itertools.count(moment, -1)

            def dying(path, data, countdown=countdown):
                if not next(countdown):
                    if data and path.parent.exists():
                        path.with_name(f".{path.name}.new").write_bytes(data[:9])
                    os.kill(os.getpid(), signal.SIGKILL)
                put(path, data)

            output._put = dying
            try:
                project.bump("--accept-breaking")
            finally:
                os._exit(0)
        if not os.waitpid(child, 0)[1]:
            break
        project.bump("--accept-breaking")
        assert contents(project.folder) == clean, moment
    assert moment > 5


def test_links_follow_the_version(project):
    pages = 'origin:\n  pages: [{url: "https://example.org/{version}/{name}"}]\n'
    edit(project.spec / "toy/api.yaml", "origin:\n", pages)
    project.bump()
    assert "https://example.org/1.1/toy_jar_add" in str(contents(project.out))
