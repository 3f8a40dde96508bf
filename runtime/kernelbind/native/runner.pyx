# cython: wraparound=False
"""The plan runner. It executes the plans of any generated package, and knows no API.

A plan is a tuple of steps on named variables, in the order of its Python wrapper's statements. A
step handles the plainest values itself. It gives any other to the function of the runtime that the
wrapper calls, so both raise the same exceptions.
"""

cimport cython
from cpython.dict cimport PyDict_Next
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.object cimport PyObject, PyObject_TypeCheck, PyTypeObject, Py_TPFLAGS_HEAPTYPE, Py_TYPE
from cpython.pycapsule cimport PyCapsule_GetPointer
from cpython.ref cimport Py_INCREF, Py_XDECREF
from cpython.sequence cimport PySequence_Check, PySequence_Fast_GET_ITEM
from cpython.tuple cimport PyTuple_GET_ITEM, PyTuple_GET_SIZE, PyTuple_New, PyTuple_SET_ITEM
from cpython.type cimport PyType_IsSubtype
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memchr, memcpy, memset, strlen

from kernelbind.runtime.buffers cimport readable, terminated, writable
from kernelbind.runtime.handles cimport HandleType, require_state, use
from kernelbind.runtime.memory cimport device_span
from kernelbind.runtime.primitives cimport Block, Function, Lock, instance_of, new_block
from kernelbind.runtime.process cimport Process, current
from kernelbind.runtime.references cimport Reference
from kernelbind.runtime.resources cimport Resource, flattened
from kernelbind.runtime.spans cimport Span, span_in
from kernelbind.runtime.tracker cimport Submission, Tracker
from kernelbind.runtime.waits cimport first_slice

import _cffi_backend
import sys
from types import MethodType

from kernelbind import runtime as rt
from kernelbind.errors import CallError
from kernelbind.runtime import outputs, structs, waits
from kernelbind.runtime.cdata import ffi

cdef extern from "Python.h":
    object PyObject_Vectorcall(object, PyObject **, size_t, PyObject *)
    Py_ssize_t PyVectorcall_NARGS(size_t)
    Py_ssize_t Py_REFCNT(object)
    bint is_compact "__Pyx_PyLong_IsCompact"(object)
    Py_ssize_t compact_value "__Pyx_PyLong_CompactValue"(object)
    PyObject *_PyType_Lookup(PyTypeObject *, object)

include "runner/frames.pxi"
include "runner/codecs.pxi"
include "runner/structs.pxi"
include "runner/inputs.pxi"
include "runner/calls.pxi"
include "runner/outputs.pxi"
include "runner/methods.pxi"
