"""Throws seeded wrong types, sizes, layouts and call orders at a typed package.

Run it in a subprocess: the outcome of every call must be a result or a documented exception.
"""

import enum
import inspect
import random
import re
import sys

import numpy as np

from kernelbind import errors
from kernelbind import runtime as rt
from kernelbind.kernels import LocalMemory
from support.coverage import in_python, typed_callables
from support.memory import at_page_end

DOCUMENTED = (errors.Error, TypeError, ValueError, OverflowError)
INTEGERS = [0, 0, 0, 1, 1, 1, 2, 3, 4, 4, 8, 16, 64, 4096, -1, 2**31, 2**32 - 1, 2**63, 2**64 - 1]


class Fuzzer:
    def __init__(self, packages, seed, objects, avoid=(), fixed=None):
        """``fixed`` gives the value of every parameter of some name."""
        self.fixed = fixed or {}
        self.random = random.Random(seed)
        self.packages = {package.__name__.rpartition(".")[2]: package for package in packages}
        self.objects = list(objects)
        self.extensions = [
            (key, name)
            for key, package in self.packages.items()
            for name in package.__all__
            if getattr(getattr(package, name), "_extends", ())
            and "Unsafe" not in getattr(package, name).__doc__
        ]
        self.protected = len(self.objects)
        self.callables = [
            (dotted, holder, key)
            for package in packages
            for dotted, holder, key in typed_callables(package)
            if not any(re.fullmatch(pattern, dotted) for pattern in avoid)
            and key != "from_address"
            and "Unsafe" not in (getattr(holder, key).__doc__ or "")
        ]

    def run(self, calls):
        """Returns how many of the calls gave a result."""
        return sum(self.call(*self.random.choice(self.callables)) for _ in range(calls))

    def call(self, dotted, holder, key):
        found = inspect.getattr_static(holder, key)
        target = holder if key == "__init__" else getattr(holder, key)
        target = (lambda self: found.__get__(self)) if isinstance(found, property) else target
        described = holder if key == "__init__" else in_python(holder, key)
        try:
            arguments = self.arguments(described, holder, spare_only=key == "close")
            print(dotted, repr(arguments)[:600], file=sys.stdout, flush=True)
            # A C method takes its object only by position.
            own = [arguments.pop("self")] if "self" in arguments else []
            self.collect(target(*own, **arguments))
        except DOCUMENTED:
            return False
        return True

    def arguments(self, target, holder=None, spare_only=False):
        arguments = {}
        for name, parameter in inspect.signature(target).parameters.items():
            if name == "self":
                arguments[name] = self.instance(holder, self.protected * spare_only)
            elif name in self.fixed:
                arguments[name] = self.fixed[name]
            elif parameter.default is parameter.empty or self.random.random() < 0.35:
                is_junk = self.random.random() < 0.04
                arguments[name] = self.junk() if is_junk else self.value(parameter.annotation)
        return arguments

    def collect(self, result):
        if isinstance(result, (list, tuple)):
            for item in result[:4]:
                self.collect(item)
        elif isinstance(result, rt.Reference):
            self.objects.append(result)
            if len(self.objects) > self.protected + 80:
                del self.objects[self.random.randrange(self.protected, len(self.objects))]

    def instance(self, cls, start=0):
        candidates = [found for found in self.objects[start:] if isinstance(found, cls)]
        if not candidates:
            raise TypeError(f"there is no {cls.__name__} yet")
        return self.random.choice(candidates)

    def junk(self):
        odd_arrays = [np.zeros((4, 4)).T, np.zeros(8)[::2], np.zeros(2, object), np.zeros(2, ">i4")]
        plain = [None, "", "x\0", b"", 1.5, -1, 2**70, [], [None], {}, object(), True]
        return self.random.choice([*odd_arrays, *plain, self.random.choice(self.objects)])

    def value(self, annotation):
        choose = self.random.choice
        alternative = choose(re.findall(r"[\w.]+(?:\[.*\])?", annotation))
        head, _, inner = alternative.removesuffix("]").partition("[")
        if head in ("Sequence", "Iterable", "list"):
            return [self.value(inner) for _ in range(choose([0, 1, 1, 1, 2, 2, 3, 3, 4]))]
        if head == "tuple":
            return tuple(self.value(part) for part in inner.split(", "))
        if head == "Buffer":
            return at_page_end(np.zeros(choose([0, 1, 4, 8, 16, 60, 64, 4096]), np.uint8))
        simple = {
            "int": INTEGERS,
            "float": [0.0, 1.0, -2.5, float("nan"), 3],
            "bool": [False, True],
            "str": ["", "scale", "x", "é"],
            "bytes": [b"", b"x"],
            "None": [None],
            "object": [None],
            "Callable": [lambda *arguments: None],
        }
        if head in simple:
            return choose(simple[head])
        package, _, name = head.partition(".")
        if head == "rt.Struct":
            package, name = choose(self.extensions)
        cls = getattr(self.packages[package], name)
        if issubclass(cls, enum.Enum):
            is_known = cls.__members__ and self.random.random() < 0.95
            return choose([*cls.__members__.values()] if is_known else [0, 999, 9999999])
        if not issubclass(cls, rt.Struct) and cls is not LocalMemory:
            return self.instance(cls)
        if "Unsafe" in cls.__doc__:
            raise TypeError(f"a {name} is outside the promise")
        samples = [found for found in self.objects if isinstance(found, cls)]
        if samples and self.random.random() < 0.7:
            return self.mutated(choose(samples))
        return cls(**self.arguments(cls))

    def mutated(self, sample):
        """A valid struct with at most one field changed gets further than a random one."""
        fields = {
            name: getattr(sample, name) for name in inspect.signature(type(sample)).parameters
        }
        changes = list(self.arguments(type(sample)).items())
        return type(sample)(**fields | dict(self.random.sample(changes, min(1, len(changes)))))
