"""Refuses unknown sampler modes, on which NVIDIA's driver crashes."""

from __future__ import annotations

import functools
from typing import Any

from kernelbind import cl


@functools.cache
def check_modes(addressing_mode: int | None, filter_mode: int | None) -> None:
    for name, value, known in (
        ("addressing_mode", addressing_mode, list(cl.AddressingMode)),
        ("filter_mode", filter_mode, list(cl.FilterMode)),
    ):
        if value is not None and value not in known:
            raise ValueError(f"{name} must be one of {', '.join(mode.name for mode in known)}")


def check_properties(properties: Any) -> None:
    _check_pairs(tuple(properties or ()))


@functools.cache
def _check_pairs(properties: tuple[int, ...]) -> None:
    given = dict(zip(properties[::2], properties[1::2], strict=False))
    check_modes(given.get(cl.SamplerInfo.ADDRESSING_MODE), given.get(cl.SamplerInfo.FILTER_MODE))
