"""For each typed OpenCL callable, the same call in PyOpenCL, or the reason why there is none.

The statements use the names in opencl_objects.py. On PyOpenCL's side, ``cl`` is ``pyopencl``.
"""

import fnmatch
from typing import NamedTuple

import pyopencl

from kernelbind import cl
from support.coverage import typed_callables


class Row(NamedTuple):
    """``fresh`` holds each side's expression for an object that one call uses up.

    Those objects are made outside the timing. A statement that discards a new object times its
    release too, on both sides.
    """

    ours: str
    theirs: str
    fresh: tuple[str, str] | tuple[None, None] = (None, None)


_BETWEEN_BUFFERS = "src_origin=origin, dst_origin=origin, region=region"
_IN_IMAGE = "origin=origin, region=region"
_IN_BUFFER = "buffer_origin=origin, host_origin=origin, region=region"

# Each entry is a method of CommandQueue, our arguments, and PyOpenCL's statement.
_COMMANDS = [
    (
        "enqueue_barrier_with_wait_list",
        "event_wait_list=events",
        "cl.enqueue_barrier(queue, events)",
    ),
    ("enqueue_copy_buffer", "buffer, other", "cl.enqueue_copy(queue, other, buffer)"),
    (
        "enqueue_copy_buffer_rect",
        "buffer, other, region",
        f"cl.enqueue_copy(queue, other, buffer, {_BETWEEN_BUFFERS})",
    ),
    (
        "enqueue_copy_buffer_to_image",
        "buffer, image, region",
        f"cl.enqueue_copy(queue, image, buffer, offset=0, {_IN_IMAGE})",
    ),
    (
        "enqueue_copy_image",
        "image, other_image, region",
        "cl.enqueue_copy(queue, other_image, image, src_origin=origin, dest_origin=origin,"
        " region=region)",
    ),
    (
        "enqueue_copy_image_to_buffer",
        "image, buffer, region",
        f"cl.enqueue_copy(queue, buffer, image, offset=0, {_IN_IMAGE})",
    ),
    (
        "enqueue_fill_buffer",
        "buffer, pattern",
        "cl.enqueue_fill_buffer(queue, buffer, pattern, 0, 4096)",
    ),
    (
        "enqueue_fill_image",
        "image, colour, region",
        "cl.enqueue_fill_image(queue, image, colour, origin, region)",
    ),
    ("enqueue_marker", "", "cl.enqueue_marker(queue)"),
    ("enqueue_marker_with_wait_list", "event_wait_list=events", "cl.enqueue_marker(queue, events)"),
    ("enqueue_migrate_mem_objects", "[buffer]", "cl.enqueue_migrate_mem_objects(queue, [buffer])"),
    (
        "enqueue_nd_range_kernel",
        "kernel, (64,), (64,)",
        "cl.enqueue_nd_range_kernel(queue, kernel, (64,), (64,))",
    ),
    ("enqueue_read_buffer", "buffer, host", "cl.enqueue_copy(queue, host, buffer)"),
    (
        "enqueue_read_buffer_rect",
        "buffer, region, host",
        f"cl.enqueue_copy(queue, host, buffer, {_IN_BUFFER})",
    ),
    (
        "enqueue_read_image",
        "image, region, host_bytes",
        f"cl.enqueue_copy(queue, host_bytes, image, {_IN_IMAGE})",
    ),
    ("enqueue_svm_mem_fill", "svm, pattern", "cl.enqueue_svm_memfill(queue, svm, pattern)"),
    ("enqueue_svm_memcpy", "other_svm, svm", "cl.enqueue_copy(queue, other_svm, svm)"),
    ("enqueue_svm_migrate_mem", "[svm]", "cl.enqueue_svm_migrate_mem(queue, [svm], 0)"),
    ("enqueue_task", "kernel", "cl.enqueue_nd_range_kernel(queue, kernel, (1,), (1,))"),
    ("enqueue_write_buffer", "buffer, host", "cl.enqueue_copy(queue, buffer, host)"),
    (
        "enqueue_write_buffer_rect",
        "buffer, region, host",
        f"cl.enqueue_copy(queue, buffer, host, {_IN_BUFFER})",
    ),
    (
        "enqueue_write_image",
        "image, region, host_bytes",
        f"cl.enqueue_copy(queue, image, host_bytes, {_IN_IMAGE})",
    ),
    ("finish", "", "queue.finish()"),
    ("flush", "", "queue.flush()"),
]
ROWS = {
    f"CommandQueue.{method}": Row(f"queue.{method}({arguments})", theirs)
    for method, arguments, theirs in _COMMANDS
}

