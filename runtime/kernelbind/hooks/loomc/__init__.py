"""What is particular to loomc. The spec in spec/loomc names these functions."""

from typing import TYPE_CHECKING

from kernelbind.runtime import INTERFACE, lazy_exports

__all__ = ["inline", "launch_configs", "memory", "results", "statuses"]

if TYPE_CHECKING:
    from kernelbind.hooks.loomc import inline, launch_configs, memory, results, statuses
else:
    __getattr__, __dir__ = lazy_exports(__name__, {name: f".{name}" for name in __all__}, INTERFACE)
