"""Intel's own GPU driver as the judge. It runs no kernel here, and does all the rest."""

import collections
import json
import re

import numpy as np
import pytest

from kernelbind import compute, errors, ze
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.ze import binaries
from support import examples, machine
from support.level_zero import IMAGE, SOURCE
from support.spirv import compile_spirv

pytestmark = pytest.mark.intel_gpu
recent = pytest.mark.skipif(machine.IS_OLD_GPU, reason="Debian 12's driver lacks it")
discrete = pytest.mark.skipif(not machine.IS_DISCRETE, reason="it needs a discrete GPU")
ffi, lib = ze.raw.ffi, ze.raw.lib
README_KERNEL = re.search(r'source = "(.*)"', (machine.ROOT / "README.md").read_text())[1]
TWINS = """
import gc, json, os
from support.ze_twins import Twins
outcomes = Twins().run({"zesDeviceReset", "zesDeviceResetExt"})
gc.collect()  # The collector may run at any time, so every destructor must be safe here.
print(json.dumps(outcomes), flush=True)
os._exit(0)  # The raw calls have changed things behind the typed objects.
"""


def twins(directory, before=""):
    if not machine.GPU:
        pytest.skip("it changes a device's settings, which is not for real hardware")
    return json.loads(machine.run_python(before + TWINS, cwd=directory).splitlines()[-1])


def test_every_function_answers_as_its_raw_twin_does(tmp_path):
    outcomes = twins(tmp_path)
    assert not {name: outcome for name, outcome in outcomes.items() if "Traceback" in outcome}
    counts = collections.Counter(outcome.partition(":")[0] for outcome in outcomes.values())
    figures = [counts[kind] for kind in ("same", "same error", "lacking", "unreachable")]
    assert figures[0] > 100
    if not machine.GPU.startswith("newest"):
        row = f"| `{machine.GPU}` | {' | '.join(map(str, figures))} |"
        assert row in (machine.ROOT / "docs/tested.md").read_text()


@recent
def test_the_twins_notice_a_wrong_answer(tmp_path):
    spoil = "from kernelbind import ze\nze.Kernel.get_binary_exp = lambda self: b''\n"
    spoil += "ze.Device.can_access_peer = lambda self, peer_device: False"
    wrong = [name for name, outcome in twins(tmp_path, spoil).items() if "Traceback" in outcome]
    assert wrong == ["zeDeviceCanAccessPeer", "zeKernelGetBinaryExp"]


@recent
def test_a_kernels_binary(rig):
    kernel, size = rig.kernel("saxpy"), ffi.new("size_t *")
    pointer = ffi.cast("ze_kernel_handle_t", int(kernel))
    assert lib.zeKernelGetBinaryExp(pointer, size, ffi.NULL) == 0
    expected = ffi.new("uint8_t[]", size[0])
    assert lib.zeKernelGetBinaryExp(pointer, size, expected) == 0
    assert kernel.get_binary_exp() == bytes(expected) and size[0] > 100


@pytest.mark.parametrize("code", ["spirv", pytest.param("source", marks=recent)])
def test_a_native_binary_has_checked_arguments(rig, code):
    module = rig.module
    if code == "source":
        desc = ze.ModuleDesc(format=ze.ModuleFormat.OCLC, input_module=SOURCE.encode())
        module = ze.Module(rig.context, rig.device, desc)
    desc = ze.ModuleDesc(format=ze.ModuleFormat.NATIVE, input_module=module.get_native_binary())
    kernel = ze.Kernel(ze.Module(rig.context, rig.device, desc), ze.KernelDesc(kernel_name="mix"))
    assert [(a.name, a.kind, a.value_type.size) for a in kernel.arguments] == [
        ("out", "global", 8),
        ("small", "value", 4),
        ("large", "value", 8),
        ("tile", "local", 8),
    ]
    for position, value in enumerate([rig.context.mem_alloc_host(8), -7, 2**40, ze.LocalMemory(8)]):
        kernel.set_argument_value(position, value)
    for position, value in [(0, 5), (1, np.float32(1)), (2, 1.5), (3, None)]:
        with pytest.raises(TypeError, match=f"argument {position}"):
            kernel.set_argument_value(position, value)


@recent
def test_a_binary_without_its_spirv(rig):
    binary = rig.module.get_native_binary().replace(b".spv\0", b".old\0")
    found = binaries.kernels_in(binary, is_from_source=False)
    assert [(a.name, a.kind, a.value_type[:3]) for a in found["mix"]] == [
        ("out", "global", ("integer", 8, 1)),
        ("small", "value", ("integer", 4, 1)),
        ("large", "value", ("integer", 8, 1)),
        ("tile", "local", ("integer", 8, 1)),
    ]


def test_the_guides_first_program(tmp_path):
    """Debian 12's loader lacks many functions, and the guide to installing recommends it."""
    first = examples.on_page(machine.ROOT / "docs/level-zero.md")[0]
    examples.give_files(first, tmp_path)
    machine.run_python(first.source, cwd=tmp_path)


