"""Runs one seeded program in two processes, with the extension and without it, and compares them.

program.py makes the calls. A world gives it valid arguments, and mutations.py spoils them. spy.py
sees what C receives, and sights.py puts everything in words that don't depend on addresses.
"""

import importlib
import json
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import pytest

from kernelbind import native
from support import machine
from support.coverage import typed_callables

needs_extension = pytest.mark.skipif(not native.is_in_use, reason=native.why_not)
_PROGRAM = "import sys, support.two_paths.program as program; program.main(sys.argv[1])"


class Call(NamedTuple):
    function: str
    given: str
    is_warm: bool
    has_succeeded: bool
    seen: dict
    """All that must be the same on both paths."""
    is_by_runner: bool


def seeds(in_all):
    return [0, *(pytest.param(seed, marks=pytest.mark.release) for seed in range(1, in_all))]


def run_both(world, seed, only=".*", planted=(), **environment):
    """Returns pairs of calls. ``world`` is a module of this folder, a class, and its arguments."""
    options = json.dumps({"world": world, "seed": seed, "only": only, "planted": planted})

    def run(is_native):
        settings = {"KERNELBIND_NATIVE": int(is_native), "PYTHONHASHSEED": 0, **environment}
        # The sanitizer's copy of the package is found this way.
        settings["PYTHONPATH"] = os.environ.get("PYTHONPATH")
        # Some functions write a file with the name that they are given.
        with tempfile.TemporaryDirectory() as folder:
            printed = machine.run_python(_PROGRAM, options, timeout=280, cwd=folder, **settings)
        lines = printed.splitlines()
        return [Call(*json.loads(line)) for line in lines]

    with ThreadPoolExecutor() as pool:
        ours, theirs = pool.map(run, [True, False])
    assert not any(call.is_by_runner for call in theirs)
    return list(zip(ours, theirs, strict=True))


def differences(pairs):
    """Returns the first of each function, since later ones may only follow from that."""
    found = {}
    for ours, theirs in pairs:
        for aspect in ours.seen:
            if ours.seen[aspect] != theirs.seen[aspect]:
                found.setdefault(
                    ours.function,
                    f"{ours.function}({ours.given[:400]}), {'warm' if ours.is_warm else 'cold'}\n"
                    f"  {aspect} with the extension: {ours.seen[aspect]}\n"
                    f"  {aspect} without it:         {theirs.seen[aspect]}",
                )
    return found


def functions_of(packages):
    """Yields each typed function's full name, its holder and its attribute's name."""
    for package in packages:
        for dotted, holder, key in typed_callables(package):
            yield f"{package.__name__.rpartition('.')[2]}.{dotted}", holder, key


def plans_of(packages):
    """Asks the plans themselves, since other tests put their own wrappers around the methods."""
    found = {}
    for package in packages:
        for plans in importlib.import_module(f"{package.__name__}._plans").PLANS.values():
            found |= {f"{package.__name__.rpartition('.')[2]}.{n}": plans[n] for n in plans}
    return {name: found[name] for name, _, _ in functions_of(packages) if name in found}


def check(pairs, packages, lacking=()):
    """``lacking`` names the functions that can't succeed on this library. They are still called."""
    assert not (found := differences(pairs)), "\n".join([*found.values()][:10])
    calls = [ours for ours, _ in pairs]
    every = {name for name, _, _ in functions_of(packages)}
    left_out = every - {call.function for call in calls if call.is_warm}
    assert not left_out, f"never called: {left_out}"
    succeeded = [call for call in calls if call.has_succeeded]
    failing = every - {call.function for call in succeeded if not call.is_warm} - {*lacking}
    assert not failing, f"never succeeded: {failing}"
    served = {call.function for call in succeeded if call.is_by_runner}
    passed_on = plans_of(packages).keys() - served - {*lacking}
    assert not passed_on, f"planned, and yet always left to the wrapper: {passed_on}"
    assert len([call for call in succeeded if call.seen["C received"]]) > len(calls) / 4
    assert len(calls) - len(succeeded) > len(calls) / 4
