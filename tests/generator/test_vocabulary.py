import re

import pytest

from support import machine
from support.generator import edit, gen

JAR = "handles: {toy_lid_t: {type: struct lid*, states: {open: is open}%s}}\n"
FUNCTION = "functions:\n  toy_try:\n    params:\n      n: int\n      x: %s\n"


@pytest.mark.parametrize(
    ("param", "said"),
    [
        ("{type: int, len: n}", "x.len: this doesn't apply here; it is for a pointer"),
        ("{type: int, callback: {until: fired}}", "x.callback: .* for a callback"),
        ("{type: int, until: fired}", "x.until: unknown key"),
        ("{type: int, handle: {lock: true}}", "for a handle"),
        ("{type: int, dir: out}", "x.dir: .* for a pointer"),
        ("{type: int, keep: result}", "x.keep: .* for a handle, a pointer"),
        ("{type: int, positional: true}", "with a default"),
        ("{type: int, role: event}", "x.role: .* for a handle that comes back"),
        ("{type: int, python: str}", "x.python"),
        ("{type: const char*, valid: {nonzero: true}}", "for a number"),
        ("{type: toy_lid_t, handle: {borrowed: true}}", "for one that comes back"),
        ("{type: toy_lid_t, range: {size: n}}", "a handle that has a 'size'"),
        ("{type: toy_lid_t, handle: {needs: opne}}", "no state 'opne'; did you mean 'open'"),
        ("{type: uint8_t, default: 256}", "uint8_t holds 0 to 255, and not 256"),
        ("{type: size_t, default: -1}", "size_t holds 0 to"),
        ("{type: int, default: None}", "is a number"),
        ("{type: toy_lid_t, default: 3}", "is no number"),
        ("{type: int, check: jars.nothing}", "there is no hook jars.nothing"),
        ("{type: int, check: jar.one}", "there is no hook jar.one"),
        ("{type: int, fallback: jars.one()}", r"given 0 arguments, but takes \(value\)"),
    ],
)
def test_a_key_that_means_nothing_there_is_an_error_with_its_line(toy, param, said):
    (toy.spec / "toy_hooks").mkdir()
    (toy.spec / "toy_hooks/__init__.py").write_text("raise SystemExit('never imported')")
    (toy.spec / "toy_hooks/jars.py").write_text("def one(value): ...")
    edit(toy.manifest, "naming:", "hooks: toy_hooks\nnaming:")
    (toy.spec / "overlay/new.yaml").write_text(JAR % "" + FUNCTION % param)
    assert re.search(rf"new.yaml:6: toy_try.params.*{said}", toy.generate(exits=2))


@pytest.mark.parametrize(
    "params", ["{}", "{n: int}", "{lid: toy_lid_t, n: int}", "{lid: toy_lid_t**}"]
)
def test_a_destructor_takes_its_handle(toy, params):
    text = JAR % ", destroy: toy_end" + f"functions: {{toy_end: {{params: {params}}}}}"
    (toy.spec / "overlay/new.yaml").write_text(text)
    assert re.search("new.yaml:1: toy_lid_t.destroy: .* must take toy_lid_t", toy.generate(exits=2))


def test_a_hooks_package_that_is_not_found_is_an_error(toy):
    edit(toy.manifest, "naming:", "hooks: nowhere\nnaming:")
    (toy.spec / "overlay/new.yaml").write_text(FUNCTION % "{type: int, check: a.b}")
    assert "there is no module nowhere" in toy.generate(exits=2)


def test_explain_gives_the_line_of_each_key():
    printed = gen("explain", "zeCommandListAppendLaunchKernel", "--spec", machine.ROOT / "spec/ze")
    rows = re.findall(r"^ +(\w+): .* # (\S+):(\d+)(, a convention)?$", printed, re.M)
    assert {"type", "lock", "needs", "len", "check"} <= {key for key, *_ in rows}
    for key, file, line, convention in rows:
        lines = (machine.ROOT / file).read_text().splitlines()[int(line) - 1 :]
        assert key == "type" or f"{key}:" in " ".join(lines[: 3 if convention else 1])
    assert all(convention for key, _, _, convention in rows if key == "lock")
    assert "locks: [hCommandList, hKernel]" in printed and "ItemCount(c_name=numWait" in printed


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("cl_mem", "destroy: clReleaseMemObject"),
        ("clReleaseMemObject", "calls it itself"),
        ("CL_DEVICE_NAME", "The plan of kernelbind.cl.Device.name"),
        ("cl_image_format", "The plan of kernelbind.cl.ImageFormat"),
        ("clCreateFromGLBuffer", "in kernelbind.cl.raw alone"),
    ],
)
def test_explain_knows_every_kind_of_name(name, said):
    assert said in gen("explain", name, "--spec", machine.ROOT / "spec/cl")


def test_explain_suggests_a_name(toy):
    assert "did you mean 'TOY_OK'" in gen("explain", "TOY_OKK", "--spec", toy.spec, exits=2)
