"""Calls each typed function of a world, and prints a line for each call with all that it did."""

import ast
import contextlib
import gc
import importlib
import inspect
import json
import os
import random
import re
import sys
import warnings
import weakref

import numpy as np

from kernelbind import native
from kernelbind import runtime as rt
from support.coverage import in_python
from support.two_paths import functions_of
from support.two_paths.mutations import Mutator
from support.two_paths.sights import Holds, Names, parts
from support.ze_samples import UnreachableError

# A call with a larger number is refused before the library, which might take it at its word.
_TAME = 1 << 16
_CASES, _MUTANTS = 3, 3


class Function:
    def __init__(self, name, holder, key):
        self.name, self.holder, self.key = name, holder, key
        wrapper, found = in_python(holder, key), inspect.getattr_static(holder, key)
        self.code = getattr(wrapper, "__code__", None)
        # Cython has words of its own for a call that misses the signature of a compiled function.
        self.is_generated = not wrapper.__module__.startswith("kernelbind.runtime")
        self.c_names = re.findall(r"\w+", (wrapper.__doc__ or "").partition("In C:")[2])[:4] or [""]
        self.target = holder if key == "__init__" else getattr(found, "fget", getattr(holder, key))
        self.parameters = dict(inspect.signature(wrapper).parameters)
        if key in ("__init__", "from_address"):
            # A call with retain=False would take over a reference that the test does not own.
            left_out = "self", "cls", "retain"
            self.parameters = {k: v for k, v in self.parameters.items() if k not in left_out}


class Case:
    """Some calls of one function on objects of their own, which the first call finds cold."""

    def __init__(self, world, function, dice, is_full):
        self.world, self.function, self.dice = world, function, dice
        self.mutator = Mutator(dice, world)
        self.valid = world.valid(function, dice, is_full)
        self.made, self.watched, self.holds = [], {}, Holds()

    def call_valid(self, status=None):
        self._twice(self.mutator.spread(self.valid, self.function.parameters), status)

    def call_mutant(self):
        way, parameters, spread = self.dice.random(), self.function.parameters, self.mutator.spread
        self.world.vary(self.dice)
        if way < 0.2:
            self.call_valid(self.dice.choice(self.world.statuses(self.function)))
        elif way < 0.3 and self.function.is_generated:
            # What is left may still be a valid call, such as a wait without its time limit.
            self._twice(spread(self.valid, parameters, is_wrong=True), is_refused=True)
        else:
            changed = self.mutator.arguments(self.valid, parameters)
            others = {key: v for key, v in changed.items() if v is not self.valid.get(key)}
            is_wild = self.world.is_fragile(self.function) or any(
                abs(each.__index__()) > _TAME
                for _, each in parts(others, "")
                if hasattr(each, "__index__") and not getattr(each, "ndim", 0)
            )
            self._twice(spread(changed, parameters), is_refused=is_wild)

    def _twice(self, given, status=None, is_refused=False):
        """The scripted ``status`` meets the cold call or the warm one."""
        turn, skipped = self.dice.randrange(2), self.dice.choice([0, 0, 0, 1])
        for is_warm in False, True:
            script = [None] * skipped + [status] if is_warm == turn else []
            self._call(given, is_warm, script, is_refused)

    def _call(self, given, is_warm, script, is_refused):
        function, world = self.function, self.world

        def answer(name):
            if not world.is_called_by(function, name):
                return None
            if name in world.destructors:
                return script.pop() if script else None
            if is_refused or not script:
                return world.failures[0] if is_refused else None
            # A failure lasts for the rest of the call.
            return script[0] if script[0] in world.failures else script.pop(0)

        objects = [*parts(given, "given")]
        names = Names([*world.named(), *objects, *self.made])
        shown = names.describe((given[0], [*given[1].items()]))
        self.holds.start(objects)
        world.spy.start(names, function.code, answer)
        with warnings.catch_warnings(record=True, action="always") as warned:
            try:
                outcome, has_succeeded = function.target(*given[0], **given[1]), True
            except Exception as failure:
                outcome, has_succeeded = names.describe(failure), False
        gc.collect()
        received = world.spy.stop()
        if world.ends_commands_by_itself:
            world.settle()
        seen = {
            "the outcome": names.describe(outcome) if has_succeeded else outcome,
            "C received": _in_order(received, world),
            "the arguments afterwards": names.describe((given[0], [*given[1].items()])),
            "what is held": self.holds.changes(),
            "the warnings": [str(each.message) for each in warned],
        }
        is_by_runner = native.is_in_use and not world.spy.is_in_wrapper
        _report(function.name, shown, is_warm, has_succeeded, seen, is_by_runner)
        self.made += parts(outcome, f"result {len(self.made)}")
        for path, value in [*objects, *self.made]:
            if isinstance(value, rt.Reference) and not value.closed:
                self.watched[path] = weakref.ref(rt.resource(value))
            elif isinstance(value, np.ndarray):
                self.watched[path] = weakref.ref(value)

    def end(self):
        """Drops everything. What is still alive then is held for good."""
        names = Names([*self.world.named(), *parts(self.valid, "valid"), *self.made])
        self.world.spy.start(names)
        self.valid = self.made = self.holds = None
        self.world.settle()
        gc.collect()
        ended = [name for name, _ in self.world.spy.stop() if name in self.world.destructors]
        alive = [path for path, ref in self.watched.items() if ref() is not None]
        seen = {"what is left": alive, "C received": sorted(ended)}
        _report(self.function.name, "the end of a case", False, None, seen, False)


def _in_order(calls, world):
    """The paths drop their variables in different orders, so destructors are listed apart."""
    ended = sorted((call for call in calls if call[0] in world.destructors), key=str)
    return [call for call in calls if call[0] not in world.destructors] + ended


def _report(*fields):
    print(json.dumps(fields), file=_output)


def exercise(world, function, seed):
    """The first two cases start with a valid call: of the fewest arguments, and of all."""
    for number in range(_CASES):
        dice = random.Random(f"{seed} {function.name} {number}")
        case = Case(world, function, dice, is_full=number == 1 or (number > 1 and seed % 2))
        if number < 2:
            case.call_valid()
        for _ in range(_MUTANTS if len(function.parameters) > 1 else 1):
            case.call_mutant()
        if number:
            case.call_valid()
        case.end()


def plant(package, name, old, new):
    """Changes the text of a plan, before the runner has read it."""
    for plans in importlib.import_module(f"kernelbind.{package}._plans").PLANS.values():
        if name in plans:
            assert old in repr(plans[name]), f"the plan of {name} has no {old}"
            plans[name] = ast.literal_eval(repr(plans[name]).replace(old, new, 1))


def main(options):
    global _output
    options = json.loads(options)
    # A library may print too.
    _output = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    assert native.is_in_use == (os.environ["KERNELBIND_NATIVE"] == "1"), native.why_not
    for bug in options["planted"]:
        plant(*bug)
    module, cls, *arguments = options["world"]
    world = getattr(importlib.import_module(f"support.two_paths.{module}"), cls)(*arguments)
    # The collector runs after each call, at the same moment on both paths, and walks little.
    gc.disable()
    for name, holder, key in list(functions_of(world.packages)):
        if re.fullmatch(options["only"], name):
            gc.collect()
            gc.freeze()
            print(name, file=sys.stderr)
            with contextlib.suppress(UnreachableError):
                exercise(world, Function(name, holder, key), options["seed"])
    _output.flush()
    # A spy is Python, which no destructor can call while the interpreter shuts down.
    os._exit(0)