# Some drivers can't hold many mappings of one address, so a map is timed with its unmap.
_MAP_BUFFER = Row(
    "queue.enqueue_unmap_mem_object(buffer, queue.enqueue_map_buffer(buffer, writing)[0])",
    "cl.enqueue_map_buffer(queue, buffer, writing, 0, 4096, byte)[0].base.release()",
)
_MAP_SVM = Row(
    "queue.enqueue_svm_unmap(queue.enqueue_svm_map(writing, svm)[0])",
    "mapped_svm.map(queue, writing).release()",
)
_NEW_BUFFER = ("context.create_buffer(flags, 4096)", "cl.Buffer(context, flags, 4096)")
_NEW_CONTEXT = ("cl.Context([device])",) * 2
_NEW_EVENT = ("context.create_user_event()", "cl.UserEvent(context)")
_NEW_IMAGE = "cl.create_image(context, flags, pixels, (8, 8))"
_NEW_KERNEL = ("cl.Kernel(program, 'scale')",) * 2
_NEW_QUEUE = ("cl.CommandQueue(context, device)",) * 2
_NEW_SAMPLER = ("cl.Sampler(context, False, clamp, nearest)",) * 2
_NEW_SVM = ("context.svm_alloc(svm_flags, 4096)", "cl.SVMAllocation(context, 4096, 0, svm_flags)")
# PyOpenCL's Program(context, source) puts the driver's call off, and may load a cached binary in
# place of a build. With _Program it makes the calls that we make.
_NEW_PROGRAM = (
    "context.create_program_with_source(source)",
    "cl.Program(cl._Program(context, source))",
)
_SUB_DEVICES = ("device.create_sub_devices(equally=1)", "device.create_sub_devices(equally)")

