"""Releases sub-buffers on a driver whose own threads must not be the ones to free them."""

from __future__ import annotations

from collections import deque
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.runtime.primitives import address_of, new_block
from kernelbind.runtime.resources import Resource, new_resource

_REFERENCE_COUNT = cl.raw.Lib.CL_MEM_REFERENCE_COUNT


class PartReleaser:
    """The destructor of one buffer's sub-buffers. It keeps each until no command has it.

    Those that are left go with the buffer, which can get no further command by then.
    """

    def __init__(self, lib: Any) -> None:
        self._ask = rt.c_function(cl.Mem, lib, "clGetMemObjectInfo")
        self._release = rt.api_of(cl.Mem).destructor(lib, "clReleaseMemObject")
        self._c_type = cl.raw.ffi.typeof("cl_mem")
        self._kept: deque[Resource] = deque()

    def __call__(self, pointer: Any) -> None:
        part = new_resource(address_of(pointer), self._c_type, None, [])
        part.destroy = self._release
        # Each call adds one at most and looks at two others, so none stays for long.
        for _ in range(min(len(self._kept), 2)):
            try:
                self._keep_if_used(self._kept.popleft())
            except IndexError:
                # Another thread has taken the last.
                break
        self._keep_if_used(part)

    def _keep_if_used(self, part: Resource) -> None:
        count = new_block(8)
        self._ask.call(part.address, _REFERENCE_COUNT, 4, count.address, 0)
        if count.word() > 1:
            self._kept.append(part)
