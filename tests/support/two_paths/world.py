"""What the comparison needs to know of one library."""

import contextlib
import enum
import re

from kernelbind import errors
from kernelbind import runtime as rt
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.two_paths import plans_of
from support.two_paths.spy import Spy
from support.ze_samples import resolve


class World:
    packages, status_type, failures = (), "", ()
    # The parameters and fields whose values are addresses that nothing can check.
    trusted = ("address",)
    # Changed arguments don't reach the library through these functions.
    fragile = "^$"
    # Whether it is up to the device if a command has ended, and so is held no more, after its call.
    ends_commands_by_itself = False

    def __init__(self, api=None):
        package = self.packages[0]
        self.api = api or load_api(machine.ROOT / "spec" / package.__name__.rpartition(".")[2])
        self.spy, self.shared = Spy(self.api, package.raw.library, self), []
        self.destructors = {handle.destroy for handle in self.api.definitions.handles.values()}
        self.destructors |= {
            *filter(re.compile("Free|CloseIpc").search, self.api.definitions.functions)
        }
        self.plans = plans_of(self.packages)

    def named(self):
        return [(f"shared {type(each).__name__} {n}", each) for n, each in enumerate(self.shared)]

    def valid(self, function, dice, is_full):
        """Returns arguments by name. Without ``is_full`` they are the fewest that will do."""
        self.dice, self.function, found = dice, function, {}
        if function.key == "from_address":
            self._lent = self.instance(function.holder, function)
            return {"address": int(self._lent), "parent": self._lent}
        if "self" in function.parameters:
            found["self"] = self.instance(function.holder, function)
            if function.key == "close" and any(found["self"] is each for each in self.shared):
                found["self"] = rt.handle_of(function.holder, rt.resource(found["self"]))
        special = self.special(function, found.get("self"))
        for name, parameter in function.parameters.items():
            is_wanted = is_full or parameter.default is parameter.empty
            if name not in found and (is_wanted or f"{name}!" in special):
                make = special.get(f"{name}!") or special.get(name)
                found[name] = make() if make else self.of_annotation(parameter.annotation, function)
        return found

    def special(self, function, owner):
        """Returns what makes some parameters' values. A name with ``!`` is never left out."""
        return {}

    def of_annotation(self, annotation, function):
        head, inner = re.match(r"([\w.]+)(?:\[(.*)\])?", annotation).groups()
        if head in ("Sequence", "Iterable"):
            return [] if inner == "rt.Struct" else [self.of_annotation(inner, function)]
        simple = {"int": 0, "float": 1.5, "bool": self.dice.random() < 0.5, "str": ""}
        simple["Callable"] = lambda *arguments: None
        if head in simple:
            return simple[head]
        cls = getattr(rt, head[3:]) if head.startswith("rt.") else resolve(head)
        if issubclass(cls, enum.Enum):
            return next(iter(cls))
        return self.instance(cls, function)

    def instance(self, cls, function):
        raise NotImplementedError

    def foreign(self, handle):
        """Returns a handle like this one from another context, where there is such a thing."""
        return handle

    def is_fragile(self, function):
        return bool(re.search(self.fragile, function.name))

    def is_called_by(self, function, c_name):
        """A finaliser has nobody to tell of a failure, so its call is never scripted."""
        is_in_finaliser = c_name in self.destructors and function.name not in self.plans
        return c_name in function.c_names and not is_in_finaliser

    def is_remembered(self, c_name, selector):
        """Whether the runner may answer a query from its memory, where a wrapper asks again."""
        return False

    def statuses(self, function):
        """Returns the failures, and any other statuses that the spec lists for a function."""
        found = list(self.failures)
        for name in function.c_names:
            if name in self.api.definitions.functions:
                listed = self.api.definitions.functions[name].statuses
                found += map(self.api.integer, [*listed.success, *listed.truth, *listed.empty])
        return [status for status in found if status]

    def forward(self, name, real, arguments):
        return real(*arguments)

    def vary(self, dice):
        """May change how the library answers next."""

    def settle(self):
        rt.api_of(self.shared[0]).pending.sweep_all()


def attempt(action):
    with contextlib.suppress(errors.Error):
        return action()
