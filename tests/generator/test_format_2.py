"""The specs of the release that had format 2, and those of format 1 that pass through it."""

import shutil

import pytest

from kernelbind_gen.spec import hooks, places
from kernelbind_gen.spec.loading import load_api
from support import level_zero, machine
from support.generator import FORMAT_1, FORMAT_2, TOY, contents, edit, gen, release, run_with


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return {name: release(name, tmp_path_factory.mktemp(name)) for name in (FORMAT_1, FORMAT_2)}


def rules(function):
    lists = {key: getattr(function, key) for key in ("guards", "after", "failed")}
    return {(key, hook) for key in lists for hook in lists[key]}, function.never_waits


@pytest.mark.parametrize("name", ["cl", "dnnl", "loomc", "ze"])
def test_each_opens_whole_with_the_hooks_that_it_has_today(released, name):
    """If this fails after a change to spec/, add a step to format_2_steps.yaml."""
    old, new = (load_api(root / "spec" / name) for root in (released[FORMAT_2], machine.ROOT))
    assert old.manifest.format == 2 and old.stale == ()
    assert old.manifest.completion == new.manifest.completion
    today = dict(places.functions(new))
    for path, function in places.functions(old):
        assert rules(function) == rules(today.get(path, function)), path


def test_a_users_spec_gives_what_its_rewriting_gives(released, tmp_path):
    old = shutil.copytree(released[FORMAT_2] / "tests/generator/toy/spec", tmp_path / "spec")
    edit(old / "overlay/jar.yaml", "{returns: int}", "{returns: int, hot: true}")
    edit(old / "api.yaml", "naming:", "c_twins: []\nconventions: [{set: {hot: true}}]\nnaming:")
    for name, spec in ("old", old), ("new", TOY / "spec"):
        gen("generate", "--spec", spec, "--out", tmp_path / name)
    assert contents(tmp_path / "old") == contents(tmp_path / "new")
    edit(old / "api.yaml", "format: 2", "format: 3")
    report = gen("generate", "--spec", old, "--out", tmp_path / "out", exits=2)
    assert "c_twins: unknown key" in report and "hot: unknown key" in report


OWN_CLEAR = "def clear(queue): ..."


@pytest.mark.parametrize(
    ("files", "is_kept"),
    [
        ({"__init__": "from kernelbind.hooks.cl import *"}, False),
        ({"queues": "from kernelbind.hooks.cl.queues import *"}, False),
        ({"__init__": "from .base import *", "base": "from kernelbind.hooks.cl import *"}, False),
        ({"queues": OWN_CLEAR}, True),
        ({"queues": f"from kernelbind.hooks.cl.queues import *\n{OWN_CLEAR}"}, True),
        (
            {
                "__init__": "from kernelbind.hooks.cl import *\nfrom . import x as queues",
                "x": OWN_CLEAR,
            },
            True,
        ),
    ],
)
def test_only_kernelbinds_own_hooks_are_migrated(toy, files, is_kept):
    (toy.spec / "mine").mkdir()
    for name, source in ({"__init__": ""} | files).items():
        (toy.spec / f"mine/{name}.py").write_text(source)
    edit(toy.manifest, "format: 3", "format: 2\nhooks: mine")
    edit(toy.overlay, "    summary: Put", "    after: [queues.clear(jar)]\n    summary: Put")
    api = load_api(toy.spec)
    assert len(api.definitions.functions["toy_jar_add"].after) == is_kept
    assert list(hooks.findings(api)) == []


@pytest.mark.parametrize("old", [FORMAT_1, FORMAT_2])
def test_a_users_own_hooks_of_the_same_names_still_run(released, toy, old):
    shutil.copytree(released[old] / "tests/generator/toy/spec", toy.spec, dirs_exist_ok=True)
    (toy.spec / "mine").mkdir()
    (toy.spec / "mine/__init__.py").write_text("from . import events, queues")
    (toy.spec / "mine/queues.py").write_text("def clear(jar): print('clear')")
    names = "sweep", "is_done", "wait"
    source = "".join(f"def {name}(*given): print({name!r})\n" for name in names)
    (toy.spec / "mine/events.py").write_text(source)
    stated = "completion: {is_done: events.is_done, wait: events.wait}"
    edit(
        toy.manifest,
        "naming:",
        f"{'extras' if old == FORMAT_1 else 'hooks'}: mine\n{stated}\nnaming:",
    )
    after = "after: [queues.clear(jar), events.sweep(), events.sweep(jar)]"
    edit(toy.overlay, "    summary: Put", f"    {after}\n    summary: Put")
    program = f"""
        import sys
        sys.path.append({str(toy.spec)!r})
        from kernelbind import toy
        toy.Jar("sweets").add([1])
    """
    assert toy.run(program).split() == ["clear", "sweep", "sweep"]
    assert load_api(toy.spec).manifest.completion.is_done == "events.is_done"


