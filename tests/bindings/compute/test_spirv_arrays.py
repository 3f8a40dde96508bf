"""Arrays for SPIR-V that does not record what its source declared, optimised and not."""

import functools
import warnings

import numpy as np
import pytest

from support import machine
from support.spirv import compile_spirv

# Each kernel has its pointer's type, its body, dtypes that suit it, and dtypes that surely don't.
KERNELS = {
    "twice": ("float", "x[I] *= 2;", "f4 c8 u1 V4", "f8 f2 i4 u4 i8 c16 ? f8,f8"),
    "by_int": ("float", "int i = I; x[i] *= 2;", "f4", "f8 f2 i8"),
    "first": ("float", "x[1] *= 2; x[0] += 1;", "f4", "f8 i2"),
    "wide": ("double", "x[I] = sqrt(x[I]);", "f8", "f4 i8"),
    "lanes": ("float4", "x[I] = x[I].wzyx * 2;", "f4", "f8 i4"),
    "vloads": ("float", "vstore4(vload4(I, x) * 2, I, x);", "f4", "f8 i4"),
    "halves": ("half", "*out = vload_half(I, x);", "f2 u2", "f4 f8"),
    "called": ("float", "*out = get(x, I) + get(x, n);", "f4", "f8"),
    "summed": ("float", "float s = 0; while (n--) s += *x++; *out = s;", "f4", "f8"),
    "tested": ("float", "if (x[I] > 0) *out = 1;", "f4", "f8"),
    "written": ("float", "x[I] = n * 0.5f;", "f4", "f8 i4"),
    "filled": ("float", "x[I] = 1;", "f4", "f8"),
    "doubled": ("int", "x[I] *= 2;", "i4 u4", "i8 i2 f4"),
    "masked": ("uint", "x[I] &= 7;", "u4", "u8 u2"),
    "gathers": ("int", "*out = out[x[I]];", "i4", "i8 f4"),
    "counts": ("int", "atomic_add(x + I, n);", "i4", "i8 f4"),
    "item": ("Item", "x[I].a *= x[I].n;", "f4,i4 V8", "i4,f4 f8"),
    # An optimiser gives the pointers of the rest another type than the source does.
    "copies": ("float", "x[I] = x[n];", "f4", ""),
    "swaps": ("float", "*out = atomic_xchg(x + I, 2.0f);", "f4", ""),
    "negates": ("float", "*x = as_float(as_uint(*x) ^ 0x80000000);", "f4", ""),
    "next": ("float", "x[I] = as_float(as_uint(x[I]) + 1);", "f4", "f8"),
    "bits": ("uint", "x[I] = as_uint(as_float(x[I]) * 2);", "u4", "f8"),
    "maximum": ("float", "atomic_max((global int *)x, n);", "f4", ""),
    "adds": ("float", "atomic_cmpxchg((global uint *)x, n, as_uint(*x + 1));", "f4", ""),
    "zeroes": ("short", "x[0] = x[1] = x[2] = x[3] = 0;", "i2", ""),
    "cast": ("uchar", "((global float *)x)[I] *= 2;", "u1", ""),
    "member": ("Item", "x->a *= 2;", "f4,i4", ""),
    "pair": ("Pair", "Pair p = x[n]; x[0] = p; *out = p.a + p.b;", "i2,i2 i2", ""),
    "either": ("Either", "x[I].i += n;", "i4 f4", ""),
}
if machine.GPU:
    # Intel's GPUs may lack doubles.
    del KERNELS["wide"]
SOURCE = """
#define I get_global_id(0)
typedef struct { float a; int n; } Item;
typedef struct { short a, b; } Pair;
typedef union { float f; int i; } Either;
__attribute__((noinline)) static float get(global const float *p, int i) { return p[i]; }
kernel void padded(global float3 *x) { x[I] *= 2; }
""" + "".join(
    f"kernel void {name}(global {declared} *x, global float *out, int n) {{ {body} }}\n"
    for name, (declared, body, _, _) in KERNELS.items()
)


@functools.cache
def _program(target, level):
    return target.device.program(compile_spirv(SOURCE, records_types=False, level=level))


@pytest.fixture
def kernel_of(target):
    if target.takes_source:
        pytest.skip("source tells its types")
    return lambda name, level=2: _program(target, level).kernel(name)


@pytest.mark.parametrize("level", [0, 2])
def test_the_numbers_that_a_kernel_computes_on_are_required(kernel_of, target, level):
    buffer = functools.cache(lambda dtype: target.device.empty(16, dtype))
    mistakes = []
    for name, (_, _, right, wrong) in KERNELS.items():
        kernel = kernel_of(name, level)
        for dtype in *right.split(), *wrong.split():
            try:
                with warnings.catch_warnings(action="error"):
                    kernel.set_arg(0, buffer(dtype))
                outcome = "passes"
            except (TypeError, RuntimeWarning) as failure:
                outcome = type(failure).__name__
            if outcome != ("passes" if dtype in right.split() else "TypeError"):
                mistakes.append((name, dtype, outcome))
    assert not mistakes


@pytest.mark.executes
def test_a_refused_array_is_unchanged_and_a_right_one_is_computed(kernel_of):
    twice, out = kernel_of("twice"), np.zeros(1, "f4")
    twice(right := np.ones(4, "f4"), out, 0, global_size=4)
    with pytest.raises(TypeError, match=r"used as 32-bit floats .* holds float64"):
        twice(wrong := np.ones(4), out, 0, global_size=4)
    assert right.tolist() == [2] * 4 and wrong.tolist() == [1] * 4
    with pytest.raises(ValueError, match="a vector of 3 takes the room of 4"):
        kernel_of("padded")(np.ones((4, 3), "f4"), global_size=4)


def test_what_as_float_would_explain_passes_with_a_warning(kernel_of, target):
    with pytest.warns(RuntimeWarning, match=r"used as 32-bit floats .* holds uint32"):
        kernel_of("first").set_arg(0, target.device.empty(4, "u4"))
