"""The meta-tests: nothing in the typed layer goes untested, and nothing asked for is untyped."""

import pytest

from kernelbind import cl
from kernelbind_gen.plans.package import plan_packages
from kernelbind_gen.spec.loading import load_api
from support import coverage, machine, opencl


@pytest.mark.executes
def test_every_typed_callable_that_the_runtime_supports_was_tested(runtime, request):
    if not request.config.getoption("--require-coverage"):
        pytest.skip("it needs the whole suite: pass --require-coverage")
    everything = {name for name, _, _ in coverage.typed_callables(cl)}
    tested, lacking = coverage.succeeded[runtime.name], opencl.LACKS[runtime.name]
    assert not (untested := everything - tested - lacking), " ".join(sorted(untested))
    assert not (wrongly_listed := lacking - (everything - tested)), " ".join(wrongly_listed)


def test_the_core_and_the_promised_extensions_are_typed_whole():
    api = load_api(machine.ROOT / "spec/cl")
    functions = api.definitions.functions
    raw_only = {name for group in plan_packages(api)[0].raw_only for name in group.symbols}
    promised = {name for name in api.definitions.extensions if "subgroup" in name} | {
        None,
        "cl_khr_il_program",
        "cl_khr_command_buffer",
        "cl_intel_unified_shared_memory",
    }
    members = {k: m for enum in api.definitions.enums.values() for k, m in enum.members.items()}
    wanted = {name for name, entry in (functions | members).items() if entry.extension in promised}
    assert functions
    assert sum(function.since is not None for function in functions.values()) == 115
    assert sorted(wanted & raw_only) == []
    assert {
        name for name, entry in functions.items() if entry.extension not in promised
    } <= raw_only
