"""Build options and logs, and remembering what a program was made from."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import Error, NotAvailableError
from kernelbind.hooks.cl import quirks, versions
from kernelbind.kernels import Module, conditions, pack_value, read_module
from kernelbind.kernels.snapshots import Snapshot, take_snapshot

_H = TypeVar("_H", bound=rt.Handle)
_T = TypeVar("_T")

ARGUMENT_INFO = "-cl-kernel-arg-info"
NO_PARAMETERS = re.compile(r"(kernel\b[^;{}]*?\bvoid\s+\w+\s*\()\s*(?:void\s*)?(?=\))")


class Unit(NamedTuple):
    """One translation unit, with all that it takes to compile it again."""

    code: str | bytes | cl.Program
    """Source, SPIR-V, or an input of a link whose code is not known."""
    module: Module | None = None
    options: str = ""
    headers: tuple[tuple[str, str], ...] = ()
    constants: tuple[tuple[int, bytes], ...] = ()
    snapshot: Snapshot | None = None
    """For source: the files that it included, which may change or be gone later."""


class _Build(NamedTuple):
    units: tuple[Unit, ...] = ()
    devices: tuple[cl.Device, ...] = ()
    """Those that the build named, if it named any."""


_BUILD, _EARLIER_BUILD = rt.Fact[_Build](), rt.Fact[_Build]()
_ANSWERS = rt.Fact[dict[object, Any] | None]()
_CONSTANTS = rt.Fact[dict[int, bytes]]()
LINK_OPTIONS = rt.Fact[str]()
"""Only a program that came from a link has them."""
IS_PROBE = rt.Fact[bool]()
"""Marks a program that was built only to ask the compiler something."""


def units(program: cl.Program) -> tuple[Unit, ...]:
    """It is empty for a program from a binary, or from another library."""
    return _build(program).units


def built_for(program: cl.Program) -> Sequence[cl.Device]:
    """It goes by the call, since PoCL gives all of a program's devices one build status."""
    return _build(program).devices or program.devices


def _build(program: cl.Program) -> _Build:
    return _BUILD.get(program) or _Build()


def note_source(program: cl.Program, strings: Iterable[rt.Span]) -> None:
    source = b"".join(map(rt.contents, strings)).decode("utf-8-sig")
    _BUILD.set(program, _Build((Unit(source),)))


def note_origin(program: cl.Program, source: str, options: str) -> None:
    """For one from a binary, whose source is known."""
    unit = Unit(source.removeprefix("\ufeff"), None, options)
    _BUILD.set(program, _Build((_with_snapshot(program, unit),)))


def _with_snapshot(program: cl.Program, unit: Unit) -> Unit:
    if not isinstance(unit.code, str) or IS_PROBE.get(program):
        return unit
    snapshot = take_snapshot(
        unit.code,
        unit.options,
        lambda: usual_macros(program.devices[0], unit.options),
        unit.headers,
    )
    return unit._replace(snapshot=snapshot)


def usual_macros(device: cl.Device, options: str) -> dict[str, int]:
    version = versions.parse(device.version)
    features = device.extensions.split() + ["__IMAGE_SUPPORT__"] * device.image_support
    return conditions.usual_macros(options, 100 * version.major + 10 * version.minor, features)


def require_spirv(context: cl.Context) -> None:
    for device in context.devices:
        if "SPIR-V" not in device.il_version:
            raise NotAvailableError(f"{device.name} does not take SPIR-V")


def spirv(il: Any) -> rt.Span:
    """Reads the module first: Intel's runtime ends the process if it is cut short."""
    binary = rt.contents(rt.readable(il, "il"))
    return rt.readable(binary, "il").with_owner(Unit(binary, read_module(binary, "il")))


def note_spirv(program: cl.Program, il: rt.Span) -> None:
    assert isinstance(il.owner, Unit)
    _BUILD.set(program, _Build((il.owner,)))


def refuses_argument_info(program: cl.Program) -> bool:
    sources = (unit.code for unit in units(program) if isinstance(unit.code, str))
    is_bare = any(map(NO_PARAMETERS.search, sources))
    return is_bare and quirks.of_context(program.context).argument_info_needs_parameters


def options_with_argument_info(program: cl.Program | None, options: Any) -> rt.Span:
    """Without it no argument could be checked, and PoCL would take a number for a pointer."""
    rt.text(options, "options")
    if ARGUMENT_INFO not in options.split() and not (program and refuses_argument_info(program)):
        options = f"{options} {ARGUMENT_INFO}".strip()
    return rt.terminated(options, "options")


def link_options(context: cl.Context, options: Any) -> rt.Span:
    if quirks.of_context(context).link_drops_argument_info:
        return options_with_argument_info(None, options)
    return rt.terminated(options, "options")


def check_built_in(devices: Iterable[cl.Device], kernel_names: str) -> None:
    """Intel's runtime accepts any name, and crashes when the program is released."""
    known = {name for device in devices for name in device.built_in_kernels.split(";") if name}
    for name in kernel_names.split(";"):
        if name not in known:
            raise NotAvailableError(f"No built-in kernel is called {name!r}, only {sorted(known)}")


