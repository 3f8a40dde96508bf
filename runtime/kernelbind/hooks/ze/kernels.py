"""Works around what Intel's drivers answer wrongly about a kernel."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.ze import quirks


@rt.remembered
def _required_size(kernel: ze.Kernel) -> tuple[int, int, int]:
    own = kernel.get_properties()
    return own.required_group_size_x, own.required_group_size_y, own.required_group_size_z


def suggestion(kernel: ze.Kernel, x: int, y: int, z: int) -> tuple[int, int, int]:
    """Intel's driver overlooks a required size, and then refuses what it has suggested."""
    required = _required_size(kernel)
    return required if all(required) else (x, y, z)


def check_chain(kernel: ze.Kernel, extensions: Sequence[object]) -> None:
    is_long = len(extensions) > 1 or any(getattr(each, "next", ()) for each in extensions)
    if is_long and quirks.of(kernel).hangs_on_a_long_chain:
        raise NotAvailableError(
            "A driver this old may hang on a chain: ask for one struct at a time"
        )