@recent
def test_the_readmes_kernel_from_source():
    kernel = compute.open_device("ze").program(README_KERNEL).kernel("scale")
    x = np.ones(1024, np.float32)
    assert [argument.type_name for argument in kernel.arguments] == ["float*", "float"]
    with pytest.raises(TypeError, match="float32, not float64"):
        kernel(np.ones(1024), 2.0, global_size=1024)
    kernel(x, 2.0, global_size=x.size)


@recent
def test_source_tells_signs_typedefs_and_structs():
    source = """typedef float real; typedef struct { int a; float b; } pair;
    kernel void k(global real *x, global const uint *u, pair p, uchar c) { *x = *u + p.b + c; }
    kernel void none() {}"""
    program = compute.open_device("ze").program(source)
    assert [(a.value_type[:3], a.readonly) for a in program.kernel("k").arguments] == [
        (("float", 4, 1), False),
        (("unsigned", 4, 1), True),
        (("struct", 8, 1), False),
        (("unsigned", 1, 1), False),
    ]
    assert program.kernel("none").arguments == ()


@recent
def test_a_typedef_keeps_its_type_however_the_kernel_uses_the_pointer():
    source = """typedef float real; typedef struct Tag { float a; int b; } pair;
    typedef float4 quad; typedef float row[4]; typedef uchar flag; struct Opaque;
    kernel void k(global real *x, global pair *p, global quad *unused, global row *r,
                  global flag *f, global struct Opaque *o) {
        atomic_xchg((global int *)x, *(global int *)p);
    }"""
    *known, opaque = compute.open_device("ze").program(source).kernel("k").arguments
    assert [a.value_type[:3] for a in known if not a.is_guess] == [
        ("float", 4, 1),
        ("struct", 8, 1),
        ("float", 4, 4),
        ("struct", 16, 1),
        ("unsigned", 1, 1),
    ]
    assert opaque.value_type is None


def test_compute_submits_spirv_and_waits():
    device = compute.open_device("ze")
    kernel, x = device.program(compile_spirv(README_KERNEL)).kernel("scale"), np.ones(64, "f4")
    kernel(x, 2.0, global_size=64)
    assert kernel.set_args(device.buffer(x), 2.0).global_size(64).launch().wait().done
    device.finish()


@recent
def test_the_compilers_own_kernel_is_not_listed(rig):
    source = "global int count = 1; kernel void k(global int *x) { *x = count++; }"
    program = compute.open_device("ze").program(source)
    assert "Intel_Symbol_Table_Void_Program" in program._handle.get_kernel_names()
    assert program.kernel_names == ["k"]


@recent
@pytest.mark.live_device
def test_computes_times_follow_the_timers_frequency():
    """The stand-in for the kernel's driver runs its timer at 19.2 MHz, or 52.083 ns a tick."""
    device = compute.open_device("ze")
    assert device.handle.timer_frequency == 19_200_000 or not machine.GPU
    event = device.buffer(np.ones(4)).read()
    ticks = event.handle.query_kernel_timestamp()[1].context
    elapsed = (ticks.kernel_end - ticks.kernel_start) % 2**32
    assert elapsed and event.seconds == pytest.approx(
        elapsed / device.handle.timer_frequency, abs=1e-9
    )


@discrete
def test_a_resolution_that_is_cut_short(rig):
    assert rig.device.get_properties().timer_resolution == 83
    assert 1e9 / rig.device.timer_frequency == pytest.approx(83.333)


# The bytes of 16 x 4 pixels, by the definitions of these FourCC formats.
@pytest.mark.parametrize(
    ("layout", "whole", "copied"),
    [("Y8", 64, 64), ("YUYV", 128, 128), ("AYUV", 256, 256), ("NV12", 96, 64)],
)
def test_a_media_layout_takes_its_real_size(rig, layout, whole, copied):
    pixels = ze.ImageFormat(layout=ze.ImageFormatLayout[layout])
    desc = ze.ImageDesc(type=ze.ImageType.TYPE_2D, format=pixels, width=16, height=4)
    image = ze.Image(rig.context, rig.device, desc)
    commands = ze.CommandList(rig.context, rig.device)
    commands.append_image_copy_from_memory(image, bytes(whole))
    commands.append_image_copy_to_memory(bytearray(whole), image)
    with pytest.raises(ValueError, match=f"needs {copied}"):
        commands.append_image_copy_from_memory(image, bytes(copied - 1))


def test_a_region_is_flat_unless_it_says_otherwise(rig):
    region, commands = ze.ImageRegion(width=4, height=4), ze.CommandList(rig.context, rig.device)
    image = ze.Image(rig.context, rig.device, IMAGE)
    assert (region.depth, ze.ImageRegion(width=4).height) == (1, 1)
    commands.append_image_copy_to_memory(bytearray(64), image, src_region=region)
    region.depth = 0
    with pytest.raises(ValueError, match=r"src_region\.depth must not be zero"):
        commands.append_image_copy_to_memory(bytearray(64), image, src_region=region)


