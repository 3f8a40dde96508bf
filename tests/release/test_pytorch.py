"""matmul with PyTorch's tensors, and in a pretrained model, which is downloaded."""

import pytest

from support import machine

pytestmark = pytest.mark.release


def run(program, **options):
    return machine.run_python(program, PYTHONPATH=machine.driver_file("benchmarks"), **options)


def test_tensors_go_in_and_serve_as_out_with_no_copy():
    run("""
        import pytest, torch, tracemalloc
        from kernelbind import compute
        from kernelbind.compute.matmul.strategies import vnni_factor
        torch.manual_seed(0)
        for dtype, error in (torch.float32, 1e-5), (torch.bfloat16, 2e-2), (torch.float16, 3e-3):
            layer, x = torch.nn.Linear(768, 512, dtype=dtype), torch.randn(4, 256, 768, dtype=dtype)
            wide = (each.double() for each in (x, layer.weight, layer.bias))
            expected = torch.nn.functional.gelu(torch.nn.functional.linear(*wide))
            out = torch.empty(4, 256, 512, dtype=dtype)
            options = {"bias": layer.bias, "activation": "gelu_erf"}
            packed = compute.pack(layer.weight, transposed=True)
            for weights in layer.weight.T, packed:
                compute.matmul(x, weights, out=out.zero_(), **options)
                assert (out - expected).abs().max() < error
            tracemalloc.start()
            found = compute.matmul(x, packed, out=out, **options)
            peak = tracemalloc.get_traced_memory()[1]
            is_converted = dtype == torch.float16 or "NumPy" in repr(packed)
            # A CPU that has no kernel for the type keeps the sums apart, in float32.
            sums = 0 if vnni_factor(found.dtype, found.dtype) else 4 * out.numel()
            assert is_converted or peak < sums + 500_000
            tracemalloc.stop()
            assert found.ctypes.data == out.data_ptr()
            assert compute.matmul(x, packed, out_dtype=dtype).dtype == found.dtype
            with pytest.raises(TypeError, match="out can't be viewed"):
                compute.matmul(x, packed, out=out.requires_grad_())
    """)


def test_every_write_to_a_tensor_bumps_its_version():
    run("""
        import numpy as np, pytest, torch
        from kernelbind import compute
        source = "kernel void add(global const float *x, global float *y, int n) { y[n] += x[0]; }"
        device = compute.open_device("cl")
        add, x = device.program(source).kernel("add"), torch.ones(16, 16)
        weights, gemm = compute.pack(x), compute.Brgemm(16, 16, 16)
        def read(part, **options):
            def prepare(t):
                buffer = part(device.buffer(t))
                return lambda: buffer.read(**options).wait()
            return prepare
        writers = [
            lambda t: lambda: add(x, t, 0, global_size=1),
            lambda t: lambda: add(x, t.T[2:], 0, global_size=1),
            lambda t: lambda: add(t.numpy(), t, 0, global_size=1),
            read(lambda whole: whole),
            read(lambda whole: whole[2:4], blocking=False),
            lambda t: read(lambda whole: whole)(t.T),
            lambda t: lambda: compute.matmul(x, weights, out=t),
            lambda t: lambda: compute.matmul(x, x, activation="clip", out=t),
            lambda t: lambda: gemm(x, x, out=t),
            lambda t: gemm.bind(x, gemm.pack(x), out=t),
        ]
        for prepare in writers:
            write = prepare(saved := torch.ones(16, 16))
            assert saved._version == 0
            for _ in range(3):
                loss = (torch.ones(16, 16, requires_grad=True) * saved).sum()
                write()
                with pytest.raises(RuntimeError, match="modified by an inplace operation"):
                    loss.backward()
            with torch.inference_mode():
                prepare(torch.ones(16, 16))()
        narrow = torch.ones(16, 16, dtype=torch.bfloat16)
        compute.matmul(x, weights, out=narrow)
        assert narrow._version == 1
        device.buffer(x).write()
        with pytest.raises(TypeError, match="argument 2"):
            add(x, x, 0.5, global_size=1)
        with pytest.raises(ValueError, match="shape"):
            compute.matmul(x[:2], weights, out=x)
        assert x._version == 0
    """)


@pytest.mark.parametrize("first", ["import torch", "from kernelbind import dnnl; dnnl.version()"])
def test_both_use_one_openmp(first):
    run(f"""
        {first}
        import os, torch
        from kernelbind import compute
        x = torch.ones(512, 512)
        x @ x
        before = len(os.listdir("/proc/self/task"))
        assert (compute.matmul(x, compute.pack(x)) == 512).all()
        assert len(os.listdir("/proc/self/task")) == before
    """)


def test_a_transformer_with_our_layers_gives_what_pytorch_gives():
    path = machine.ROOT / "docs/examples/transformer.py"
    printed = run(
        f"""
        import runpy, torch
        example = runpy.run_path({str(path)!r}, run_name="__main__")
        classes = map(type, example["model"].modules())
        kinds = [each.__module__ for each in classes if each.__name__ == "Linear"]
        assert kinds == ["__main__"] * 37 and example["ours"].abs().max() > 0.1
    """,
        timeout=600,
    )
    assert path.name in (machine.ROOT / "docs/matmul.md").read_text()
    assert float(printed.split()[-1]) < 1e-4
