"""All that kernelbind.compute may ask of Level Zero's hooks, beyond the typed layer."""

from __future__ import annotations

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze import arguments, binaries, modules
from kernelbind.hooks.ze.modules import build_log
from kernelbind.hooks.ze.modules import kernels as declared_kernels
from kernelbind.hooks.ze.quirks import of as quirks_of
from kernelbind.kernels.packer import Binder

__all__ = ["binder_for", "build_log", "declared_kernels", "note_restored", "quirks_of"]


def note_restored(module: ze.Module, kernels: binaries.Kernels) -> None:
    """Tells what the kernels of a module from a binary declare."""
    modules.DECLARED.set(module, kernels)


def binder_for(kernel: ze.Kernel) -> Binder | None:
    """A binder stands in for ``set_argument_value`` only if the spec gives that no other hook."""
    is_usual = rt.hooks_of(ze.Kernel.set_argument_value) == frozenset(["arguments.pack"])
    return arguments.binder_of(kernel) if is_usual else None
