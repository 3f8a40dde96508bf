"""Puts the generated C methods in place of their twins. It alone lets them skip a guard."""

from __future__ import annotations

import array
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from kernelbind import native
from kernelbind.errors import ForkError
from kernelbind.runtime import process
from kernelbind.runtime.api import Api
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.handles import Handle, Reference
from kernelbind.runtime.hooking import handle_of
from kernelbind.runtime.memory import Allocation
from kernelbind.runtime.queries import address
from kernelbind.runtime.resources import Resource, new_lock

_F = TypeVar("_F", bound=Callable[..., Any])
_H = TypeVar("_H", bound=Handle)
_CODES = {"signed": b"s", "unsigned": b"u", "integer": b"i", "float": b"f"}
_POINTER_SIZE = ffi.sizeof("void *")

if native.extension:
    native.extension.attach(
        Reference,
        Resource,
        process.Process,
        Allocation,
        lambda lib, name: address(getattr(lib, name)),
        threading.main_thread().ident,
    )


def accelerate(cls: type, api: Api[Any], key: str, name: str, parameters: str) -> None:
    """The Python method stays, as ``_twin_<key>``, for all that the C method passes on."""
    if api.is_fast:
        twin = getattr(cls, name)
        setattr(cls, f"_twin_{key}", twin)
        doc = f"{name}({', '.join(filter(None, ['$self', parameters]))})\n--\n\n{twin.__doc__}"
        setattr(cls, name, native.extension.method(cls, key, name, doc))


def accelerated(twin: _F, api: Api[Any], key: str, parameters: str) -> _F:
    """The same for a function. Its twin stays as its ``__self__``."""
    if not api.is_fast:
        return twin
    # C raises a failure through it, as it does through a handle.
    vars(twin)["_api"] = api
    doc = f"{twin.__name__}({parameters})\n--\n\n{twin.__doc__}"
    fast: _F = native.extension.method(twin, key, twin.__name__, doc)
    return fast


def accelerate_handle(cls: type[Handle], api: Api[Any]) -> None:
    """Has C close it, and answer its selectors."""
    if api.is_fast:
        accelerate(cls, api, "close", "close", "")
        for name, getter in native.extension.getters(cls, f"{cls._c_type}.").items():
            setattr(cls, name, getter)


def share(api: str, **things: object) -> None:
    """Shows objects and functions to the C twins of an API's hooks."""
    if native.extension:
        native.extension.shared |= {f"{api}.{name}": thing for name, thing in things.items()}


def vouch(reference: Reference, token: object, nbytes: int | None = None) -> None:
    """Lets C take memory like others of this ``token``, and hold ranges against ``nbytes``."""
    reference._token = token
    if nbytes is not None:
        reference._nbytes = nbytes


def same_handle(handle: _H) -> _H:
    """Returns another handle of the same object, for which the same is vouched."""
    held = handle._resource
    twin = handle_of(type(handle), held if held and held.process.is_current else handle._use())
    vouch(twin, handle._token, getattr(handle, "_nbytes", None))
    return twin


def unbind(kernel: Resource) -> None:
    """Lets go of its arguments, which will all be set again. That takes no clearance away."""
    kernel.slots.update(dict.fromkeys(kernel.slots))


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
    elif (
        declared[position].kind == "value"
        and value_type
        and __import__("kernelbind.kernels.arguments").kernels.arguments.is_verbatim(
            value_type, value
        )
    ):
        kernel._plan.allow(position, type(value), None)
    elif declared[position].kind == "value" and value_type and _is_numpy_number(value_type, value):
        kernel._plan.allow(position, type(value), True)


def _is_numpy_number(declared: ValueType, value: Any) -> bool:
    """Whether it is a NumPy scalar that counts as the Python number of the same kind."""
    dtype, kinds = getattr(value, "dtype", None), "f" if declared.kind == "float" else "iu"
    return (
        dtype is not None
        and type(value) is dtype.type
        and dtype.kind in kinds
        and dtype.itemsize <= 8
    )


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
