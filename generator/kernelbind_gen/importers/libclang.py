"""libclang's Python package, with what that leaves out: some functions, and the newer kinds."""

import ctypes
import functools
from typing import Any

from clang import cindex

_C_CONVENTION = 1
# The numbers of all the kinds that libclang has are below this.
_KINDS = 1000


@functools.cache
def library() -> Any:
    found, result = ctypes.CDLL(cindex.conf.get_filename()), ctypes.c_void_p
    found.clang_Cursor_Evaluate.argtypes = [cindex.Cursor]
    found.clang_Cursor_Evaluate.restype = result
    found.clang_getFunctionTypeCallingConv.argtypes = [cindex.Type]
    for name, returns in {
        "getKind": ctypes.c_int,
        "isUnsignedInt": ctypes.c_uint,
        "getAsLongLong": ctypes.c_longlong,
        "getAsDouble": ctypes.c_double,
        "getAsStr": ctypes.c_char_p,
        "dispose": None,
    }.items():
        function = getattr(found, f"clang_EvalResult_{name}")
        function.argtypes, function.restype = [result], returns
    return found


@functools.cache
def index() -> Any:
    """The package raises on a kind that it has no name for, and on bytes that aren't UTF-8."""
    for kind in (cindex.TypeKind, cindex.CursorKind):
        for number in range(_KINDS):
            try:
                kind.from_id(number)
            except (ValueError, IndexError):
                setattr(kind, f"KIND_{number}", kind(number))
    cindex.c_interop_string.value = property(_text)
    return cindex.Index.create()


def _text(string: Any) -> str | None:
    """No value comes this way, only names, tokens, comments and messages."""
    data = super(ctypes.c_char_p, string).value
    return None if data is None else str(data.decode(errors="replace"))


def has_c_convention(function: Any) -> bool:
    """Whether a function's type has the calling convention that is usual on this system."""
    return bool(library().clang_getFunctionTypeCallingConv(function) == _C_CONVENTION)
