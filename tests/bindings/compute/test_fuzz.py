import pytest

from support import compute_fuzz, gates

SEEDS = [0, 1, 2, *(pytest.param(seed, marks=pytest.mark.release) for seed in range(3, 30))]


@pytest.mark.executes
@pytest.mark.parametrize("seed", SEEDS)
def test_random_commands_on_streams_give_numpys_results(target, seed):
    if target.name == "intel-spirv":
        pytest.skip("the streams are those of the target that takes source")
    compute_fuzz.Program(target.device, seed, not gates.why_not(target.device)).run(
        150 if seed < 3 else 400
    )
