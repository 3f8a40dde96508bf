"""The specs of the release that had format 1, taken from this repository's history."""

import shutil

import pytest

from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import FORMAT_1, TOY, contents, edit, gen, release, run_with


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return release(FORMAT_1, tmp_path_factory.mktemp("released"))


def calls(api):
    topics = (topic for package in emit_packages(api) for topic in package.topics)
    return {(call.owner, call.name, call.about.c_name) for topic in topics for call in topic.calls}


@pytest.mark.parametrize("name", ["cl", "dnnl", "loomc", "ze"])
def test_each_opens_whole_and_names_only_hooks_that_exist(released, name):
    old, new = (load_api(root / "spec" / name) for root in (released, machine.ROOT))
    assert old.manifest.format == 1 and old.stale == ()
    lacking = {call[1] for call in calls(new) - calls(old) if call[2] and call[2] in old.annotated}
    assert lacking == set()


def test_a_users_spec_gives_what_its_rewriting_gives(released, tmp_path):
    for name, spec in ("old", released / "tests/generator/toy/spec"), ("new", TOY / "spec"):
        gen("generate", "--spec", spec, "--out", tmp_path / name)
    assert contents(tmp_path / "old") == contents(tmp_path / "new")


def test_the_package_runs_with_its_guards(released, tmp_path):
    program = """
    import numpy as np, pytest
    from kernelbind import cl, compute
    device = cl.platforms()[0].devices()[0]
    context = cl.Context([device])
    queue, found = cl.CommandQueue(context, device), np.zeros(4, np.int32)
    buffer = context.create_buffer(cl.MemFlags.READ_WRITE, 16)
    queue.enqueue_fill_buffer(buffer, np.int32(7))
    queue.enqueue_read_buffer(buffer, found)
    with pytest.raises(ValueError, match="has 16 bytes"):
        queue.enqueue_read_buffer(buffer, found, offset=4)
    with queue.enqueue_map_buffer(buffer, cl.MapFlags.READ)[0] as mapping:
        assert bytes(mapping) == found.tobytes()
    context.svm_free(context.svm_alloc(cl.SVMMemFlags.READ_WRITE, 64))
    device = compute.open_device("cl")
    source = "kernel void add(global int *x, global int *y) { *x += *y; }"
    add = device.program(source).kernel("add")
    twos = device.empty(4, "i4").copy_from(device.zeros(4, "i4").fill(2))
    add(found, twos, global_size=1)
    print(found, np.from_dlpack(twos), twos.numpy())
    """
    spec = shutil.copytree(released / "spec/cl", tmp_path / "cl")
    assert run_with(spec, program) == "[9 7 7 7] [2 2 2 2] [2 2 2 2]"


def test_what_format_1_let_pass_still_opens(released, tmp_path):
    spec = shutil.copytree(released / "tests/generator/toy/spec", tmp_path / "spec")
    edit(spec / "api.yaml", "naming:", "extras: not_installed\nnaming:")
    entry = "{type: int, len: n, until: fired, cleared: true, at_most: 3, check: a.b}"
    (spec / "overlay/new.yaml").write_text(
        f"functions: {{toy_try: {{params: {{n: int, x: {entry}}}}}}}"
    )
    assert "warning: " in gen("generate", "--spec", spec, "--out", tmp_path / "out")


def test_a_bump_lays_the_old_overlay_over_new_facts(released, tmp_path):
    version = load_api(released / "spec/ze").manifest.version
    source = machine.upstream(f"level-zero-spec-{version}")
    spec = shutil.copytree(released / "spec/ze", tmp_path / "ze")
    before = calls(load_api(spec))
    gen("import", "level-zero", source, "--out", spec, "--version", version)
    assert calls(load_api(spec)) == before and load_api(spec).manifest.format == 1
