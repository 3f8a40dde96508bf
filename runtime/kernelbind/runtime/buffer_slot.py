"""Makes ``__buffer__`` work on Python 3.11, where only C types have the buffer protocol.

An object gets a subclass with the C slot while it can be viewed. A ctypes callback can't raise,
so one that can't be viewed goes back to its plain class, and ``memoryview`` says so.
"""

import ctypes
import functools
from typing import Any

_BF_GETBUFFER, _BF_RELEASEBUFFER = 1, 2
_TPFLAGS_BASETYPE = 1 << 10
_GetBuffer = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.c_void_p, ctypes.c_int)
_ReleaseBuffer = ctypes.PYFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)


class _Slot(ctypes.Structure):
    _fields_ = (("slot", ctypes.c_int), ("function", ctypes.c_void_p))


class _Spec(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("basicsize", ctypes.c_int),
        ("itemsize", ctypes.c_int),
        ("flags", ctypes.c_uint),
        ("slots", ctypes.POINTER(_Slot)),
    )


_get_buffer = _GetBuffer(("PyObject_GetBuffer", ctypes.pythonapi))
_type_from_spec = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.POINTER(_Spec))(
    ("PyType_FromSpec", ctypes.pythonapi)
)


def _forward(exporter: Any, view: int, flags: int) -> int:
    try:
        return int(_get_buffer(exporter.__buffer__(flags), view, flags))
    except BaseException:
        # Python reports the failure, though as a SystemError without the cause.
        return -1


def _never_called(exporter: int, view: int) -> None:
    """Without this slot NumPy would drop the view, and trust the closable object instead."""


_functions = _GetBuffer(_forward), _ReleaseBuffer(_never_called)
_slots = (_Slot * 3)(
    _Slot(_BF_GETBUFFER, ctypes.cast(_functions[0], ctypes.c_void_p)),
    _Slot(_BF_RELEASEBUFFER, ctypes.cast(_functions[1], ctypes.c_void_p)),
)
_spec = _Spec(b"kernelbind.runtime.Exporter", 0, 0, _TPFLAGS_BASETYPE, _slots)
_Exporter: type = _type_from_spec(_spec)


@functools.cache
def _exporting(cls: type) -> type:
    return type(cls.__name__, (cls, _Exporter), {"__slots__": (), "__module__": cls.__module__})


def set_exported(instance: object, exported: bool) -> None:
    cls = type(instance)
    plain = cls.__bases__[0] if issubclass(cls, _Exporter) else cls
    instance.__class__ = _exporting(plain) if exported else plain
