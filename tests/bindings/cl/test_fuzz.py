import os

import pytest

from support import cl_fuzz, features

# Each plant is a fault that only a sequence of steps reaches: the third unmap that succeeds.
PLANT = """
import ctypes, os, time
from kernelbind import cl

unmap, done = cl.CommandQueue.enqueue_unmap_mem_object, []

def planted(self, memobj: "cl.Mem", mapping: "cl.Mapping", **options):
    done.append(int(unmap(self, memobj, mapping, **options)))
    if len(done) == 3:
        {fault}

planted.__wrapped__ = unmap
cl.CommandQueue.enqueue_unmap_mem_object = planted
"""


# The fuzzer compares what its maps and reads show, which takes a device that runs commands.
@pytest.mark.executes
@pytest.mark.opencl_fuzz
@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.release) for seed in range(1, 20))]
)
def test_no_sequence_crashes_hangs_or_writes_to_stderr(runtime, seed, tmp_path):
    features.skip_for(runtime.device, features.FLUSH_WAITS)
    assert cl_fuzz.try_seed(runtime.name, seed, tmp_path) > cl_fuzz.STEPS // 4


@pytest.mark.stand_in
@pytest.mark.parametrize(
    ("fault", "report"),
    [
        ("ctypes.string_at(0)", "exited with -11"),
        ("os.write(2, b'a mere remark')", "a mere remark"),
        pytest.param("time.sleep(1000)", "It hung", marks=pytest.mark.release),
    ],
)
def test_a_failing_sequence_is_a_program_that_fails_again(
    both_runtimes, fault, report, tmp_path, capsys, monkeypatch
):
    # AddressSanitizer, where it is loaded, would turn the planted crash into a report of its own.
    monkeypatch.setenv("ASAN_OPTIONS", f"{os.environ.get('ASAN_OPTIONS', '')}:handle_segv=0")
    plant, seconds = PLANT.format(fault=fault), 20 if report == "It hung" else 120
    with pytest.raises(AssertionError, match=report):
        cl_fuzz.try_seed("pocl", 0, tmp_path, 500, seconds, prelude=plant)
    (saved,) = tmp_path.iterdir()
    assert saved.read_text() in capsys.readouterr().out
    again = f"{plant}\nimport runpy\nrunpy.run_path({str(saved)!r})"
    assert report in cl_fuzz.run_program("-c", again, seconds=seconds)[0]
    assert cl_fuzz.run_program(saved)[0] == ""
