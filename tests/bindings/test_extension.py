import os
import shutil
from pathlib import Path

import pytest

from kernelbind import native
from support import machine


def test_the_extension_serves_unless_it_is_switched_off():
    """A failed compile leaves a package that works, so no other test would notice it."""
    is_wanted = os.environ.get("KERNELBIND_NATIVE") != "0"
    if is_wanted and not native.is_in_use and not machine.drivers_required:
        pytest.skip(native.why_not)
    assert native.is_in_use is is_wanted, native.why_not


def to_crlf(path):
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


def append_comment(path):
    path.write_text(f"{path.read_text()}# Edited.\n")


@pytest.mark.parametrize(
    ("pattern", "change", "reason"),
    [
        ("**/*.py", lambda path: None, ""),
        ("**/*.py", to_crlf, "line ends have changed"),
        ("runtime/waits.py", append_comment, "sources or their line ends have changed"),
        ("runtime/waits.pxd", append_comment, "sources or their line ends have changed"),
        ("native/waiter.c", Path.unlink, "sources or their line ends have changed"),
        ("native/*.so.txt", lambda path: path.write_text(""), "run make"),
        ("native/*.so", Path.unlink, "not built"),
    ],
    ids=["unchanged", "crlf", "edited", "other-types", "removed", "no-manifest", "no-library"],
)
def test_it_serves_only_the_sources_that_it_was_built_from(tmp_path, pattern, change, reason):
    if not native.is_in_use:
        pytest.skip(native.why_not)
    folder = shutil.copytree(native.ROOT, tmp_path / "kernelbind")
    for path in folder.glob(pattern):
        change(path)
    program = """
        import inspect, sys
        sys.path.insert(0, sys.argv[1])
        from kernelbind.doctor import report
        from kernelbind.runtime import waits
        assert waits.__file__.startswith(sys.argv[1])
        print(inspect.isfunction(waits.first_slice), waits.first_slice(1) == 1)
        # The probes take long, and have tests of their own.
        report._probe = lambda api, timeout: dict(
            title=api, status="ok", library=None, devices=[], problem=""
        )
        from kernelbind.__main__ import main
        sys.argv[1:] = ["doctor"]
        main()
    """
    said = machine.run_python(program, tmp_path)
    assert said.startswith(f"{bool(reason)} True") and reason in said
    assert ("Hot calls use cffi" if reason else "use the native fast path") in said
