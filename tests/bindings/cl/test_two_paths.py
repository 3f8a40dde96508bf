"""The runner and the Python wrappers give the same, for random calls of every typed function."""

import pytest

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError
from support import opencl, two_paths

pytestmark = two_paths.needs_extension


@pytest.mark.stand_in
@pytest.mark.parametrize("seed", two_paths.seeds(6))
def test_every_function_does_the_same_on_both_paths(runtime, both_runtimes, seed):
    pairs = two_paths.run_both(["opencl", "OpenCL", runtime.name], seed)
    two_paths.check(pairs, [cl], {f"cl.{name}" for name in opencl.LACKS[runtime.name]})


# For each function: a piece of its plan, what replaces that, and where the bug must show.
BUGS = {
    "CommandQueue.enqueue_copy_buffer": (
        "'c_src_buffer', 'c_dst_buffer', 'src_offset'",
        "'c_dst_buffer', 'c_src_buffer', 'src_offset'",
        "C received",
    ),
    "CommandQueue.enqueue_svm_memcpy": (
        "('c_dst_ptr', 'c_src_ptr',",
        "('c_dst_ptr',",
        "what is held",
    ),
    "Context.create_program_with_source": ("'owned', ('c_context',)", "'owned', ()", "the outcome"),
    "Device.get_host_timer": ("'one', 'uint64'", "'one', 'int64'", "the outcome"),
    # This one shows only in a warm call.
    "Context.create_user_event": ("'call'", "'constant'", "C received"),
    "Sampler.normalized_coords": ("('boolean', 'uint32')", "'uint32'", "the outcome"),
}


@pytest.mark.stand_in
def test_the_comparison_finds_bugs_that_are_planted_in_plans(both_runtimes):
    planted = [("cl", name, old, new) for name, (old, new, _) in BUGS.items()]
    only = "|".join(f"cl.{name}" for name in [*BUGS, "Mem.size"])
    pairs = two_paths.run_both(["opencl", "OpenCL", "pocl"], 0, only, planted)
    found = {
        (ours.function.removeprefix("cl."), aspect)
        for ours, theirs in pairs
        for aspect in ours.seen
        if ours.seen[aspect] != theirs.seen[aspect]
    }
    assert found >= {(name, aspect) for name, (_, _, aspect) in BUGS.items()}
    assert {name for name, _ in found} == BUGS.keys()


def test_an_answer_that_changes_is_not_remembered(runtime):
    buffer = runtime.buffer(bytes(8))
    before = buffer.reference_count
    cl.raw.lib.clRetainMemObject(pointer := cl.raw.ffi.cast("cl_mem", int(buffer)))
    assert buffer.reference_count == before + 1
    cl.raw.lib.clReleaseMemObject(pointer)


def test_a_remembered_answer_is_that_of_its_own_open_handle(runtime):
    for turn in range(1, 20):
        first, second = runtime.buffer(bytes(turn)), runtime.buffer(bytes(turn + 100))
        for each in first, second:
            rt.resource(each)
        sizes = [each.size for each in (first, first, second, first, second, second)]
        assert sizes == [turn, turn, turn + 100, turn, turn + 100, turn + 100]
        second.close()
        with pytest.raises(ClosedError):
            _ = second.size
