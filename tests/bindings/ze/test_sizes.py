"""Each sized parameter of the core, with the size that upstream's text gives it.

Nothing here reads our spec: memory of that size must be taken, and one byte less refused.
"""

import contextlib
import inspect
import re

import numpy as np
import pytest

from kernelbind import ze
from kernelbind.errors import Error
from support.coverage import in_python, typed_callables
from support.level_zero import IMAGE

BOX = ze.CopyRegion(origin_x=1, origin_y=1, width=3, height=2)
PAGE, TIMED = 1 << 21, ze.EventPoolFlags.KERNEL_TIMESTAMP
COPIES = ["append_memory_copy", "append_memory_copy_with_parameters", "append_rtas_copy_ext"]
RANGES = ["evict_memory", "make_memory_resident", "mem_get_atomic_access_attribute_exp"]
VIRTUAL = ["virtual_mem_get_access_attribute", "virtual_mem_unmap"]

# For each method: the bytes of each sized parameter, and its other arguments.
CASES = {
    **{name: ({"dstptr": 40, "srcptr": 40}, {"size": 40}) for name in COPIES},
    "append_memory_copy_from_context": ({"dstptr": 40, "srcptr": 40}, {"size": 40}),
    "append_memory_copy_region": (
        {"dstptr": 2 * 8 + 4, "srcptr": 2 * 16 + 4},
        {"dst_region": BOX, "src_region": BOX, "dst_pitch": 8, "src_pitch": 16}
        | {"dst_slice_pitch": 0, "src_slice_pitch": 0},
    ),
    "append_memory_fill": ({"ptr": 40}, {"size": 40, "pattern": b"ab"}),
    "append_memory_fill_with_parameters": ({"ptr": 40}, {"size": 40, "pattern": b"ab"}),
    "append_memory_prefetch": ({"ptr": 40}, {"size": 40}),
    "append_mem_advise": ({"ptr": 40}, {"size": 40, "advice": 0}),
    "append_image_copy_from_memory": ({"srcptr": 64}, {}),
    "append_image_copy_to_memory": ({"dstptr": 64}, {}),
    "append_image_copy_from_memory_ext": ({"srcptr": 3 * 32 + 16}, {"src_row_pitch": 32}),
    "append_image_copy_to_memory_ext": ({"dstptr": 3 * 32 + 16}, {"dest_row_pitch": 32}),
    "append_launch_kernel_indirect": ({"launch_arguments_buffer": 12}, {}),
    "append_launch_multiple_kernels_indirect": (
        {"count_buffer": 4, "launch_arguments_buffer": 24},
        {},
    ),
    "append_query_kernel_timestamps": ({"dstptr": 64}, {}),
    "append_write_global_timestamp": ({"dstptr": 8}, {}),
    **{name: ({"ptr": 40}, {"size": 40}) for name in RANGES},
    "mem_set_atomic_access_attribute_exp": ({"ptr": 40}, {"size": 40, "attr": 0}),
    "set_cache_advice_ext": ({"ptr": 40}, {"region_size": 40, "cache_region": 0}),
    **{name: ({"ptr": PAGE}, {"size": PAGE}) for name in VIRTUAL},
    "virtual_mem_set_access_attribute": ({"ptr": PAGE}, {"size": PAGE, "access": 1}),
    "virtual_mem_map": ({"ptr": PAGE}, {"size": PAGE, "access": 1}),
}
# These take memory whole, and tell the driver its size or need none. Arguments have other tests.
WHOLE = r"mem_(free|close|get_(address|alloc|ipc)).*|virtual_mem_free|.*ranges_barrier|build_ex."
WHOLE += "|set_argument_value.*"
FIELDS = {
    "DeviceLuidExt.id": 8,
    **{f"{name}.id": 16 for name in ("DeviceUuid", "DriverUuid", "NativeKernelUuid", "Uuid")},
    **{f"KernelUuid.{name}": 16 for name in ("kid", "mid")},
    **{f"Ipc{name}Handle.data": 64 for name in ("EventCounterBased", "EventPool", "Mem")},
}
COUNTERS = [
    (ze.EventCounterBasedExternalAggregateStorageDesc, "device_address"),
    (ze.EventCounterBasedExternalSyncAllocationDesc, "device_address"),
    (ze.EventCounterBasedExternalSyncAllocationDesc, "host_address"),
]


