"""The runner and the Python wrappers give the same, for random calls of every typed function."""

import pytest

from kernelbind import dnnl
from support import two_paths

pytestmark = two_paths.needs_extension


@pytest.mark.parametrize("seed", two_paths.seeds(10))
def test_every_function_does_the_same_on_both_paths(seed):
    # oneDNN takes a limit on its instructions only before its first use.
    lacking = ["dnnl.set_max_cpu_isa"]
    two_paths.check(two_paths.run_both(["onednn", "OneDNN"], seed), [dnnl], lacking)
