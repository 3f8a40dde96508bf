"""Runs the probe that measures a program's typedefs and structs."""

from __future__ import annotations

import functools
from collections.abc import Sequence

from kernelbind import cl
from kernelbind.hooks.cl import programs, rebuilds
from kernelbind.kernels.arguments import Meaning
from kernelbind.kernels.type_tables import Measure


def measurer(program: cl.Program, index: int) -> Measure:
    """For the unit at ``index``. It does not hold the program, which holds it."""
    device = programs.built_for(program)[0]
    return functools.partial(_measure, program.context, device, programs.units(program), index)


def _measure(
    context: cl.Context,
    device: cl.Device,
    units: Sequence[programs.Unit],
    index: int,
    names: Sequence[str],
) -> dict[str, Meaning]:
    # Most programs never need these modules.
    from kernelbind.kernels.type_probe import KERNEL, WORD, LinkedProbe, Probe

    own = units[index]
    assert own.snapshot

    def run(code: str, count: int) -> bytes:
        extended = [
            own._replace(code=code) if unit is own else rebuilds.as_built(unit, device)
            for unit in units
        ]
        kernel = cl.Kernel(rebuilds.built(context, device, extended), KERNEL)
        queue, table = cl.CommandQueue(context, device), bytearray(WORD.size * count)
        buffer = context.create_buffer(cl.MemFlags.COPY_HOST_PTR, host_ptr=table)
        kernel.set_arg_unchecked(0, WORD.pack(int(buffer)))
        queue.enqueue_nd_range_kernel(kernel, (count,), (1,))
        queue.enqueue_read_buffer(buffer, table)
        return bytes(table)

    usual = programs.usual_macros(device, own.options)
    return (LinkedProbe if units[1:] else Probe)(own.snapshot, usual, run).measure(names)
