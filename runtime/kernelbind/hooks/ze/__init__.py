"""What is particular to Level Zero. The overlay in spec/ze names these functions."""

from typing import TYPE_CHECKING

from kernelbind.runtime import INTERFACE, describe_memory_with, lazy_exports

__all__ = [
    "allocations",
    "arguments",
    "debugging",
    "drivers",
    "graphs",
    "images",
    "info_logs",
    "kernels",
    "metrics",
    "modules",
    "mutable",
    "pointer_probe",
    "quirks",
    "ray_tracing",
    "regions",
    "sysman",
    "timestamps",
    "work",
]

if TYPE_CHECKING:
    from kernelbind.hooks.ze import (
        allocations,
        arguments,
        debugging,
        drivers,
        graphs,
        images,
        info_logs,
        kernels,
        metrics,
        modules,
        mutable,
        pointer_probe,
        quirks,
        ray_tracing,
        regions,
        sysman,
        timestamps,
        work,
    )
else:
    __getattr__, __dir__ = lazy_exports(__name__, {name: f".{name}" for name in __all__}, INTERFACE)
    describe_memory_with(
        "ze_context_handle_t", lambda *given: __getattr__("allocations").describe(*given)
    )
