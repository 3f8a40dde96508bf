"""Maps a loomc launch config onto a kernel of either back end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from kernelbind import loomc
from kernelbind import runtime as rt
from kernelbind.compute.devices import arguments, geometry
from kernelbind.compute.devices.backend import Size
from kernelbind.compute.devices.definitions import Definition
from kernelbind.errors import NotAvailableError
from kernelbind.kernels import LocalMemory


class Launch(NamedTuple):
    size: Size
    local: Size
    local_memory: dict[int, LocalMemory]


def translate(
    config: loomc.LaunchConfig, kernel: Definition, values: Sequence[Any], chosen: str | int | None
) -> Launch:
    if not isinstance(config, loomc.LaunchConfig):
        raise rt.wrong_type("config", "a loomc.LaunchConfig", config)
    cluster = geometry.sizes([config.workgroup_cluster_size], "workgroup_cluster_size")
    if max(cluster) > 1:
        raise NotAvailableError(f"{kernel.backend.name} can't launch clusters of {cluster} groups")
    local = kernel.check_local(geometry.sizes([config.workgroup_size], "workgroup_size"))
    counts = geometry.sizes([config.workgroup_count], "workgroup_count")
    if config.subgroup_size:
        _check_subgroups(config.subgroup_size, kernel, local)
    return Launch(
        tuple(count * each for count, each in zip(counts, local, strict=True)),
        local,
        _local_memory(config.workgroup_storage_bytes, kernel, values, chosen),
    )


def _check_subgroups(wanted: int, kernel: Definition, local: Size) -> None:
    """A kernel that neither fixes its subgroups nor uses them runs alike with any."""
    backend, own = kernel.backend, kernel.required_subgroup_size
    if not own and kernel.may_use_subgroups:
        own = kernel.subgroups(local)[0]
    if own not in (0, wanted):
        raise ValueError(f"The config's subgroup size is {wanted}, and {kernel.name}'s is {own}")
    if not own and backend.limits.subgroup_sizes and wanted not in backend.limits.subgroup_sizes:
        raise ValueError(
            f"The config's subgroup size is {wanted}, "
            f"and {backend.name} has {backend.limits.subgroup_sizes}"
        )


def _local_memory(
    total: int, kernel: Definition, values: Sequence[Any], chosen: str | int | None
) -> dict[int, LocalMemory]:
    declared, most = kernel.facts.arguments, kernel.backend.limits.local_memory
    if total > most:
        raise ValueError(f"The config's workgroup storage is {total} bytes; the device has {most}")
    pointers = [argument for argument in declared if argument.kind == "local"]
    if chosen is None and not (pointers and total):
        return {}
    if chosen is None and len(pointers) > 1:
        raise ValueError(f"{kernel.name} has several local arguments: name one as local_argument")
    sized = pointers[0] if chosen is None else arguments.find(kernel.name, declared, chosen)
    if sized not in pointers:
        raise TypeError(f"local_argument: {sized} is not in local memory")
    others = [argument for argument in pointers if argument != sized]
    if unset := [each for each in others if not isinstance(values[each.position], LocalMemory)]:
        raise ValueError(arguments.missing(kernel.name, unset))
    taken = kernel.facts.static_local_memory + sum(values[a.position].nbytes for a in others)
    if total <= taken:
        raise ValueError(
            f"The config's workgroup storage is {total} bytes, of which {kernel.name} "
            f"takes {taken} already. That leaves none for {sized}"
        )
    return {sized.position: LocalMemory(total - taken)}
