"""Asks the compiler what a kernel's pointers point to, where the source gives that another name.

Its SPIR-V has only the type by which a pointer was first used. So the source is compiled once
more, with a kernel added that uses one of each as it was declared.
"""

from __future__ import annotations

import functools
from collections.abc import Sequence

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze import binaries, modules
from kernelbind.kernels import KernelArgument, ValueType
from kernelbind.kernels.opencl_c import base_name
from kernelbind.kernels.probing import each_that_compiles
from kernelbind.runtime.cdata import ffi

_PROBE = "kernelbind_probe"
Types = dict[str, ValueType | None]


def learn(module: ze.Module, context: ze.Context, device: ze.Device, desc: rt.Span) -> None:
    if desc.pointer.format != ze.ModuleFormat.OCLC:
        return
    kernels = binaries.kernels_in(module.get_native_binary(), True)
    names = sorted(
        {base_name(a.type_name) for each in kernels.values() for a in each if a.is_guess}
    )
    if names and _PROBE not in kernels:
        source = ffi.buffer(desc.pointer.pInputModule, desc.pointer.inputSize)[:].rstrip(b"\0")
        flags = rt.decode(ffi.string(desc.pointer.pBuildFlags)) if desc.pointer.pBuildFlags else ""
        ask = functools.partial(_ask, context, device, source, flags)
        # One that has no size, such as an opaque struct, is left out.
        found = each_that_compiles(ask, names, ze.ModuleBuildFailureError)
        kernels = {name: tuple(_told(a, found) for a in each) for name, each in kernels.items()}
    modules.DECLARED.set(module, kernels)


def _ask(
    context: ze.Context, device: ze.Device, source: bytes, flags: str, names: Sequence[str]
) -> Types:
    pointers = ", ".join(f"__global {name} *{_PROBE}_{at}" for at, name in enumerate(names))
    # A pointer to bytes also stands for one of no type, unless a byte goes through it.
    steps = "".join(
        f"++{_PROBE}_{at}; if (sizeof({name}) == 1) *(__global char *){_PROBE}_{at} = 0;\n"
        for at, name in enumerate(names)
    )
    code = source + f"\n\n__kernel void {_PROBE}({pointers}) {{ {steps}}}\n".encode()
    desc = ze.ModuleDesc(format=ze.ModuleFormat.OCLC, input_module=code, build_flags=f"{flags} -w")
    with ze.Module(context, device, desc) as probe:
        arguments = modules.kernels(probe)[_PROBE]
    return {name: each.value_type for name, each in zip(names, arguments, strict=True)}


def _told(argument: KernelArgument, found: Types) -> KernelArgument:
    value_type = found.get(base_name(argument.type_name)) if argument.is_guess else None
    return argument._replace(value_type=value_type, is_guess=False) if value_type else argument
