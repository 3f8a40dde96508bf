"""The specs of the release that had format 2, and those of format 1 that pass through it."""

import re
import shutil

import pydantic
import pytest

from kernelbind_gen.spec import hooks
from kernelbind_gen.spec.loading import load_api
from support import level_zero, machine
from support.generator import FORMAT_1, FORMAT_2, TOY, contents, edit, gen, release, run_with


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    return {name: release(name, tmp_path_factory.mktemp(name)) for name in (FORMAT_1, FORMAT_2)}


# These only describe, or are a Python annotation that has since been widened.
PROSE = {"summary", "unit", "requires", "errors", "prevented", "causes", "python"}
PROSE |= {"since", "deprecated"}
# Today's spec leaves these out, since they no longer change anything.
NEEDLESS = {("keep", "result"), ("result", "size_t[]"), ("result", "char[]")}

# loomc's C declarations have since been corrected, and its parameters have upstream's names. A
# copy keeps its own declarations.
REDECLARED = re.compile(
    r"^(constants|typedefs|enums)\.|\.(added|tag|undeclared|type|type\.role)$|diagnostic.*parameter"
    r"|(retain|release|amdgpu|pipeline|view_clone|status_join|status_format)\.(params|result\.hook)"
)


def differences(old, new, path=()):
    if old is None and getattr(new, "added", False):
        return  # A copy gains rules for the names that it has, and no names of later releases.
    if old is None and getattr(new, "adds", ()):
        return  # Such an extension only sorts names for the reference.
    if isinstance(old, pydantic.BaseModel) and isinstance(new, pydantic.BaseModel):
        old, new = ({k: v for k, v in each if k not in PROSE} for each in (old, new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from differences(old.get(key), new.get(key), (*path, key))
    elif repr(old) != repr(new) and not (new is None and (path[-1], str(old)) in NEEDLESS):
        yield ".".join(path), old, new


@pytest.mark.parametrize("name", ["cl", "dnnl", "loomc", "ze"])
@pytest.mark.parametrize("commit", [FORMAT_1, FORMAT_2])
def test_each_opens_whole_with_all_the_rules_that_it_has_today(released, commit, name):
    """If this fails after a change to spec/, add a step to format_2_steps.yaml."""
    old, new = (load_api(root / "spec" / name) for root in (released[commit], machine.ROOT))
    assert old.manifest.format < 3 and old.stale == ()
    for key in "completion", "dispatch":
        assert getattr(old.manifest, key) == getattr(new.manifest, key)
    # An export may be named by its module or by that module's package.
    found = [d for d in differences(old.definitions, new.definitions) if ".module" not in d[0]]
    assert [d for d in found if not (name == "loomc" and REDECLARED.search(d[0]))] == []
    if commit == FORMAT_2:
        # Only functions of later releases use the hooks of info_logs.
        refusals = {k: v for k, v in new.manifest.refusals.items() if "info_logs" not in k}
        assert refusals.keys() == old.manifest.refusals.keys()
        assert all(old.manifest.refusals[k].keys() >= v.keys() for k, v in refusals.items())


def with_own_hooks(released, folder, package="from kernelbind.hooks.cl import *"):
    spec = shutil.copytree(released[FORMAT_2] / "spec/cl", folder / "cl")
    (folder / "mine").mkdir()
    (folder / "mine/__init__.py").write_text(package)
    (folder / "mine/own.py").write_text("def hook(*given): ...")
    edit(spec / "api.yaml", "hooks: kernelbind.hooks.cl", "hooks: mine")
    return spec


def test_a_users_choices_stay_and_new_hooks_go_around_theirs(released, tmp_path):
    spec = with_own_hooks(released, tmp_path)
    program, kernel = spec / "overlay/program.yaml", spec / "overlay/kernel.yaml"
    edit(program, '["programs.check_devices(program, device_list)"]', "[own.hook()]")
    edit(program, '["programs.note_build(program, options)", ', "[own.hook(), ")
    edit(program, '{result: "size_t[]",', "{selector: {reader: own.hook, python: int},")
    own = "{params: {kernel_name: {convert: own.hook(program)}}}"
    edit(kernel, "Create a kernel by its name. Each has its own arguments.", own)
    edit(kernel, "    hot: true\n", "    never_waits: false\n")
    definitions = load_api(spec).definitions
    build = definitions.functions["clBuildProgram"]
    assert [hook.target for hook in (*build.guards, *build.after)] == [
        *("own.hook", "binaries.check_rebuild", "programs.note_build", "signals.keep"),
        *("signals.keep", "programs.note_done", "binaries.note_built", "own.hook"),
        "declarations.note_built",
    ]
    name = definitions.functions["clCreateKernel"].params["kernel_name"]
    assert (name.convert.target, name.python) == ("own.hook", None)
    assert not definitions.functions["clSetKernelArg"].never_waits
    members = definitions.enums["cl_program_info"].members
    assert members["CL_PROGRAM_BINARY_SIZES"].selector.reader == "own.hook"
    assert members["CL_PROGRAM_KERNEL_NAMES"].selector.reader == "kernel_names.of_program"


def test_a_package_that_hides_a_new_hook_is_told(released, tmp_path):
    spec = with_own_hooks(released, tmp_path)
    (tmp_path / "mine/kernel_names.py").write_text("")
    said = "clCreateKernel: it goes without kernelbind's hook kernel_names.for_driver"
    assert any(said in problem.message for problem in load_api(spec).stale)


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


@pytest.mark.parametrize("old", [FORMAT_1, FORMAT_2])
def test_a_copy_of_opencls_spec_has_the_protections_that_came_later(released, tmp_path, old):
    program = """
        import pytest
        from kernelbind import cl
        for platform in cl.platforms():
            device = platform.devices()[0]
            here, there = cl.Context([device]), cl.Context([device])
            queue = cl.CommandQueue(here, device)
            buffer = here.create_buffer(cl.MemFlags.READ_WRITE, 64)
            assert buffer.flags == cl.MemFlags.READ_WRITE
            with pytest.raises(ValueError, match="another context"):
                cl.CommandQueue(there, device).enqueue_read_buffer(buffer, bytearray(64))
            first, second = (queue.map_buffer(buffer, cl.MapFlags.READ) for _ in range(2))
            first.close(), second.close()
            part = here.create_program_with_source("kernel void one(global int *x) { *x = 1; }")
            part.compile()
            linked = here.link_program([part])
            assert linked.binary_sizes == [len(binary) for binary in linked.binaries]
            kernel = cl.Kernel(linked, "one")
            assert kernel.function_name == linked.kernel_names == "one"
            with pytest.raises(TypeError):
                kernel.set_arg(0, 1.5)
            queue.finish()
        print("done")
    """
    assert run_with(shutil.copytree(released[old] / "spec/cl", tmp_path / "cl"), program) == "done"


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


def test_a_blank_field_still_opens_with_a_warning(toy):
    edit(toy.manifest, "format: 3", "format: 2")
    edit(toy.overlay, "spare: int32_t", "spare:")
    assert any("it has no value" in problem.message for problem in load_api(toy.spec).stale)
