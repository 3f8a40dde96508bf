import os
import shutil
import subprocess
import sys

import pytest

from support import machine

pytestmark = [pytest.mark.release, pytest.mark.timeout(1800)]
TESTS = ["compute", "cl/test_fast_path.py", "cl/test_kernels.py", "cl/test_queues.py"]
TESTS += ["ze/test_kernels.py", "dnnl/test_results.py", "test_lifetime_model.py"]
TESTS += ["cl/test_mappings.py", "cl/test_two_paths.py", "ze/test_two_paths.py"]
TESTS += ["ze/test_lifetimes.py::test_a_list_keeps_what_it_is_given_again_and_again"]


def test_the_extension_is_clean_under_address_sanitizer(tmp_path):
    folder = shutil.copytree(machine.ROOT / "runtime", tmp_path / "runtime") / "kernelbind/native"
    build = [sys.executable, machine.ROOT / "runtime/kernelbind/native/build.py"]
    flags = {"CFLAGS": "-fsanitize=address,undefined -fno-sanitize-recover=all -O1"}
    subprocess.run([*build, folder / "_fast.abi3.so"], env=os.environ | flags, check=True)
    sanitizer = subprocess.check_output(["cc", "-print-file-name=libasan.so"], text=True).strip()
    environment = os.environ | {
        "LD_PRELOAD": f"{sanitizer} {machine.driver_file('lib/libstdc++.so.6')}",
        # Python and the drivers keep memory until the end. The long runs look for leaks.
        "ASAN_OPTIONS": "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0",
        "KERNELBIND_TEST_THREADS": "2",
        "PYTHONMALLOC": "malloc",
        "PYTHONPATH": str(tmp_path / "runtime"),
    }

    def run(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], env=environment, capture_output=True, text=True
        )

    # A job whose memory is too small shows that the sanitizer watches this very extension.
    overrun = """if True:
        import numpy
        from kernelbind.compute.matmul import tile_loop
        job = tile_loop.TileJob(**dict.fromkeys(tile_loop.TileJob._fields, 1))
        job = job._replace(k=64, depth=64, block_stride=64, has_post_ops=0)
        tile_loop.prepare(job, [None] * 16, [])(numpy.zeros(4, numpy.uint8))"""
    caught = run("-c", overrun).stderr
    assert "AddressSanitizer" in caught and "copy_block" in caught, caught
    tests = (machine.ROOT / "tests/bindings" / name for name in TESTS)
    # The list of skipped tests would push a failure out of the message.
    done = run("-m", "pytest", "-q", "-s", "-rf", *tests)
    assert done.returncode == 0, done.stdout[-12000:] + done.stderr[-6000:]
