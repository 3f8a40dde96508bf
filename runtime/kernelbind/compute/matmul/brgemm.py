"""A batch-reduce matrix product of one shape, compiled for the CPU at hand."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import extremes, numpy_post_ops, ukernels
from kernelbind.compute.matmul.post_ops import BrgemmEpilogue, checked_scales, checked_steps
from kernelbind.errors import NotAvailableError

_VECTOR = 16


class PackedBatch:
    """The B operands in the layout of a :class:`Brgemm`, from :meth:`Brgemm.pack`."""

    def __init__(self, data: arrays.Array, shape: tuple[int, ...]) -> None:
        self._data, self._shape = data, shape

    def __repr__(self) -> str:
        return f"<PackedBatch {self._data.dtype}{list(self._shape)}>"


class Brgemm:
    """Computes ``post_ops(sum(a[i] @ b[i]) * a_scale * b_scale) / d_scale``, of shape (m, n).

    Several threads may call one Brgemm at once. The constructor raises ``NotAvailableError`` for
    types that the CPU lacks.

    :param b_dtype: By default ``a_dtype``, or int8 if that is an integer.
    :param out_dtype: By default float32, or int32 for integers with nothing applied.
    :param b_scale: One number, or one for each column. The other scales are one number.
    :param post_ops: Steps such as ``"relu"``, ``("clip", 0, 6)`` and ``("add", bias)``. Their
        operands, and the scales, are copied.
    :param accumulate: Whether what ``out`` holds is added to the sum.
    """

    def __init__(
        self,
        m: int,
        n: int,
        k: int,
        batch: int = 1,
        a_dtype: DTypeLike = "float32",
        b_dtype: DTypeLike | None = None,
        out_dtype: DTypeLike | None = None,
        *,
        a_scale: Any = None,
        b_scale: Any = None,
        d_scale: Any = None,
        post_ops: Iterable[Any] = (),
        accumulate: bool = False,
    ) -> None:
        sizes = {"batch": batch, "m": m, "n": n, "k": k}
        self._batch, self._m, self._n, self._k = (_positive(*item) for item in sizes.items())
        self._a_dtype = np.dtype(a_dtype)
        self._sums = ukernels.sum_type(self._a_dtype)
        usual_b = np.int8 if self._sums == np.int32 else self._a_dtype
        self._b_dtype = np.dtype(usual_b if b_dtype is None else b_dtype)
        steps = checked_steps(post_ops, self._m, self._n)
        scales = checked_scales({"a": a_scale, "b": b_scale, "d": d_scale}, self._n)
        usual_out = np.float32 if steps or scales else self._sums
        self._out_dtype = np.dtype(usual_out if out_dtype is None else out_dtype)
        ukernels.data_type(self._out_dtype, "out_dtype")
        self._accumulates = rt.boolean(accumulate, "accumulate")
        if accumulate and self._out_dtype != self._sums:
            raise ValueError(f"To accumulate, out_dtype must be that of the sums: {self._sums}")
        self._ldb = ukernels.round_up(self._n, _VECTOR)
        described = (self._m, self._n), (self._a_dtype, self._out_dtype), scales, steps
        self._build(BrgemmEpilogue(*described, may_repeat=not self._accumulates))
        # This one leaves the last step to NumPy, and redoes a product that met extreme values.
        self._fallback: Brgemm | None = None
        if self._epilogue.needs_confirming:
            self._fallback = copy.copy(self)
            self._fallback._build(BrgemmEpilogue(*described, may_repeat=False))

    def _build(self, epilogue: BrgemmEpilogue) -> None:
        self._epilogue = epilogue
        # If NumPy has post-ops left to apply, oneDNN writes an intermediate of this type.
        intermediate = np.dtype(np.float32) if epilogue.has_fused else self._sums
        self._d_dtype = intermediate if epilogue.unfused else self._out_dtype
        self._is_plain = not epilogue.has_fused and self._d_dtype == self._sums
        try:
            self._compile(self._k)
        except NotAvailableError:
            self._compile(ukernels.round_up(self._k, ukernels.TILE_ROW // self._a_dtype.itemsize))

    def _compile(self, depth: int) -> None:
        m, n, a, b = self._m, self._n, self._a_dtype, self._b_dtype
        types = map(ukernels.data_type, (a, b, self._sums), ("a_dtype", "b_dtype", ""))
        kernel = dnnl.Brgemm(m, n, depth, self._batch, depth, self._ldb, n, *types)
        kernel.set_add_c(self._accumulates)
        if not self._is_plain:
            self._epilogue.apply_to(kernel, n, ukernels.data_type(self._d_dtype, "out_dtype"))
        try:
            kernel.finalize()
        except NotAvailableError as failure:
            message = f"On this CPU oneDNN can't compute {a} x {b} to {self._out_dtype}: {failure}"
            raise NotAvailableError(message) from None
        kernel.generate()
        vnni = ukernels.vnni_factor(kernel, b)
        self._kernel, self._depth = kernel, depth
        self._packed_shape = self._batch, -(-depth // vnni), self._ldb, vnni
        a_stride = m * depth * a.itemsize
        b_stride = ukernels.round_up(depth, vnni) * self._ldb * b.itemsize
        self._offsets = [(index * a_stride, index * b_stride) for index in range(self._batch)]

    def pack(self, b: Any) -> PackedBatch:
        """Copies ``b``, of shape (batch, k, n), into the layout that the kernel reads."""
        matrices = self._operand(b, "b", (self._k, self._n), self._b_dtype)
        data = arrays.aligned_zeros(self._packed_shape, self._b_dtype)
        ukernels.interleave(matrices, data)
        return PackedBatch(data, matrices.shape)

    def __call__(self, a: Any, b: PackedBatch | Any, out: Any = None) -> arrays.Array:
        """Returns the result. ``a`` is (batch, m, k). A plain ``b`` is packed first."""
        if out is None and self._accumulates:
            raise TypeError("out is needed, since this Brgemm accumulates")
        result = self._result(out)
        rows = self._operand(a, "a", (self._m, self._k), self._a_dtype)
        packed = b if isinstance(b, PackedBatch) else self.pack(b)
        execute = self._kernel.execute if self._is_plain else self._kernel.execute_postops
        destination = self._destination(result)
        padded = self._padded(rows)
        arguments = self._arguments(padded, packed, destination)
        arrays.mark_written(out)
        execute(*arguments)
        if self._epilogue.unfused:
            numpy_post_ops.apply(destination, self._epilogue.unfused, result)
        if self._fallback and not extremes.is_finite(result):
            self._fallback(padded[..., : self._k], packed, result)
        return out if isinstance(out, np.ndarray) else result

    def bind(self, a: Any, b: PackedBatch, out: Any) -> Callable[[], None]:
        """Checks once, and returns a function that computes ``out`` from what ``a`` then holds."""
        if not isinstance(b, PackedBatch):
            raise rt.wrong_type("b", "the result of pack()", b)
        result = arrays.require_result(out, (self._m, self._n), self._out_dtype)
        rows = self._operand(a, "a", (self._m, self._k), self._a_dtype)
        padded = self._padded(rows)
        bind = self._kernel.bind if self._is_plain else self._kernel.bind_postops
        destination, unfused = self._destination(result), self._epilogue.unfused
        run = bind(*self._arguments(padded, b, destination))
        redo = self._fallback.bind(padded[..., : self._k], b, result) if self._fallback else None
        if padded is rows and not unfused and not redo and isinstance(out, np.ndarray):
            return run

        def run_with_numpy() -> None:
            if padded is not rows:
                padded[..., : self._k] = rows
            arrays.mark_written(out)
            run()
            if unfused:
                numpy_post_ops.apply(destination, unfused, result)
            if redo and not extremes.is_finite(result):
                redo()

        return run_with_numpy

    def __repr__(self) -> str:
        shape = f"{self._batch} x ({self._m}, {self._k}) @ ({self._k}, {self._n})"
        return f"<Brgemm {shape}, {self._a_dtype} x {self._b_dtype} to {self._out_dtype}>"

    def _operand(
        self, value: Any, name: str, shape: tuple[int, int], dtype: np.dtype[Any]
    ) -> arrays.Array:
        array = arrays.view(value, name)
        if arrays.native(array.dtype) != dtype:
            raise TypeError(f"{name} must hold {dtype}, not {array.dtype}")
        batched = array[None] if array.ndim == 2 else array
        if batched.shape != (self._batch, *shape):
            raise ValueError(
                f"{name} must have the shape {(self._batch, *shape)}, not {array.shape}"
            )
        return batched

    def _padded(self, rows: arrays.Array) -> arrays.Array:
        if self._depth == self._k and arrays.is_plain(rows):
            return rows
        padded = arrays.aligned_zeros((self._batch, self._m, self._depth), self._a_dtype)
        padded[..., : self._k] = rows
        return padded

    def _result(self, out: Any) -> arrays.Array:
        shape = self._m, self._n
        if out is None:
            return arrays.aligned_empty(shape, self._out_dtype)
        return arrays.require_result(out, shape, self._out_dtype)

    def _destination(self, result: arrays.Array) -> arrays.Array:
        if result.dtype == self._d_dtype:
            return result
        if self._accumulates:
            # The kernel reads the initial sums from the result, so it must write to that memory.
            return result.view(self._d_dtype)
        return np.empty(result.shape, self._d_dtype)

    def _arguments(self, a: arrays.Array, b: PackedBatch, result: arrays.Array) -> list[Any]:
        ours = self._packed_shape, (self._batch, self._k, self._n), self._b_dtype
        if (b._data.shape, b._shape, b._data.dtype) != ours:
            raise ValueError(f"b is {b!r}, and was not packed for {self!r}")
        if self._is_plain:
            return [a, b._data, self._offsets, result]
        is_own = result.dtype == self._sums or self._accumulates
        sums = result.view(self._sums) if is_own else np.empty(result.shape, self._sums)
        return [a, b._data, self._offsets, sums, result, self._epilogue.params]


def _positive(name: str, value: Any) -> int:
    if (number := rt.int32(value, name)) < 1:
        raise ValueError(f"{name} must be positive, not {number}")
    return number
