"""Build options and logs, and remembering what a program was made from."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import Error, NotAvailableError
from kernelbind.hooks.cl import platforms, quirks
from kernelbind.kernels import Module, pack_value, read_module

ARGUMENT_INFO = "-cl-kernel-arg-info"
NO_PARAMETERS = re.compile(r"(kernel\b[^;{}]*?\bvoid\s+\w+\s*\()\s*(?:void\s*)?(?=\))")


class Unit(NamedTuple):
    """One translation unit, with all that it takes to compile it again."""

    code: str | bytes
    module: Module | None = None
    options: str = ""
    headers: tuple[tuple[str, str], ...] = ()


_UNITS, _IS_LINKED = rt.Fact[tuple[Unit, ...]](), rt.Fact[bool]()
IS_PROBE = rt.Fact[bool]()
"""Marks a program that was built only to ask the compiler something."""


def units(program: cl.Program) -> tuple[Unit, ...]:
    """It is empty for a program from a binary, or from another library."""
    return _UNITS.get(program) or ()


def note_source(program: cl.Program, strings: Iterable[rt.Span]) -> None:
    _UNITS.set(program, (Unit(b"".join(map(rt.contents, strings)).decode("utf-8-sig")),))


def note_origin(program: cl.Program, source: str, options: str) -> None:
    """For one from a binary, whose source is known."""
    _UNITS.set(program, (Unit(source.removeprefix("\ufeff"), None, options),))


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
    _UNITS.set(program, (il.owner,))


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
    headers: Sequence[cl.Program] = (),
    names: Sequence[rt.Span] = (),
) -> None:
    included = tuple(
        (rt.contents(name).decode(), header.source)
        for name, header in zip(names, headers, strict=True)
    )
    used = rt.contents(options).decode()
    if not _IS_LINKED.get(program):
        _UNITS.set(
            program, tuple(u._replace(options=used, headers=included) for u in units(program))
        )


def note_link(program: cl.Program, inputs: Iterable[cl.Program]) -> None:
    _IS_LINKED.set(program, True)
    IS_PROBE.set(program, any(map(IS_PROBE.get, inputs)))
    _UNITS.set(program, sum(map(units, inputs), ()))


def check_devices(owner: cl.Program | cl.Context, devices: Iterable[cl.Device]) -> None:
    if not set(devices) <= set(owner.devices):
        raise ValueError(f"device_list holds a device that is not this {type(owner).__name__}'s")


def check_inputs(owner: rt.Handle, programs: Iterable[cl.Program]) -> None:
    for program in programs:
        platforms.require_same_context(owner, program, "an input program")


def check_headers(program: cl.Program, headers: Sequence[cl.Program]) -> None:
    check_inputs(program, headers)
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


def binaries(program: cl.Program) -> list[bytes]:
    """This query takes pointers to memory of the right sizes, and fills that."""
    resource, ffi = rt.resource(program), cl.raw.ffi
    with resource.lock:
        memory = [ffi.new("unsigned char[]", size) for size in program.binary_sizes]
        targets = ffi.new("unsigned char *[]", [part or ffi.NULL for part in memory])
        status = resource.lib.clGetProgramInfo(
            resource.pointer, cl.ProgramInfo.BINARIES, ffi.sizeof(targets), targets, ffi.NULL
        )
    rt.check(program, status, "clGetProgramInfo")
    return [bytes(ffi.buffer(part)) for part in memory]


def refuse_binaries(selector: int) -> None:
    if selector == cl.ProgramInfo.BINARIES:
        raise ValueError("param_name: BINARIES can't be read as bytes; use Program.binaries")


def constant_value(program: cl.Program, spec_id: int, value: Any) -> rt.Span:
    declared = {
        key: kind for u in units(program) if u.module for key, kind in u.module.constants.items()
    }
    if spec_id not in declared:
        raise ValueError(f"spec_id is {spec_id}, but the program's are {sorted(declared)}")
    return rt.readable(pack_value(declared[spec_id], value, "spec_value"), "spec_value")
