"""The whole extension under AddressSanitizer, on the real libraries."""

import os
import shutil
import subprocess
import sys

import pytest

from support import machine

pytestmark = [pytest.mark.release, pytest.mark.timeout(1800)]
COMPUTE = ["kernel", "warm_calls", "device_arrays", "copies", "transfers", "interrupts", "matmul"]
MODEL = "test_lifetime_model.py::test_random_programs_destroy_each_object_once_and_never_early"
SUITES = {
    "cl": ["cl"],
    "ze": ["ze"],
    "runtime": ["runtime", "dnnl/test_results.py"],
    "compute": [f"compute/test_{name}.py" for name in COMPUTE],
    "lifetimes": [f"{MODEL}[pocl]"],
}
OPTIONS = [
    # Python and the drivers keep memory until the end. The long runs look for leaks.
    "detect_leaks=0",
    "alloc_dealloc_mismatch=0",
    "new_delete_type_mismatch=0",
    "allocator_may_return_null=1",
    # The drivers' LLVM replaces a thread's signal stack, which the sanitizer then fails to unmap.
    "use_sigaltstack=0",
]
# Each writes or reads past a block, through a door that has no checks.
OVERRUNS = {
    "store_integer": """
        from kernelbind.runtime import primitives
        primitives.new_block(4096).store_integer(4096, 8, 1)
    """,
    "convert_row": """
        import numpy
        from kernelbind.compute.matmul import tile_loop
        job = tile_loop.TileJob(*[1] * 18, block_stride=256, part_chunks=1)
        job = job._replace(k=64, padded_k=64, depth=64)
        tile_loop.prepare(job, [])(numpy.zeros(4, numpy.uint8))
    """,
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs Python on a copy of the runtime whose extension has the sanitizer."""
    runtime = shutil.copytree(
        machine.ROOT / "runtime",
        tmp_path_factory.mktemp("sanitized") / "runtime",
        ignore=shutil.ignore_patterns("_compiled*"),
    )
    # Without optimisation the build takes a fraction of the time, and every access is checked.
    flags = {"CFLAGS": "-fsanitize=address,undefined -fno-sanitize-recover=all -O0"}
    build = [sys.executable, runtime / "kernelbind/native/build.py"]
    subprocess.run(build, env=os.environ | flags, check=True)
    sanitizer = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    environment = os.environ | {
        "LD_PRELOAD": f"{sanitizer} {machine.driver_file('lib/libstdc++.so.6')}",
        "ASAN_OPTIONS": ":".join(OPTIONS),
        "KERNELBIND_TEST_THREADS": "2",
        "PYTHONMALLOC": "malloc",
        "PYTHONPATH": os.pathsep.join(filter(None, [str(runtime), os.environ.get("PYTHONPATH")])),
    }
    return lambda *arguments: subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, text=True
    )


@pytest.mark.parametrize("function", OVERRUNS)
def test_an_overrun_is_found(run, function):
    said = run("-c", f"if True:{OVERRUNS[function]}").stderr
    assert "AddressSanitizer: heap-buffer-overflow" in said and function in said, said


@pytest.mark.parametrize("suite", SUITES)
def test_the_suite_is_clean(run, suite):
    # The list of skipped tests would push a failure out of the message.
    options = ["-q", "-s", "-rf", "--tb=short", "--require-drivers", "-p", "no:cacheprovider"]
    tests = (machine.ROOT / "tests/bindings" / name for name in SUITES[suite])
    done = run("-m", "pytest", *options, *tests)
    assert done.returncode == 0, done.stdout[-12000:] + done.stderr[-6000:]
