"""What is particular to OpenCL. The overlay in spec/cl names these functions."""

from kernelbind.hooks.cl import (
    allocations,
    arguments,
    declarations,
    events,
    images,
    launches,
    mappings,
    mem,
    native,
    platforms,
    programs,
    queues,
    quirks,
    samplers,
    subgroups,
    versions,
)

__all__ = [
    "allocations",
    "arguments",
    "declarations",
    "events",
    "images",
    "launches",
    "mappings",
    "mem",
    "native",
    "platforms",
    "programs",
    "queues",
    "quirks",
    "samplers",
    "subgroups",
    "versions",
]
