"""Each typed function, through Intel's loader with validation on, into our recording driver."""

import json

import pytest

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind_gen.plans.package import plan_packages
from kernelbind_gen.spec.loading import load_api
from support import level_zero, machine

FUNCTIONS = [name for name, value in vars(ze.raw.Lib).items() if isinstance(value, rt.Symbol)]


@pytest.fixture(scope="module")
def outcomes():
    program = "import json, support.ze_sweep as s; print(json.dumps(s.Sweep().run()))"
    return json.loads(level_zero.run_recording(program))


@pytest.mark.parametrize("function", FUNCTIONS)
@pytest.mark.stand_in
def test_arguments_reach_c_and_outputs_come_back(outcomes, function):
    assert outcomes[function] == "ok", outcomes[function]


@pytest.mark.stand_in
def test_the_sweep_notices_a_wrong_argument_and_a_wrong_output():
    program = """
    from kernelbind import ze
    from support.ze_sweep import Sweep
    setter, getter = ze.Kernel.set_group_size, ze.Kernel.suggest_group_size
    ze.Kernel.set_group_size = lambda self, **sizes: setter(self, *reversed(sizes.values()))
    ze.Kernel.suggest_group_size = lambda self, **sizes: getter(self, **sizes)[::-1]
    print(*[name for name, outcome in Sweep().run().items() if outcome != "ok"])
    """
    assert level_zero.run_recording(program) == "zeKernelSetGroupSize zeKernelSuggestGroupSize"


def test_all_but_two_are_typed_and_everything_has_a_summary_and_a_version():
    api = load_api(machine.ROOT / "spec/ze")
    raw_only = {name for p in plan_packages(api) for group in p.raw_only for name in group.symbols}
    assert raw_only & {*FUNCTIONS} == {"zeCommandListVisitExt", "zeGraphVisitExt"}
    for kind in ("functions", "handles", "structs", "enums"):
        entries = getattr(api.definitions, kind).items()
        assert [name for name, entry in entries if not (entry.summary and entry.since)] == []
