"""The files that we find, held against those that a C preprocessor reads."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

from kernelbind.kernels import compilers
from kernelbind.kernels.includes import included


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("v.h", "größe.h", "a>b.h", "a b/w.h", "sub/x.h", "other/x.h"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(f"int from_{name.encode().hex()};\n")
    Path("outer.h").write_text('#include "größe.h"\n')
    Path("sub/real.h").write_text('#include "x.h"\n')
    Path("other/link.h").symlink_to("../sub/real.h")


def assert_finds_what_cc_reads(source, options=""):
    command = ["cc", "-E", "-P", "-w", "-xc", *shlex.split(options), "-"]
    read = subprocess.run(command, input=source.encode(), capture_output=True, check=True).stdout
    found = included(source, options)
    assert found.is_complete and read.split()
    assert set(read.split()) <= set(b" ".join(found.files.values()).split())


@pytest.mark.parametrize(
    "source",
    [
        '#include /* why */ "v.h"',
        '# /* why\n so */ include /**/ /*\n*/ "v.h"',
        '/* a\n b */ \f#include"v.h"',
        '#inc\\ \t\r\nlude "v.\\\nh"',
        '// note\r#include "v.h"\r',
        '\ufeff%:\0import "v.h"',
        '#include_next "v.h"',
        '#include "a>b.h"',
        '#include "outer.h"',
        '#include "sub/real.h"\n#include "other/link.h"',
        '// #include "gone.h"\n#include "v.h"',
    ],
)
def test_each_way_to_write_a_directive(source):
    assert_finds_what_cc_reads(source + "\n")


def test_folders_from_options_and_from_the_environment(monkeypatch):
    assert_finds_what_cc_reads("#include <w.h>\n", '-D N=1 -I "a b" -Werror')
    monkeypatch.setenv("CPATH", os.pathsep.join(["none", "sub"]))
    assert_finds_what_cc_reads("#include <x.h>\n")
    monkeypatch.setenv("POCL_EXTRA_BUILD_FLAGS", "-Iother")
    assert set(included("#include <x.h>", "").files) == {"sub/x.h", "other/x.h"}


def test_a_cycle_ends():
    Path("sub/x.h").write_text('#pragma once\n#include "../sub/x.h"\n')
    assert included('#include "sub/x.h"', "").is_complete


@pytest.mark.parametrize(
    ("source", "options"),
    [
        ('#include "gone.h"', ""),
        ('#define NAME "v.h"\n#include NAME', ""),
        ('??=include "v.h"', ""),
        ('#if __has_include("v.h")\n#endif', ""),
        ("", "-DWHEN=__DATE__"),
        ("", "--include=v.h"),
        ("", "-Wp,-Isub"),
        ("", "-I'a b'"),
        ("", '-DA=\\" -Isub -DB=\\"'),
        ("", "@options.txt"),
    ],
)
def test_what_we_cannot_account_for(source, options):
    assert not included(source, options).is_complete


def test_a_compilers_file_counts_before_it_is_loaded(tmp_path, monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    Path("libigc.so.2").write_bytes(b"old")
    before = compilers.installed_files()
    Path("libother.so").write_bytes(b"")
    assert compilers.installed_files() == before
    Path("libigc.so.2").write_bytes(b"newer")
    assert compilers.installed_files() != before
