"""All that kernelbind.compute may ask of Level Zero's hooks, beyond the typed layer."""

from __future__ import annotations

from kernelbind import ze
from kernelbind.hooks.ze import binaries, modules
from kernelbind.hooks.ze.modules import build_log
from kernelbind.hooks.ze.modules import kernels as declared_kernels
from kernelbind.hooks.ze.quirks import of as quirks_of

__all__ = ["build_log", "declared_kernels", "note_restored", "quirks_of"]


def note_restored(module: ze.Module, kernels: binaries.Kernels) -> None:
    """Tells what the kernels of a module from a binary declare."""
    modules.DECLARED.set(module, kernels)
