"""The functions that loomc's headers define themselves, for the raw layer."""

from typing import Any

from kernelbind import runtime as rt
from kernelbind.loomc.raw import Lib, ffi

_INVALID_FUNCTION = 2**64 - 1


def _struct(c_type: str, *members: Any) -> Any:
    return ffi.new(f"{c_type} *", members)[0]


def ok_status() -> Any:
    return status_from_code(Lib.LOOMC_STATUS_OK)


def status_from_code(code: int) -> Any:
    return ffi.cast("loomc_status_t", code & Lib.LOOMC_STATUS_CODE_MASK)


def status_code(status: Any) -> int:
    return rt.address(status) & Lib.LOOMC_STATUS_CODE_MASK


def status_is_ok(status: Any) -> bool:
    return not status


def make_string_view(data: Any, size: int) -> Any:
    """As in C, the view borrows ``data``, which must be a cffi pointer or array."""
    return _struct("loomc_string_view_t", data, size)


def make_cstring_view(data: Any) -> Any:
    return make_string_view(data, len(ffi.string(data)) if data else 0)


def string_view_empty() -> Any:
    return make_string_view(ffi.NULL, 0)


def string_view_is_empty(view: Any) -> bool:
    return not (view.data and view.size)


def string_view_equal(first: Any, second: Any) -> bool:
    return rt.viewed(first, "data", "size") == rt.viewed(second, "data", "size")


def make_byte_span(data: Any, length: int) -> Any:
    return _struct("loomc_byte_span_t", ffi.cast("uint8_t *", data), length)


def byte_span_empty() -> Any:
    return make_byte_span(ffi.NULL, 0)


def byte_span_is_empty(span: Any) -> bool:
    return not (span.data and span.data_length)


def allocator_is_valid(allocator: Any) -> bool:
    return bool(allocator.ctl)


def launch_config_function_invalid() -> Any:
    return _struct("loomc_launch_config_function_t", _INVALID_FUNCTION)


def launch_config_function_is_valid(function: Any) -> bool:
    return bool(function.value != _INVALID_FUNCTION)
