"""Which oneDNN this is."""

import functools

from kernelbind import dnnl


@functools.cache
def version() -> tuple[int, int, int]:
    """Debian gives every release the same file name, so only the library itself can tell."""
    found = dnnl.version()
    return found.major, found.minor, found.patch