@pytest.mark.parametrize("old", [FORMAT_1, FORMAT_2])
def test_an_edited_copy_of_opencls_spec_runs(released, tmp_path, old):
    spec = shutil.copytree(released[old] / "spec/cl", tmp_path / "cl")
    edit(spec / "overlay/queue.yaml", "  clFinish:\n", "  clFinish:\n    name: drain\n")
    if old == FORMAT_2:
        (tmp_path / "mine").mkdir()
        (tmp_path / "mine/__init__.py").write_text("from kernelbind.hooks.cl import *")
        (tmp_path / "mine/own.py").write_text("def announce(): print('finished', end=' ')")
        edit(spec / "api.yaml", "hooks: kernelbind.hooks.cl", "hooks: mine")
        edit(
            spec / "overlay/queue.yaml",
            "clear(command_queue)]",
            "clear(command_queue), own.announce()]",
        )
    program = """
        import numpy as np, pytest
        from kernelbind import cl
        device = cl.platforms()[0].devices()[0]
        context = cl.Context([device])
        queue, host = cl.CommandQueue(context, device), bytearray(np.int32([1, 2, 3]))
        program = context.create_program_with_source(
            "kernel void twice(global int *x, local int *y) { x[get_global_id(0)] *= 2; }"
        )
        program.build()
        kernel = cl.Kernel(program, "twice")
        buffer = context.create_buffer(cl.MemFlags.READ_WRITE, 12)
        kernel.set_arg(0, buffer), kernel.set_arg(1, cl.LocalMemory(4))
        gate = context.create_user_event()
        queue.enqueue_write_buffer(buffer, host, blocking=False, event_wait_list=[gate])
        with pytest.raises(BufferError):
            host.append(0)
        gate.set_user_event_status(0)
        queue.enqueue_nd_range_kernel(kernel, (3,)).wait()
        queue.enqueue_read_buffer(buffer, host, blocking=False)
        queue.drain()
        host += bytes(4)
        print(np.frombuffer(host, np.int32))
    """
    assert run_with(spec, program) == "finished " * (old == FORMAT_2) + "[2 4 6 0]"


@pytest.mark.stand_in
@pytest.mark.parametrize("old", [FORMAT_1, FORMAT_2])
def test_an_edited_copy_of_level_zeros_spec_runs(released, tmp_path, old):
    machine.driver_file(level_zero.DRIVER)
    spec = shutil.copytree(released[old] / "spec/ze", tmp_path / "ze")
    named = "  - {function: zeKernelGetSourceAttributes, set: {name: traits, hot: true}}\n"
    edit(spec / "api.yaml", "conventions:\n", f"conventions:\n{named}")
    program = """
        import numpy as np
        from kernelbind import compute, ze
        from support.level_zero import SOURCE, Rig
        from support.spirv import compile_spirv
        rig = Rig()
        assert ze.Kernel.traits
        kernel, out = rig.kernel("mix"), rig.shared(np.zeros(2, np.int64))
        for index, value in enumerate([out, np.int32(3), np.int64(4), ze.LocalMemory(16)]):
            kernel.set_argument_value(index, value)
        kernel.set_group_size(2, 1, 1)
        queue = ze.CommandQueue(rig.context, rig.device)
        regular = ze.CommandList(rig.context, rig.device)
        regular.append_launch_kernel(kernel, (1, 1, 1))
        regular.close_recording()
        queue.execute_command_lists([regular])
        queue.synchronize()
        immediate, host = rig.immediate(), bytearray(16)
        immediate.append_memory_copy(host, out)
        immediate.host_synchronize()
        host += bytes(8)
        print(np.frombuffer(host, np.int64))
        device, x = compute.open_device("ze"), np.ones(2, np.float32)
        device.program(compile_spirv(SOURCE)).kernel("saxpy")(x * 2, x, 3.0, global_size=2)
        print(x)
    """
    assert run_with(spec, program) == "[7 4 0]\n[7. 7.]"


@pytest.mark.parametrize("old", [FORMAT_1, FORMAT_2])
def test_onednns_spec_runs(released, tmp_path, old):
    program = """
        import numpy as np
        from kernelbind import dnnl
        f32 = dnnl.DataType.F32
        gemm = dnnl.Brgemm(
            m=8, n=16, k=4, batch_size=1, lda=4, ldb=16, ldc=16, a_dt=f32, b_dt=f32, c_dt=f32
        )
        gemm.finalize(), gemm.generate()
        a, b = np.arange(32, dtype="f4").reshape(8, 4), np.arange(64, dtype="f4").reshape(4, 16)
        c = np.zeros((8, 16), "f4")
        gemm.bind(a, b, [(0, 0)], c)()
        print((c == a @ b).all())
    """
    assert (
        run_with(shutil.copytree(released[old] / "spec/dnnl", tmp_path / "dnnl"), program) == "True"
    )
