"""The runner and the Python wrappers give the same, for random calls of every typed function."""

import os

import pytest

from kernelbind import loomc
from support import machine, two_paths

pytestmark = two_paths.needs_extension


@pytest.mark.parametrize("seed", two_paths.seeds(10))
def test_every_function_does_the_same_on_both_paths(seed):
    real = os.environ.get("KERNELBIND_LOOMC_LIBRARY")
    library = real or machine.driver_file("own/libloomc_stand_in.so")
    world = ["loomc", "Loomc" if real else "StandIn"]
    two_paths.check(two_paths.run_both(world, seed, KERNELBIND_LOOMC_LIBRARY=library), [loomc])