def call(rig, method, sizes):
    context, (_, others) = rig.context, CASES[method]
    owners = ze.CommandList(context, rig.device), context, rig.device
    target = next(getattr(owner, method) for owner in owners if hasattr(owner, method))
    kernel = rig.kernel("fixed")
    kernel.set_argument_value(0, None)
    kernel.set_group_size(8, 2)
    makers = {
        "device": lambda: rig.device,
        "context_src": lambda: context,
        "kernel": lambda: kernel,
        "kernels": lambda: [kernel, kernel],
        "events": lambda: [rig.event(TIMED), rig.event(TIMED)],
        "dst_image": lambda: ze.Image(context, rig.device, IMAGE),
        "src_image": lambda: ze.Image(context, rig.device, IMAGE),
        "physical_memory": lambda: ze.PhysicalMem(
            context, rig.device, ze.PhysicalMemDesc(size=PAGE)
        ),
    }
    handles = {
        name: makers[name]() for name in makers.keys() & inspect.signature(target).parameters
    }
    allocate = context.virtual_mem_reserve if "virtual" in method else context.mem_alloc_host
    target(
        **{name: allocate(PAGE).part(0, size) for name, size in sizes.items()}, **handles, **others
    )


@pytest.mark.stand_in
@pytest.mark.parametrize(
    ("method", "parameter"), [(method, name) for method in CASES for name in CASES[method][0]]
)
def test_a_buffer_that_is_one_byte_short_is_refused(rig, method, parameter):
    sizes = CASES[method][0]
    call(rig, method, sizes)
    with pytest.raises(ValueError, match=f"has {sizes[parameter] - 1} bytes"):
        call(rig, method, sizes | {parameter: sizes[parameter] - 1})


@pytest.mark.parametrize("field", FIELDS)
def test_bytes_in_a_struct(field):
    cls, name = field.split(".")
    getattr(ze, cls)(**{name: bytes(FIELDS[field])})
    with pytest.raises(ValueError, match=f"must have {FIELDS[field]} bytes"):
        getattr(ze, cls)(**{name: bytes(FIELDS[field] - 1)})


@pytest.mark.parametrize(("cls", "field"), COUNTERS)
def test_a_counter_has_eight_bytes(rig, cls, field):
    def create(size):
        memory = rig.context.mem_alloc_host(8)
        counters = {name: memory for other, name in COUNTERS if other is cls}
        desc = ze.EventCounterBasedDesc(next=[cls(**counters | {field: memory.part(0, size)})])
        with contextlib.suppress(Error):
            rig.context.event_counter_based_create(rig.device, desc)

    create(8)
    with pytest.raises(ValueError, match="has 7 bytes"):
        create(7)


def test_a_value_that_is_one_byte_short_is_refused(rig):
    kernel = rig.kernel("mix")
    kernel.set_argument_value(2, np.int64(1).tobytes())
    with pytest.raises(ValueError, match="must have 8 bytes, not 7"):
        kernel.set_argument_value(2, bytes(7))


def test_no_sized_parameter_is_left_out():
    found = set()
    for dotted, holder, key in typed_callables(ze):
        function = in_python(holder, key)
        parameters = inspect.signature(function).parameters if inspect.isfunction(function) else {}
        for name, parameter in parameters.items():
            is_memory = re.search(r"\b(Buffer|Allocation)\b", str(parameter.annotation))
            if is_memory and name != "pattern" and not re.fullmatch(WHOLE, key):
                found.add((dotted.rpartition(".")[2], name))
    assert found == {(method, name) for method in CASES for name in CASES[method][0]}


@pytest.mark.stand_in
def test_a_regions_check_does_not_change_what_a_whole_copy_needs(rig):
    commands = ze.CommandList(rig.context, rig.device)
    image, corner = ze.Image(rig.context, rig.device, IMAGE), ze.ImageRegion(width=1, height=1)
    for _ in range(2):
        commands.append_image_copy_to_memory(bytearray(4), image, src_region=corner)
        commands.append_image_copy_to_memory_ext(bytearray(112), image, dest_row_pitch=32)
        commands.append_image_copy_to_memory(bytearray(64), image)
        with pytest.raises(ValueError, match="needs 64"):
            commands.append_image_copy_to_memory(bytearray(63), image)
