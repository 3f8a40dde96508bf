"""A cffi instance that knows only C's own types, and so needs no C parser."""

from typing import Any

import _cffi_backend

ffi: Any = _cffi_backend.FFI()
NULL: Any = ffi.NULL
