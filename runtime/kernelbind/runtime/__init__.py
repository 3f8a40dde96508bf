"""What the generated packages of all APIs are built on.

Generated code imports this as ``rt``. Programs need only the classes that the manual lists.
"""

from typing import TYPE_CHECKING

# This comes first, since it puts the compiled modules in place of their sources.
import kernelbind.native  # noqa: F401

# isort: split
from kernelbind.runtime.allocations import (
    Origin,
    allocated,
    disown,
    freed_by,
    lent,
    origin_of,
    reclaim,
    require_freed_by,
    surrender_allocation,
)
from kernelbind.runtime.api import INTERFACE, Api, Dispatch, lazy_exports
from kernelbind.runtime.bound_calls import BoundCall
from kernelbind.runtime.buffers import (
    byte_count,
    contents,
    readable,
    require_bytes,
    terminated,
    text_or_bytes,
    writable,
)
from kernelbind.runtime.callbacks import Callback
from kernelbind.runtime.endings import Ending, drops_locals, follow, make_part
from kernelbind.runtime.enums import OpenEnum, OpenFlags, as_member, known_member, member
from kernelbind.runtime.extents import (
    box_end,
    bytes_left,
    packed_box_end,
    require_apart,
    require_box,
    require_range,
)
from kernelbind.runtime.facts import Fact, remembered
from kernelbind.runtime.foreign_memory import describe_memory_with, hold_owner, require_within
from kernelbind.runtime.function_tables import Table
from kernelbind.runtime.handles import Handle, pointers, require_state, require_states, use, use_all
from kernelbind.runtime.hooking import (
    adopt,
    api_of,
    borrow,
    c_function,
    c_name,
    check,
    failure,
    from_c,
    handle_of,
    hooks_of,
    on_last_close,
    own,
    rebind,
)
from kernelbind.runtime.library import Functions, Library, ScopedFunctions, Symbol
from kernelbind.runtime.library_lock import serialise, serialised
from kernelbind.runtime.locks import all_locked
from kernelbind.runtime.memory import (
    MAPPED,
    ON_VIEW,
    Allocation,
    Mapping,
    allocation_of,
    device_span,
    leased_view,
    mapping_of,
)
from kernelbind.runtime.other_packages import require_one_context, together
from kernelbind.runtime.outputs import ArrayOutput, BytesOutput, StructOutput, listing
from kernelbind.runtime.queries import (
    array_bytes,
    at,
    decode,
    enumeration,
    many,
    one,
    packed,
    query,
    query_log,
    scalar,
    viewed,
)
from kernelbind.runtime.queue_trackers import HookedTracker, QueueTracker
from kernelbind.runtime.references import Reference, resource, take
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import Span, address, overlap, span_at
from kernelbind.runtime.statuses import TEXT_OUTPUT, StatusError, message, status_check
from kernelbind.runtime.structs import (
    Struct,
    Vector,
    chain,
    chain_of,
    chained,
    chars,
    complex_in,
    fixed_bytes,
    handles_in,
    held_array,
    held_pointer,
    held_view,
    struct_pointer,
    struct_value,
    update,
)
from kernelbind.runtime.tracker import Tracker, resources_in
from kernelbind.runtime.unions import Union
from kernelbind.runtime.updates import WritableArray, reread
from kernelbind.runtime.validation import ValidationCache
from kernelbind.runtime.values import (
    boolean,
    complex64,
    complex128,
    fixed_items,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    intptr,
    items,
    long,
    one_or_more,
    property_list,
    require_at_most,
    require_multiple,
    require_nonzero,
    require_power_of_two,
    same_length,
    shared_count,
    size,
    text,
    uint8,
    uint16,
    uint32,
    uint64,
    ulong,
    wrong_type,
)
from kernelbind.runtime.variadics import variable_argument
from kernelbind.runtime.waits import wait_in_slices

# A program gets objects of these classes, beside those of the generated ones.
for _cls in Allocation, BoundCall, Mapping:
    serialise(_cls)

# The manual lists these here. They load on first use, which a package without kernels never makes.
if TYPE_CHECKING:
    from kernelbind.kernels import KernelArgument, LocalMemory, ValueType
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        dict.fromkeys(["KernelArgument", "LocalMemory", "ValueType"], "kernelbind.kernels"),
        INTERFACE,
    )

__all__ = [
    "INTERFACE",
    "MAPPED",
    "ON_VIEW",
    "TEXT_OUTPUT",
    "Allocation",
    "Api",
    "ArrayOutput",
    "BoundCall",
    "BytesOutput",
    "Callback",
    "Dispatch",
    "Ending",
    "Fact",
    "Functions",
    "Handle",
    "HookedTracker",
    "KernelArgument",
    "Library",
    "LocalMemory",
    "Mapping",
    "OpenEnum",
    "OpenFlags",
    "Origin",
    "QueueTracker",
    "Reference",
    "Resource",
    "ScopedFunctions",
    "Span",
    "StatusError",
    "Struct",
    "StructOutput",
    "Symbol",
    "Table",
    "Tracker",
    "Union",
    "ValidationCache",
    "ValueType",
    "Vector",
    "WritableArray",
    "address",
    "adopt",
    "all_locked",
    "allocated",
    "allocation_of",
    "api_of",
    "array_bytes",
    "as_member",
    "at",
    "boolean",
    "borrow",
    "box_end",
    "byte_count",
    "bytes_left",
    "c_function",
    "c_name",
    "chain",
    "chain_of",
    "chained",
    "chars",
    "check",
    "complex64",
    "complex128",
    "complex_in",
    "contents",
    "decode",
    "describe_memory_with",
    "device_span",
    "disown",
    "drops_locals",
    "enumeration",
    "failure",
    "fixed_bytes",
    "fixed_items",
    "float32",
    "float64",
    "follow",
    "freed_by",
    "from_c",
    "handle_of",
    "handles_in",
    "held_array",
    "held_pointer",
    "held_view",
    "hold_owner",
    "hooks_of",
    "int8",
    "int16",
    "int32",
    "int64",
    "intptr",
    "items",
    "known_member",
    "lazy_exports",
    "leased_view",
    "lent",
    "listing",
    "long",
    "make_part",
    "many",
    "mapping_of",
    "member",
    "message",
    "on_last_close",
    "one",
    "one_or_more",
    "origin_of",
    "overlap",
    "own",
    "packed",
    "packed_box_end",
    "pointers",
    "property_list",
    "query",
    "query_log",
    "readable",
    "rebind",
    "reclaim",
    "remembered",
    "require_apart",
    "require_at_most",
    "require_box",
    "require_bytes",
    "require_freed_by",
    "require_multiple",
    "require_nonzero",
    "require_one_context",
    "require_power_of_two",
    "require_range",
    "require_state",
    "require_states",
    "require_within",
    "reread",
    "resource",
    "resources_in",
    "same_length",
    "scalar",
    "serialise",
    "serialised",
    "shared_count",
    "size",
    "span_at",
    "status_check",
    "struct_pointer",
    "struct_value",
    "surrender_allocation",
    "take",
    "terminated",
    "text",
    "text_or_bytes",
    "together",
    "uint8",
    "uint16",
    "uint32",
    "uint64",
    "ulong",
    "update",
    "use",
    "use_all",
    "variable_argument",
    "viewed",
    "wait_in_slices",
    "writable",
    "wrong_type",
]
