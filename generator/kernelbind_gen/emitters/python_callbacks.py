"""The Python that lets C call a program's function."""

from typing import assert_never

from kernelbind_gen.emitters import python_types as py
from kernelbind_gen.plans import roles
from kernelbind_gen.plans.types import Type


def annotation(signature: roles.Signature) -> str:
    shown = (_decoded(each, each.type)[1] for each in signature.arguments if each.type)
    result = py.accepts(signature.result) if signature.result else "object"
    return f"Callable[[{', '.join(shown)}], {result}]"


def wrapped(signature: roles.Signature, given: str, label: str, *options: str) -> str:
    """Returns the expression for the runtime's ``Callback``."""
    names = ", ".join(f"c_{each.name}" for each in signature.arguments)
    values = " ".join(f"{_decoded(a, a.type)[0]}," for a in signature.arguments if a.type)
    arguments = [given, label, f'ffi.typeof("{signature.c_type}")', f"lambda {names}: ({values})"]
    arguments += [str(signature.user_data_index), *options]
    if signature.result:
        arguments += [f"result={py.checker(signature.result)}", f"on_error={signature.on_error}"]
    return f"rt.Callback({', '.join(arguments)})"


def _decoded(argument: roles.Argument, value: Type) -> tuple[str, str]:
    """Returns a copy of what C passes, which may outlive the callback, and its annotation."""
    c = f"c_{argument.name}"
    length = f"c_{argument.length}" if isinstance(argument.length, str) else argument.length
    pointer, gives = py.cast(argument.cast, c), py.gives(value) + " | None" * argument.is_optional
    match argument.shape:
        case "value":
            return py.decode(value, c), gives
        case "pointee":
            null = f" if {c} else None" * argument.is_optional
            return py.decode(value, f"{pointer}[0]") + null, gives
        case "bytes":
            return f'ffi.buffer({c}, {length})[:] if {c} else b""', gives
        case "items":
            item = (
                py.decode(value, "item") + " if item != ffi.NULL else None" * argument.is_optional
            )
            return f"[{item} for item in rt.at({pointer}, {length})]", f"list[{gives}]"
    assert_never(argument.shape)
