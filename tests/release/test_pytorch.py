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
            assert dtype == torch.float16 or tracemalloc.get_traced_memory()[1] < 500_000
            tracemalloc.stop()
            assert found.ctypes.data == out.data_ptr()
            assert compute.matmul(x, packed, out_dtype=dtype).dtype == found.dtype
            with pytest.raises(TypeError, match="out can't be viewed"):
                compute.matmul(x, packed, out=out.requires_grad_())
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
    assert path.name in (machine.ROOT / "docs/compute.md").read_text()
    assert float(printed.split()[-1]) < 1e-4
