"""Tries each pair of types once, on the CPU at hand.

Without the right instructions oneDNN reports success and gives wrong sums: it reads a signed A
as unsigned, or saturates pairs of products. No query tells, and it differs between versions.
"""

from __future__ import annotations

import struct
import threading

from kernelbind import dnnl
from kernelbind.errors import NotAvailableError

_M, _N, _K = 2, 16, 64
# For each type two values, and their bytes.
_SAMPLES: dict[str, dict[float, bytes]] = {
    "U8": {255: b"\xff", 254: b"\xfe"},
    "S8": {-128: b"\x80", 127: b"\x7f"},
    "F32": {value: struct.pack("=f", value) for value in (-2.0, 1.5)},
    "F16": {value: struct.pack("=e", value) for value in (-2.0, 1.5)},
    "BF16": {-2.0: struct.pack("=H", 0xC000), 1.5: struct.pack("=H", 0x3FC0)},
    "F8_E5M2": {-2.0: b"\xc0", 1.5: b"\x3e"},
    "F8_E4M3": {-2.0: b"\xc0", 1.5: b"\x3c"},
}
_verdicts: dict[tuple[int, int], bool] = {}
_testing = threading.local()


def require_right(a_dt: int, b_dt: int, c_dt: int) -> None:
    if getattr(_testing, "is_on", False):
        return
    if (a_dt, b_dt) not in _verdicts:
        _testing.is_on = True
        try:
            _verdicts[a_dt, b_dt] = _is_right(*map(dnnl.DataType, (a_dt, b_dt, c_dt)))
        finally:
            _testing.is_on = False
    if not _verdicts[a_dt, b_dt]:
        raise NotAvailableError(
            f"oneDNN gives wrong sums for {dnnl.DataType(a_dt).name} x {dnnl.DataType(b_dt).name} "
            f"on this CPU ({dnnl.get_effective_cpu_isa().name})"
        )


def _is_right(a_dt: dnnl.DataType, b_dt: dnnl.DataType, c_dt: dnnl.DataType) -> bool:
    """Each row of A and each column of B holds one value throughout."""
    if a_dt.name not in _SAMPLES or b_dt.name not in _SAMPLES:
        return False
    rows, columns = _SAMPLES[a_dt.name], list(_SAMPLES[b_dt.name].items()) * (_N // 2)
    gemm = dnnl.Brgemm(_M, _N, _K, 1, _K, _N, _N, a_dt, b_dt, c_dt)
    gemm.finalize()
    gemm.generate()
    group = 4 // len(columns[0][1]) if gemm.get_b_pack_type() == dnnl.PackType.PACK32 else 1
    a = b"".join(encoded * _K for encoded in rows.values())
    b = b"".join(encoded * group for _, encoded in columns) * (_K // group)
    c = bytearray(4 * _M * _N)
    gemm.execute(a, b, [(0, 0)], c)
    sums = struct.unpack(f"={_M * _N}{'i' if c_dt == dnnl.DataType.S32 else 'f'}", c)
    return list(sums) == [_K * row * column for row in rows for column, _ in columns]
