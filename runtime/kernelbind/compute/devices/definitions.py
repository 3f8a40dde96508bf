"""What all the kernel objects made of one kernel function have in common."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from kernelbind import runtime as rt
from kernelbind.compute.devices import geometry
from kernelbind.compute.devices.arguments import ArrayCheck
from kernelbind.compute.devices.backend import Backend, Size
from kernelbind.kernels import Module
from kernelbind.kernels.includes import may_include
from kernelbind.kernels.opencl_c import BUILT_IN

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.S)
_KERNEL = re.compile(r"\b(?:__)?kernel\b[^{;]*?\bvoid\s+(\w+)\s*\([^{;]*\{")
_VECTOR = re.compile(rf"(?:{'|'.join(name for name in BUILT_IN if name[-1].isdigit())})\b")
_MAY_HIDE_TYPES = re.compile(
    r"##|%:|\?\?|include|import|[Aa]lign|vector_|typeof|auto|decltype|asm|BitInt"
)
_LEAST_ALIGNMENT = 16


class Definition:
    def __init__(self, backend: Backend, program: Any, code: str | Module, name: str) -> None:
        self.backend, self.program, self.code, self.name = backend, program, code, name
        self.facts = backend.describe(self.create())
        self.checks = [ArrayCheck(argument) for argument in self.facts.arguments]
        self.positions = {
            key: argument.position
            for argument in self.facts.arguments[::-1]
            for key in (argument.position, argument.name or argument.position)
        }
        """By each argument's name, and by its position."""
        self.valid_local_sizes = rt.ValidationCache[Size, Size]()

    def create(self) -> Any:
        return self.backend.create_kernel(self.program, self.name)

    def check_local(self, local: Size) -> Size:
        geometry.check_local(local, self.name, self.facts, self.backend.limits)
        return self.valid_local_sizes.mark_validated(local, local)

    def suggest_local_size(self, size: Size) -> Size:
        if self.facts.required_local_size:
            return geometry.fitted(self.facts.required_local_size, size)
        suggested = all(size) and self.backend.suggest_local_size(self.create(), size)
        return suggested or geometry.largest_divisors(size, self.facts, self.backend.limits)

    @cached_property
    def required_subgroup_size(self) -> int:
        if isinstance(self.code, str):
            return self.backend.required_subgroup_size(self.create())
        return self.code.subgroup_sizes.get(self.name, 0)

    def subgroups(self, local: Size) -> tuple[int, int]:
        """Returns their size and their number. PoCL overlooks a required size when it is asked."""
        if size := self.required_subgroup_size:
            return size, -(-math.prod(local) // size)
        return self.backend.subgroups(self.create(), local)

    @cached_property
    def lending_alignment(self) -> int:
        """How host memory must be aligned for the kernel to work on it, or 0 if it can't.

        A kernel may count on a buffer's alignment, as by a cast to a pointer to a wide vector.
        So a smaller one will do only for source that is sure to name no such type.
        """
        of_buffers = self.backend.lending_alignment
        if not isinstance(self.code, str):
            return of_buffers
        text = re.sub(r"\\\r?\n", "", self.code)
        if _MAY_HIDE_TYPES.search(text):
            return of_buffers
        vectors = (BUILT_IN[name].size for name in _VECTOR.findall(text))
        return min(of_buffers, max([_LEAST_ALIGNMENT, self.backend.lending_unit, *vectors]))

    @cached_property
    def may_use_subgroups(self) -> bool:
        if not isinstance(self.code, str):
            return self.name in self.code.subgroup_users
        if may_include(self.code):
            return True
        text = _COMMENT.sub(" ", self.code)
        for name, other in list(_kernels(text)):
            if name != self.name and len(re.findall(rf"\b{name}\b", text)) == 1:
                text = text.replace(other, "")
        return "sub_group" in text


def _kernels(text: str) -> Iterator[tuple[str, str]]:
    for head in _KERNEL.finditer(text):
        depth = 1
        for brace in re.compile("[{}]").finditer(text, head.end()):
            depth += 1 if brace[0] == "{" else -1
            if not depth:
                yield head[1], text[head.start() : brace.end()]
                break
