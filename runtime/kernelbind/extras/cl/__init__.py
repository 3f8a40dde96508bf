"""What is particular to OpenCL. The overlay in spec/cl names these functions."""

from kernelbind.extras.cl import (
    allocations,
    arguments,
    declarations,
    events,
    extents,
    images,
    launches,
    mappings,
    mem,
    native,
    platforms,
    programs,
    queues,
    samplers,
    subgroups,
    versions,
)

__all__ = [
    "allocations",
    "arguments",
    "declarations",
    "events",
    "extents",
    "images",
    "launches",
    "mappings",
    "mem",
    "native",
    "platforms",
    "programs",
    "queues",
    "samplers",
    "subgroups",
    "versions",
]
