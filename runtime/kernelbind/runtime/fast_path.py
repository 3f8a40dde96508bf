"""Puts the generated C methods in place of their twins. It alone lets them skip a guard."""

from __future__ import annotations

import array
from collections.abc import Callable, Sequence
from typing import Any

from kernelbind import native
from kernelbind.errors import ForkError
from kernelbind.runtime import process
from kernelbind.runtime.api import Api
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.handles import Reference
from kernelbind.runtime.kernel_args import KernelArgument, is_verbatim
from kernelbind.runtime.queries import address
from kernelbind.runtime.resources import Resource, new_lock

_CODES = {"signed": b"s", "unsigned": b"u", "integer": b"i", "float": b"f"}
_POINTER_SIZE = ffi.sizeof("void *")

if native.extension:
    native.extension.attach(
        Reference, Resource, process.Process, lambda lib, name: address(getattr(lib, name))
    )


def accelerate(cls: type, api: Api[Any], key: str, name: str, parameters: str) -> None:
    """The Python method stays, as ``_twin_<key>``, for all that the C method passes on."""
    if api.is_fast:
        twin = getattr(cls, name)
        setattr(cls, f"_twin_{key}", twin)
        doc = f"{name}($self, {parameters})\n--\n\n{twin.__doc__}"
        setattr(cls, name, native.extension.method(cls, key, name, doc))


def clear(*resources: Resource) -> None:
    """Lets C skip the guards of a hot call on these, until one of them next changes.

    A hook calls this after the guards have passed, and only if they would pass again.
    """
    for resource in resources:
        # C tells what is held by resources, and not by the spans around them.
        for key, bound in resource.slots.items():
            owner = getattr(bound, "owner", None)
            resource.slots[key] = owner if isinstance(owner, Resource) else bound
        resource._cleared = not resource._offers


def learn(
    kernel: Reference,
    declared: Sequence[KernelArgument],
    position: int,
    value: object,
    token: object = None,
    latest: list[Any] | None = None,
) -> None:
    """Notes that an argument was accepted, so that C may take the next one that is like it.

    Two memories are alike if they have the same ``token``, which must stand for all that was
    checked. C also stores each value in ``latest``, if the first call gave one.
    """
    if not native.extension:
        return
    if kernel._plan is None:
        kernel._plan = native.extension.Plan(int(kernel), b"".join(map(_code, declared)), latest)
    value_type = declared[position].value_type
    if isinstance(value, Reference) and token is not None:
        value._token = token
        kernel._plan.allow(position, type(value), token)
    elif declared[position].kind == "value" and value_type and is_verbatim(value_type, value):
        kernel._plan.allow(position, type(value), None)


def _code(argument: KernelArgument) -> bytes:
    kind = argument.value_type
    if argument.kind in ("global", "constant"):
        return b"m" + bytes([_POINTER_SIZE])
    if argument.kind == "value" and kind and kind.lanes == 1 and kind.kind in _CODES:
        return _CODES[kind.kind] + bytes([kind.width])
    return b"-\0"


def bound_call(
    api: Api[Any],
    key: str,
    calls: Sequence[tuple[str, Sequence[Any]]],
    anchor: Resource,
    *held: object,
) -> Callable[[], None]:
    """Returns a function that makes ``calls``, whose arguments were checked and are pointers."""
    functions = [(name, getattr(anchor.lib, name), arguments) for name, arguments in calls]
    lock, origin = new_lock(), anchor.process

    def run(held: object = (anchor, held)) -> None:
        if not origin.is_current:
            raise ForkError(f"This call was bound in the parent process: {process.FORK_ADVICE}")
        with lock:
            for name, function, arguments in functions:
                api.check(function(*arguments) or 0, name)

    def twin() -> None:
        run()

    if not api.is_fast:
        return twin
    words = [address(word) for _, function, given in functions for word in (function, *given)]
    state = array.array("Q", words).tobytes(), lock, origin, twin
    fast: Callable[[], None] = native.extension.bound(key, state)
    return fast