def note_build(
    program: cl.Program,
    options: rt.Span,
    devices: Iterable[cl.Device],
    headers: Sequence[cl.Program] = (),
    names: Sequence[rt.Span] = (),
) -> None:
    """It comes before the build, whose callback may already ask about the program."""
    _EARLIER_BUILD.set(program, _build(program))
    _ANSWERS.set(program, None)
    if LINK_OPTIONS.get(program) is not None:
        return
    included = tuple(
        (rt.contents(name).decode(), header.source)
        for name, header in zip(names, headers, strict=True)
    )
    used, constants = rt.contents(options).decode(), (_CONSTANTS.get(program) or {}).items()
    updated = (
        unit._replace(options=used, headers=included, constants=tuple(constants))
        for unit in units(program)
    )
    kept = tuple(_with_snapshot(program, unit) for unit in updated)
    _BUILD.set(program, _Build(kept, tuple(map(_own_handle, devices))))


def note_done(program: cl.Program, callback: object) -> None:
    """A build that has a callback may still be running, and its answers may change."""
    _ANSWERS.set(program, {} if callback is None else None)


def once_per_build(program: cl.Program, ask: Callable[[cl.Program], _T]) -> _T:
    if (answers := _ANSWERS.get(program)) is None:
        return ask(program)
    answer: _T = answers[ask] if ask in answers else answers.setdefault(ask, ask(program))
    return answer


def undo_build(program: cl.Program) -> None:
    """A build that the driver refuses leaves the last one in force."""
    _BUILD.set(program, _EARLIER_BUILD.get(program) or _Build())


def note_link(
    program: cl.Program,
    options: rt.Span,
    devices: Iterable[cl.Device],
    inputs: Sequence[cl.Program],
) -> None:
    LINK_OPTIONS.set(program, rt.contents(options).decode())
    IS_PROBE.set(program, any(map(IS_PROBE.get, inputs)))
    # Without a list, a link is for the devices that its inputs were compiled for.
    named = tuple(map(_own_handle, devices)) or max((_build(i).devices for i in inputs), key=len)
    _BUILD.set(program, _Build(sum(map(_linked_units, inputs), ()), named))


def _linked_units(program: cl.Program) -> tuple[Unit, ...]:
    return units(program) or (Unit(_own_handle(program)),)


def _own_handle(handle: _H) -> _H:
    """The caller may close the handle that it gave."""
    return rt.handle_of(type(handle), rt.resource(handle))


def listed_as(device: cl.Device) -> cl.Device:
    """The device that stands for this one in the list of a context or a program."""
    while quirks.of_device(device).reports_root_devices and (parent := device.parent_device):
        device = parent
    return device


def check_devices(owner: cl.Program | cl.Context, devices: Iterable[cl.Device]) -> None:
    if not set(map(listed_as, devices)) <= set(map(listed_as, owner.devices)):
        raise ValueError(f"device_list holds a device that is not this {type(owner).__name__}'s")


def check_headers(program: cl.Program, headers: Sequence[cl.Program]) -> None:
    if any(not header.source and not units(header) for header in headers):
        raise ValueError("input_headers must be programs that were made from source")


def build_log(program: cl.Program) -> str:
    try:
        logs = {device.name: program.build_log(device).strip() for device in program.devices}
    except Error:
        # The failure that is being reported matters more than this one.
        return ""
    return "\n".join(f"On {name}:\n{log}" for name, log in logs.items() if log)


def link_log(pointer: Any, context: cl.Context) -> str:
    """A link that fails may still return a program, just to hold the log."""
    if not pointer:
        return ""
    with rt.own(cl.Program, pointer, rt.resource(context).lib) as failed:
        return build_log(failed)


def binary_sizes(program: cl.Program) -> list[int]:
    sizes = cl.raw.ffi.new("size_t[]", program.num_devices)
    _query(program, cl.ProgramInfo.BINARY_SIZES, sizes)
    return list(sizes)


def binaries(program: cl.Program) -> list[bytes]:
    """This query takes pointers to memory of the right sizes, and fills that."""
    ffi = cl.raw.ffi
    with rt.resource(program).lock:
        memory = [ffi.new("unsigned char[]", size) for size in binary_sizes(program)]
        targets = ffi.new("unsigned char *[]", [part or ffi.NULL for part in memory])
        _query(program, cl.ProgramInfo.BINARIES, targets)
    return [bytes(ffi.buffer(part)) for part in memory]


def _query(program: cl.Program, selector: int, answer: Any) -> None:
    resource, ffi = rt.resource(program), cl.raw.ffi
    status = resource.lib.clGetProgramInfo(
        resource.pointer, selector, ffi.sizeof(answer), answer, ffi.NULL
    )
    rt.check(program, status, "clGetProgramInfo")


def constant_value(program: cl.Program, spec_id: int, value: Any) -> rt.Span:
    declared = {
        key: kind for u in units(program) if u.module for key, kind in u.module.constants.items()
    }
    if spec_id not in declared:
        raise ValueError(f"spec_id is {spec_id}, but the program's are {sorted(declared)}")
    return rt.readable(pack_value(declared[spec_id], value, "spec_value"), "spec_value")


def note_constant(program: cl.Program, spec_id: int, value: rt.Span) -> None:
    _CONSTANTS.setdefault(program, {})[spec_id] = rt.contents(value)
