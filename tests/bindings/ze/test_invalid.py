"""What upstream calls invalid is refused before C, since a real driver checks little."""

import copy

import pytest

from kernelbind import ze, zes
from kernelbind.errors import NotAvailableError
from support import machine
from support.level_zero import IMAGE

Kind, Layout = ze.ImageType, ze.ImageFormatLayout


def described(layout=Layout.LAYOUT_8_8_8_8, x=0, **changes):
    desc = copy.copy(IMAGE)
    desc.format = ze.ImageFormat(layout=layout, x=x)
    for name, value in changes.items():
        setattr(desc, name, value)
    return desc


@pytest.mark.parametrize(
    ("desc", "message"),
    [
        (ze.ImageDesc(), "desc.width must be from 1 to"),
        (described(layout=999), "desc.format.layout is 999, which is no ImageFormatLayout"),
        (described(layout=Layout(999)), r"ImageFormatLayout.unchecked\(999\)"),
        (described(x=9999999), "desc.format.x is 9999999"),
        (described(flags=0x101), "desc.flags is 0x101, which is no ImageFlags"),
        (described(height=0), "desc.height"),
        (described(width=2**40), "desc.width"),
        (described(type=Kind.TYPE_3D), "desc.depth"),
        (described(type=Kind.TYPE_2DARRAY), "desc.arraylevels"),
        (described(miplevels=3), "desc.miplevels"),
    ],
)
def test_an_image(rig, desc, message):
    with pytest.raises(ValueError, match=message):
        ze.Image(rig.context, rig.device, desc)


def test_counts_and_sizes(rig):
    context, device = rig.context, rig.device
    commands, queue = ze.CommandList(context, device), ze.CommandQueue(context, device)
    memory = context.mem_alloc_host(16)
    for message, mistake in [
        ("length of command_lists must not be zero", lambda: queue.execute_command_lists([])),
        ("length of events must not be zero", lambda: commands.append_wait_on_events([])),
        ("semaphores must not", lambda: commands.append_signal_external_semaphore_ext([], [])),
        ("desc.count must not be zero", lambda: ze.EventPool(context, ze.EventPoolDesc())),
        (
            "desc.count must be at most",
            lambda: ze.EventPool(context, ze.EventPoolDesc(count=2**31)),
        ),
        ("size must not be zero", lambda: context.mem_alloc_host(0)),
        ("alignment must be a power of two", lambda: context.mem_alloc_host(8, alignment=24)),
        ("size must be a multiple", lambda: commands.append_memory_fill(memory, b"ab", size=3)),
        ("size must be at most", lambda: context.virtual_mem_query_page_size(device, 2**64 - 1)),
        (
            "image_height must be from 1",
            lambda: context.mem_get_pitch_for_2d_image(device, 1, 0, 4),
        ),
    ]:
        with pytest.raises(ValueError, match=message):
            mistake()
    with pytest.raises(TypeError, match="desc must be ImageDesc, not None"):
        ze.Image(context, device, None)


def test_a_newer_drivers_value_has_a_way_through_and_back(rig):
    kernel, flags = rig.kernel("saxpy"), ze.KernelIndirectAccessFlags
    with pytest.raises(ValueError, match="flags is 0x101"):
        kernel.set_indirect_access(0x101)
    assert flags.unchecked(1) is flags.HOST and Layout.unchecked(999).name == "UNKNOWN_999"
    assert described(layout=Layout.unchecked(999)).format.layout == 999
    with pytest.raises(ValueError, match="flags is 0x101"):
        kernel.set_indirect_access(flags(0x101))


@pytest.mark.stand_in
def test_what_a_driver_returns_may_be_given_back():
    program = """
    from kernelbind import ze
    from support.level_zero import Rig
    first, second = Rig().kernel("saxpy"), Rig().kernel("saxpy")
    first.set_indirect_access(ze.KernelIndirectAccessFlags.unchecked(0x101))
    second.set_indirect_access(first.get_indirect_access())
    print(int(second.get_indirect_access()))
    """
    assert machine.run_python(program, ZE_ENABLE_VALIDATION_LAYER=0) == "257"


def test_a_list_that_is_not_mutable(rig):
    commands = ze.CommandList(rig.context, rig.device)
    for mistake in [
        lambda: commands.get_next_command_id_exp(ze.MutableCommandIdExpDesc()),
        lambda: commands.get_next_command_id_with_kernels_exp(ze.MutableCommandIdExpDesc()),
        lambda: commands.update_mutable_commands_exp(ze.MutableCommandsExpDesc()),
        lambda: commands.update_mutable_command_signal_event_exp(1),
        lambda: commands.update_mutable_command_wait_events_exp(1),
        lambda: commands.update_mutable_command_kernels_exp([1], [rig.kernel("mix")]),
    ]:
        with pytest.raises(ValueError, match="not mutable"):
            mistake()


def test_an_event_without_timestamps(rig):
    event, commands = rig.event(), ze.CommandList(rig.context, rig.device)
    event.host_signal()
    for mistake in [
        event.query_kernel_timestamp,
        lambda: event.query_timestamps_exp(rig.device),
        lambda: event.query_kernel_timestamps_ext(rig.device),
        lambda: commands.append_query_kernel_timestamps([event], rig.context.mem_alloc_host(32)),
    ]:
        with pytest.raises(ValueError, match="KERNEL_TIMESTAMP"):
            mistake()


@pytest.mark.intel_gpu
def test_a_core_handle_stays_out_of_sysman(rig):
    try:
        (driver,) = zes.drivers()
    except NotAvailableError:
        pytest.skip("this driver's Sysman can't be started by itself")
    assert driver.devices()[0].get_properties().core.vendor_id == 0x8086
    for mistake in (
        zes.Device(rig.device).get_properties,
        lambda: driver.event_listen(timeout=0, devices=[rig.device]),
    ):
        with pytest.raises(ValueError, match=r"is the core's|belongs to another driver"):
            mistake()