ROWS |= {
    "platforms": Row("cl.platforms()", "cl.get_platforms()"),
    "create_context_from_type": Row(
        "cl.create_context_from_type(device_type, platform=platform)",
        "cl.Context(dev_type=device_type, properties=on_platform)",
    ),
    "wait_for_events": Row(*["cl.wait_for_events(events)"] * 2),
    "CommandQueue.__init__": Row(*_NEW_QUEUE),
    "CommandQueue.enqueue_map_buffer": _MAP_BUFFER,
    "CommandQueue.enqueue_unmap_mem_object": _MAP_BUFFER,
    "CommandQueue.enqueue_map_image": Row(
        "queue.enqueue_unmap_mem_object(image, queue.enqueue_map_image(image, writing, region)[0])",
        "cl.enqueue_map_image(queue, image, writing, origin, region, 32, byte)[0].base.release()",
    ),
    "CommandQueue.enqueue_svm_map": _MAP_SVM,
    "CommandQueue.enqueue_svm_unmap": _MAP_SVM,
    "CommandQueue.enqueue_svm_free": Row(
        "queue.enqueue_svm_free([fresh.pop()])", "fresh.pop().enqueue_release(queue)", _NEW_SVM
    ),
    "Context.__init__": Row(*_NEW_CONTEXT),
    "Context.create_buffer": Row(*_NEW_BUFFER),
    "Context.create_buffer_with_properties": Row(
        "context.create_buffer_with_properties(flags, 4096)", _NEW_BUFFER[1]
    ),
    "Context.create_command_queue_with_properties": Row(
        "context.create_command_queue_with_properties(device)", _NEW_QUEUE[1]
    ),
    "Context.create_image": Row(
        "context.create_image(flags, pixels, cl.ImageDesc(**shape))", _NEW_IMAGE
    ),
    "Context.create_image_with_properties": Row(
        "context.create_image_with_properties(flags, pixels, cl.ImageDesc(**shape))", _NEW_IMAGE
    ),
    "Context.create_image2d": Row("context.create_image2d(flags, pixels, 8, 8)", _NEW_IMAGE),
    "Context.create_image3d": Row(
        "context.create_image3d(flags, pixels, 8, 8, 8)",
        "cl.create_image(context, flags, pixels, (8, 8, 8))",
    ),
    "Context.create_pipe": Row(
        "context.create_pipe(flags, 4, 16)", "cl.Pipe(context, flags, 4, 16, ())"
    ),
    "Context.create_program_with_binary": Row(
        "context.create_program_with_binary([device], binaries)",
        "cl.Program(context, [device], binaries)",
    ),
    "Context.create_program_with_built_in_kernels": Row(
        "context.create_program_with_built_in_kernels([device], built_in)",
        "cl.create_program_with_built_in_kernels(context, [device], built_in)",
    ),
    "Context.create_program_with_il": Row(
        "context.create_program_with_il(spirv)", "cl.Program(context, spirv)"
    ),
    "Context.create_program_with_source": Row(_NEW_PROGRAM[0], "cl._Program(context, source)"),
    "Context.create_sampler_with_properties": Row(
        "context.create_sampler_with_properties(filter_mode=nearest)",
        "cl.Sampler(context, [filter_mode, nearest])",
    ),
    "Context.create_user_event": Row(*_NEW_EVENT),
    "Context.get_supported_image_formats": Row(
        "context.get_supported_image_formats(flags, image_2d)",
        "cl.get_supported_image_formats(context, flags, image_2d)",
    ),
    "Context.link_program": Row(
        "context.link_program([compiled])", "cl.link_program(context, [compiled])"
    ),
    "Context.set_default_device_command_queue": Row(
        *["context.set_default_device_command_queue(device, device_queue)"] * 2
    ),
    "Context.svm_alloc": Row(*_NEW_SVM),
    "Context.svm_free": Row("context.svm_free(fresh.pop())", "fresh.pop().release()", _NEW_SVM),
    "Device.create_sub_devices": Row(*_SUB_DEVICES),
    "Device.get_device_and_host_timer": Row(
        "device.get_device_and_host_timer()", "device.device_and_host_timer()"
    ),
    "Device.get_host_timer": Row("device.get_host_timer()", "device.host_timer()"),
    "Event.set_callback": Row("event.set_callback(ignore)", "event.set_callback(complete, ignore)"),
    "Event.set_user_event_status": Row(
        "fresh.pop().set_user_event_status(complete)",
        "fresh.pop().set_status(complete)",
        _NEW_EVENT,
    ),
    "Event.wait": Row("event.wait()", "event.wait()"),
    "Kernel.__init__": Row(*_NEW_KERNEL),
    "Kernel.clone": Row("kernel.clone()", "kernel.clone()"),
    # The arguments take turns, since a binding may skip a value that the kernel already has.
    "Kernel.set_arg": Row(*["spare_kernel.set_arg(0, next(buffers))"] * 2),
    "Kernel.set_args": Row(*["spare_kernel.set_args(next(buffers), next(scalars))"] * 2),
    "Kernel.set_arg_svm_pointer": Row(
        "spare_kernel.set_arg_svm_pointer(0, next(svms))", "spare_kernel.set_arg(0, next(svms))"
    ),
    "Kernel.set_arg_unchecked": Row(
        "spare_kernel.set_arg_unchecked(1, next(scalars))", "spare_kernel.set_arg(1, next(scalars))"
    ),
    "Mem.create_sub_buffer": Row(
        "buffer.create_sub_buffer(cl.BufferRegion(origin=0, size=64))",
        "buffer.get_sub_region(0, 64)",
    ),
    "Mem.close": Row("fresh.pop().close()", "fresh.pop().release()", _NEW_BUFFER),
    "Platform.devices": Row("platform.devices()", "platform.get_devices()"),
    "Platform.unload_compiler": Row(
        "platform.unload_compiler()", "cl.unload_platform_compiler(platform)"
    ),
    "Program.build": Row(*["fresh.pop().build()"] * 2, _NEW_PROGRAM),
    "Program.compile": Row(*["fresh.pop().compile()"] * 2, _NEW_PROGRAM),
    "Program.create_kernels": Row("program.create_kernels()", "program.all_kernels()"),
    "Program.set_specialization_constant": Row(
        *["specialisable.set_specialization_constant(7, pattern)"] * 2
    ),
    "Sampler.__init__": Row(*_NEW_SAMPLER),
}