@recent
@pytest.mark.skipif(machine.IS_DISCRETE, reason="the driver's null mode maps nothing")
@pytest.mark.parametrize("ending", ["close", "free"])
def test_a_reservation_is_unmapped_before_it_is_freed(rig, ending):
    context, size = rig.context, 1 << 21
    physical = ze.PhysicalMem(context, rig.device, ze.PhysicalMemDesc(size=size))
    first = context.virtual_mem_reserve(size)
    address = int(first)
    context.virtual_mem_map(first, physical, ze.MemoryAccessAttribute.READWRITE)
    first.close() if ending == "close" else context.virtual_mem_free(first)
    properties = ffi.new("ze_memory_allocation_properties_t *")
    pointers = ffi.cast("ze_context_handle_t", int(context)), ffi.cast("void *", address)
    assert lib.zeMemGetAllocProperties(*pointers, properties, ffi.NULL) == 0
    assert properties.type == lib.ZE_MEMORY_TYPE_UNKNOWN


@recent
def test_the_graph_queries(rig):
    commands = rig.immediate()
    assert commands.is_graph_capture_enabled_ext() is False
    assert ze.Graph(rig.context).is_empty_ext() is True
    commands.begin_graph_capture_ext()
    assert commands.is_graph_capture_enabled_ext() is True
    commands.append_barrier()
    assert commands.end_graph_capture_ext().is_empty_ext() is False


@discrete
def test_only_one_list_captures_into_a_graph_at_a_time(rig):
    first, second, graph = rig.immediate(), rig.immediate(), ze.Graph(rig.context)
    first.begin_capture_into_graph_ext(graph)
    with pytest.raises(errors.InUseError, match="capturing into this graph"):
        second.begin_capture_into_graph_ext(graph)
    assert first.end_graph_capture_ext() == graph
    second.begin_capture_into_graph_ext(graph)
    assert second.end_graph_capture_ext() == graph


@discrete
def test_a_list_joins_a_capture_by_waiting_for_two_of_its_events(rig):
    first, second, events = rig.immediate(), rig.immediate(), [rig.event() for _ in range(3)]
    first.begin_graph_capture_ext()
    first.append_barrier(signal_event=events[0])
    first.append_barrier(signal_event=events[1])
    second.append_barrier(wait_events=events[:2], signal_event=events[2])
    assert second.is_graph_capture_enabled_ext()
    first.append_wait_on_events(events[2:])
    first.end_graph_capture_ext().instantiate_ext()
    assert not second.is_graph_capture_enabled_ext()


@discrete
def test_a_mutable_list_knows_its_commands(rig):
    commands, kernel = rig.mutable(), rig.kernel("fixed")
    kernel.set_argument_value(0, None)
    kernel.set_group_size(8, 2)
    number = commands.get_next_command_id_exp(ze.MutableCommandIdExpDesc())
    commands.append_launch_kernel(kernel, (1,))
    commands.close_recording()

    def update(command_id):
        change = ze.MutableGroupCountExpDesc(command_id=command_id, group_count=ze.GroupCount())
        commands.update_mutable_commands_exp(ze.MutableCommandsExpDesc(next=[change]))

    with pytest.raises(ValueError, match="command_id is 99"):
        update(99)
    update(number)
    queue = ze.CommandQueue(rig.context, rig.device)
    with pytest.raises(ValueError, match="close_recording"):
        queue.execute_command_lists([commands])
    commands.close_recording()
    queue.execute_command_lists([commands])
    assert queue.synchronize() is ze.Result.SUCCESS


@recent
def test_a_counter_based_event_that_no_command_signals(rig):
    desc = ze.EventCounterBasedDesc(flags=ze.EventCounterBasedFlags.DEVICE_TIMESTAMP)
    event = rig.context.event_counter_based_create(rig.device, desc)
    with pytest.raises(ValueError, match="no command signals it"):
        event.query_kernel_timestamps_ext(rig.device)


@discrete
@pytest.mark.parametrize("viewed", ["before", "after"])
def test_shared_memory_can_be_saved_after_a_launch(rig, lane, tmp_path, viewed):
    x, y = (rig.shared(np.arange(1 << 16, dtype=np.float32)) for _ in range(2))
    early = np.frombuffer(y, np.float32) if viewed == "before" else None
    kernel = rig.kernel("saxpy")
    for position, value in enumerate([x, y, 0]):
        kernel.set_argument_value(position, value)
    lane.commands.append_launch_kernel(kernel, (1,))
    lane.run()
    np.save(tmp_path / "y.npy", np.frombuffer(y, np.float32) if early is None else early)
    assert np.load(tmp_path / "y.npy").shape == (1 << 16,)


@pytest.mark.skipif(not machine.IS_OLD_GPU, reason="it is about Debian 12's driver")
def test_an_old_driver_says_what_it_cannot_do(rig):
    with pytest.raises(NotAvailableError, match="spirv64"):
        compute.open_device("ze").program(README_KERNEL)
    with pytest.raises(NotAvailableError, match="no bytes"):
        ze.CommandList(rig.context, rig.device).append_memory_copy(bytearray(), b"")
