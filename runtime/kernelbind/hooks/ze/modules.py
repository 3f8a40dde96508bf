"""Reads a module's SPIR-V before the driver does, and looks after logs and links."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import Error
from kernelbind.hooks.ze import binaries
from kernelbind.kernels import Module, pack_value, read_module


def describe(context: ze.Context, desc: Any) -> rt.Span:
    """The span's owner ends with the modules that were read."""
    if isinstance(desc, ze.ModuleDesc):
        desc = _completed(desc)
    span = rt.struct_pointer(desc, ze.ModuleDesc, "desc", rt.resource(context).lib)
    found = []
    for name, code, constants in _inputs(desc) if desc.format == ze.ModuleFormat.IL_SPIRV else ():
        found.append(read_module(rt.contents(rt.readable(code, name)), name))
        _check_constants(found[-1], constants)
    return span.with_owner([span.owner, found])


def _completed(desc: ze.ModuleDesc) -> ze.ModuleDesc:
    """Source needs a terminator. And several inputs replace the one, which still can't be empty."""
    desc = copy.copy(desc)
    _, desc.input_module, _ = next(_inputs(desc), ("", desc.input_module, None))
    if desc.format == ze.ModuleFormat.OCLC:
        source = rt.contents(rt.readable(desc.input_module, "desc.input_module"))
        desc.input_module = source.removesuffix(b"\0") + b"\0"
    return desc


def _inputs(desc: ze.ModuleDesc) -> Iterator[tuple[str, Any, ze.ModuleConstants | None]]:
    programs = [item for item in desc.next if isinstance(item, ze.ModuleProgramExpDesc)]
    if not programs:
        yield "desc.input_module", desc.input_module, desc.constants
    for program in programs:
        for index, code in enumerate(program.input_modules):
            constants = program.constants[index] if program.constants else None
            yield f"input_modules[{index}]", code, constants


def _check_constants(module: Module, constants: ze.ModuleConstants | None) -> None:
    """The driver gets no sizes, and reads as many bytes as the module declares."""
    pairs = zip(constants.constant_ids, constants.constant_values, strict=True) if constants else ()
    for number, value in pairs:
        if number not in module.constants:
            raise ValueError(
                f"constant_ids has {number}, but the module's are {[*module.constants]}"
            )
        pack_value(module.constants[number], value, f"the value of constant {number}")


class _Build(NamedTuple):
    spirv: Sequence[Module] = ()
    log: str = ""
    is_from_source: bool = False


_BUILD = rt.Fact[_Build]()
DECLARED = rt.Fact[binaries.Kernels]()
"""For a module from source, or from a cache of one: what that source declared."""


def note_created(module: ze.Module, desc: rt.Span, log: ze.ModuleBuildLog | None) -> None:
    assert isinstance(desc.owner, list)
    is_from_source = desc.pointer.format == ze.ModuleFormat.OCLC
    _BUILD.set(module, _Build(desc.owner[-1], _text(log), is_from_source))


@rt.remembered
def kernels(module: ze.Module) -> binaries.Kernels:
    if (declared := DECLARED.get(module)) is not None:
        return declared
    build = _BUILD.get(module) or _Build()
    if parts := build.spirv:
        return {name: found for part in parts for name, found in part.kernels.items()}
    return binaries.kernels_in(module.get_native_binary(), build.is_from_source)


def build_log(module: ze.Module) -> str:
    return (_BUILD.get(module) or _Build()).log


def failure_log(pointer: Any, origin: ze.Context | list[ze.Module]) -> str:
    """A call that fails still returns a log, which must be destroyed."""
    if not pointer:
        return ""
    parent = rt.resource(origin[0] if isinstance(origin, list) else origin)
    return _text(rt.own(ze.ModuleBuildLog, pointer, parent.lib, parent))


def _text(log: ze.ModuleBuildLog | None) -> str:
    try:
        return log.get_string().strip() if log else ""
    except Error:
        # Whether the module was built matters more than this.
        return ""


def note_linked(modules: Iterable[ze.Module]) -> None:
    """Linked modules call into each other, so none is destroyed before all can be."""
    group = rt.Resource(None, None, None)
    members = {rt.resource(module) for module in modules}
    for resource in members:
        deferred = rt.Resource(resource.pointer, resource.lib, None, resource.parents)
        group.keep(deferred, list(resource.kept.values()))
        resource.keep(group)
        deferred.destroy = resource.disown()