# PyOpenCL releases these objects when their last reference goes.
ROWS |= {
    f"{cls}.close": Row("fresh.pop().close()", "fresh.pop()", fresh)
    for cls, fresh in {
        "CommandQueue": _NEW_QUEUE,
        "Context": _NEW_CONTEXT,
        "Device": tuple(f"{devices}[0]" for devices in _SUB_DEVICES),
        "Event": _NEW_EVENT,
        "Kernel": _NEW_KERNEL,
        "Program": _NEW_PROGRAM,
        "Sampler": _NEW_SAMPLER,
    }.items()
}
ROWS |= {
    f"{cls}.from_address": Row(
        f"cl.{cls}.from_address({name}_address)", f"cl.{theirs}.from_int_ptr({name}_address)"
    )
    for cls, theirs, name in [
        ("CommandQueue", "CommandQueue", "queue"),
        ("Context", "Context", "context"),
        ("Device", "Device", "device"),
        ("Event", "Event", "event"),
        ("Kernel", "Kernel", "kernel"),
        ("Mem", "Buffer", "buffer"),
        ("Program", "Program", "program"),
        ("Sampler", "Sampler", "sampler"),
    ]
}

_REASONS = {
    "PyOpenCL has no command buffers": "CommandBufferKHR.*",
    "PyOpenCL has no unified shared memory": """CommandQueue.enqueue_*mem*_intel
        Context.*mem_alloc*_intel Context.mem_*free_intel Kernel.set_arg_mem_pointer_intel""",
    "PyOpenCL calls only the core function, which has a row": """Context.create_program_with_il_khr
        Kernel.get_sub_group_info_khr Kernel.*_for_ndrange_khr""",
    "PyOpenCL always makes an event, and the form with an event has a row": """
        CommandQueue.submit_* CommandQueue.map_buffer CommandQueue.enqueue_barrier""",
    "PyOpenCL decodes SPIR-V as text, which fails": "Program.il Program.il_khr",
    "PyOpenCL lacks the function": """CommandQueue.enqueue_native_kernel
        CommandQueue.enqueue_wait_for_events CommandQueue.get_kernel_suggested_local_work_size
        CommandQueue.set_property Context.set_destructor_callback Kernel.arguments
        Kernel.set_exec_info Mem.set_destructor_callback Platform.get_extension_function_address
        Program.set_release_callback get_extension_function_address unload_compiler""",
}


class Query(NamedTuple):
    """One of the clGet...Info functions. Both bindings have ``method`` under the same name."""

    cls: str
    target: str
    method: str
    selectors: str
    their_selectors: str
    example: str
    prefix: str = ""
    argument: str = ""


