"""Keeps C from calling into a Python that has shut down.

Intel's OpenCL runtime destroys what is left as the process ends, and calls the destructor
callbacks then. No Python code can decline that call. So C is given a closure of libffi, the library
under cffi, and at exit that closure is pointed to a function of the C library that does nothing.
"""

import atexit
import functools
import sys
from collections.abc import Callable
from typing import Any

import _cffi_backend

from kernelbind.runtime.cdata import NULL, ffi

# Both are more than libffi's structs take on any machine.
_CLOSURE_BYTES = _CIF_BYTES = 256
_gates: list[tuple[Any, ...]] = []


@functools.cache
def _libffi(name: str, c_type: str) -> Any:
    library: Any = _cffi_backend.load_library(_cffi_backend.__file__)
    return library.load_function(ffi.typeof(c_type), name)


def gated_callback(c_type: Any, enter: Callable[..., None]) -> Any:
    """For a callback without a result. Only Linux has such a driver, and so the gate."""
    if sys.platform != "linux" or not all(map(_is_word, c_type.args)):
        return ffi.callback(c_type, enter)
    pointers = [_cffi_backend.new_pointer_type(each) for each in c_type.args]

    def unpack(cif: Any, result: Any, values: Any, user_data: Any) -> None:
        enter(*(ffi.cast(each, values[index])[0] for index, each in enumerate(pointers)))

    # The driver may use this memory after the interpreter has freed its own.
    allocate = _libffi("calloc", "void *(*)(size_t, size_t)")
    cif, types = allocate(1, _CIF_BYTES), ffi.cast("void **", allocate(len(pointers) + 1, 8))
    types[0 : len(pointers)] = [_libffi("ffi_type_pointer", "void *")] * len(pointers)
    prepare = _libffi("ffi_prep_cif", "int (*)(void *, int, unsigned, void *, void *)")
    prepare(cif, c_type.abi, len(pointers), _libffi("ffi_type_void", "void *"), types)
    code = ffi.new("void **")
    closure = _libffi("ffi_closure_alloc", "void *(*)(size_t, void **)")(_CLOSURE_BYTES, code)
    target = ffi.callback("void (*)(void *, void *, void **, void *)", unpack)
    _aim(closure, cif, code[0], target)
    _gates.append((closure, cif, code[0], target))
    return ffi.cast(c_type, code[0])


def _is_word(c_type: Any) -> bool:
    """Integers and pointers travel alike, so the closure declares each as a pointer."""
    return c_type.kind != "struct" and c_type.cname not in ("float", "double", "long double")


def _aim(closure: Any, cif: Any, code: Any, target: Any) -> None:
    prepare = _libffi("ffi_prep_closure_loc", "int (*)(void *, void *, void *, void *, void *)")
    if not closure or prepare(closure, cif, ffi.cast("void *", target), NULL, code):
        raise MemoryError("libffi could not make a callback")


@atexit.register
def _shut() -> None:
    """Registered before any API's own exit function, so it runs after them."""
    for closure, cif, code, _ in _gates:
        _aim(closure, cif, code, _libffi("getpid", "void *"))
