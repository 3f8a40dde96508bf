"""What is particular to oneDNN. The overlay in spec/dnnl names these functions."""

from typing import TYPE_CHECKING

from kernelbind.runtime import INTERFACE, lazy_exports

__all__ = ["attributes", "brgemm", "execution", "library", "transforms"]

if TYPE_CHECKING:
    from kernelbind.hooks.dnnl import attributes, brgemm, execution, library, transforms
else:
    __getattr__, __dir__ = lazy_exports(__name__, {name: f".{name}" for name in __all__}, INTERFACE)