_QUERIES = [
    Query(
        "CommandQueue", "queue", "get_info", "CommandQueueInfo", "command_queue_info", "PROPERTIES"
    ),
    Query("Context", "context", "get_info", "ContextInfo", "context_info", "NUM_DEVICES"),
    Query("Device", "device", "get_info", "DeviceInfo", "device_info", "MAX_COMPUTE_UNITS"),
    Query("Event", "event", "get_info", "EventInfo", "event_info", "COMMAND_TYPE"),
    Query(
        "Event",
        "event",
        "get_profiling_info",
        "ProfilingInfo",
        "profiling_info",
        "COMMAND_END",
        "profiling_",
    ),
    Query("Kernel", "kernel", "get_info", "KernelInfo", "kernel_info", "NUM_ARGS"),
    Query(
        "Kernel", "kernel", "get_arg_info", "KernelArgInfo", "kernel_arg_info", "NAME", "arg_", "0"
    ),
    Query(
        "Kernel",
        "kernel",
        "get_work_group_info",
        "KernelWorkGroupInfo",
        "kernel_work_group_info",
        "WORK_GROUP_SIZE",
        "",
        "device",
    ),
    Query(
        "Kernel",
        "kernel",
        "get_sub_group_info",
        "KernelSubGroupInfo",
        "kernel_sub_group_info",
        "MAX_NUM_SUB_GROUPS",
        "",
        "device",
    ),
    Query("Mem", "buffer", "get_info", "MemInfo", "mem_info", "SIZE"),
    Query("Mem", "image", "get_image_info", "ImageInfo", "image_info", "WIDTH", "image_"),
    Query("Mem", "pipe", "get_pipe_info", "PipeInfo", "pipe_info", "PACKET_SIZE", "pipe_"),
    Query("Platform", "platform", "get_info", "PlatformInfo", "platform_info", "NAME"),
    Query("Program", "program", "get_info", "ProgramInfo", "program_info", "NUM_DEVICES"),
    Query(
        "Program",
        "program",
        "get_build_info",
        "ProgramBuildInfo",
        "program_build_info",
        "STATUS",
        "build_",
        "device",
    ),
    Query("Sampler", "sampler", "get_info", "SamplerInfo", "sampler_info", "FILTER_MODE"),
]
_INPUTS = {
    "max_sub_group_size_for_ndrange": "(64,)",
    "sub_group_count_for_ndrange": "(64,)",
    "local_size_for_sub_group_count": "1",
}


def _call(target, method, *arguments):
    return f"{target}.{method}({', '.join(filter(None, arguments))})"


def _their_query(query, target, selector, given=""):
    arguments = [query.argument, str(int(selector)), given]
    if query.method == "get_work_group_info":
        arguments.reverse()
    return _call(target, query.method, *arguments)


def _query_row(query, key):
    """Returns a row or a reason if ``key`` is the query itself or one of its selectors."""
    selectors = getattr(cl, query.selectors).__members__
    if key == query.method:
        selector = selectors[query.example]
        ours = _call(query.target, key, query.argument, str(int(selector)))
        return Row(ours, _their_query(query, query.target, selector))
    name = key.removeprefix(query.prefix).upper()
    if name not in selectors:
        return None
    constants = vars(getattr(pyopencl, query.their_selectors))
    their_names = [each for each, value in constants.items() if value == selectors[name]]
    if not their_names:
        return "PyOpenCL lacks the selector"
    target = query.target
    if query.argument:
        given = _INPUTS.get(key, "")
        ours = _call(target, key, query.argument, given)
        return Row(ours, _their_query(query, target, selectors[name], given))
    holder = f"{target}.profile" if query.method == "get_profiling_info" else target
    return Row(f"{target}.{key}", f"{holder}.{their_names[0].lower()}")


def _find(name):
    if name in ROWS:
        return ROWS[name]
    for reason, globs in _REASONS.items():
        if any(fnmatch.fnmatchcase(name, glob) for glob in globs.split()):
            return reason
    cls, _, key = name.partition(".")
    found = (_query_row(query, key) for query in _QUERIES if query.cls == cls)
    return next(filter(None, found), None)


def rows_and_reasons():
    """Maps the name of every typed callable to a Row, or to the reason why it has none."""
    found = {name: _find(name) for name, _, _ in typed_callables(cl)}
    if unlisted := [name for name, entry in found.items() if entry is None]:
        raise LookupError(f"These have neither a row nor a reason: {', '.join(unlisted)}")
    if stale := ROWS.keys() - found.keys():
        raise LookupError(f"These have a row, but are not typed callables: {', '.join(stale)}")
    return found
