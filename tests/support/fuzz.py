"""Throws seeded wrong types, sizes, layouts and call orders at a typed package.

Run it in a subprocess: the outcome of every call must be a result or a documented exception.
Each step is a line of Python, which is logged and then run, so the log is itself a program.
"""

import ast
import enum
import functools
import inspect
import itertools
import random
import re
import sys

from kernelbind import errors
from kernelbind import runtime as rt
from kernelbind.kernels import LocalMemory
from support.coverage import in_python, typed_callables

DOCUMENTED = (errors.Error, TypeError, ValueError, OverflowError)
INTEGERS = [0, 0, 0, 1, 1, 1, 2, 3, 4, 4, 8, 16, 64, 4096, -1, 2**31, 2**32 - 1, 2**63, 2**64 - 1]
_IMPORTS = """\
import numpy as np
from kernelbind import {}
from support.fuzz import allowed, replaced
from support.memory import at_page_end"""
_JUNK = ["np.zeros((4, 4)).T", "np.zeros(8)[::2]", "np.zeros(2, object)", "np.zeros(2, '>i4')"]
_JUNK += ["object()", *map(repr, [None, "", "x\0", b"", 1.5, -1, 2**70, [], [None], {}, True])]
_SIMPLE = {
    "int": [*map(str, INTEGERS)],
    "float": ["0.0", "1.0", "-2.5", "np.nan", "3"],
    "bool": ["False", "True"],
    "str": [*map(ascii, ["", "scale", "x", "é"])],
    "bytes": ["b''", "b'x'"],
    "None": ["None"],
    "object": ["None"],
    "Any": ["1", "2.5", "(1, 2)"],
    "...": ["0"],
    "dict": ["{}", "{'a': 1}"],
    "Callable": ["lambda *arguments: None"],
    "Buffer": [f"at_page_end(np.zeros({n}, 'u1'))" for n in (0, 1, 4, 8, 16, 60, 64, 4096)],
}
_MOST_SPARE = 80


class _Allowed:
    """Swallows what a step may raise.

    That includes the lack of an earlier step's result, so any step can be cut from a program.
    """

    def __enter__(self):
        pass

    def __exit__(self, kind, error, traceback):
        self.has_raised = kind is not None
        is_lacking = kind is NameError and re.fullmatch(r"v\d+", error.name or "")
        return bool(is_lacking) or isinstance(error, DOCUMENTED)


allowed = _Allowed()


@functools.cache
def _alternatives(annotation):
    node = ast.parse(annotation, mode="eval").body
    if not isinstance(node, ast.BinOp):
        return [annotation]
    return [*_alternatives(ast.unparse(node.left)), ast.unparse(node.right)]


class NoValueError(Exception):
    """The fuzzer has nothing to give for a parameter."""


@functools.cache
def _parameters(target):
    return inspect.signature(target).parameters


def replaced(sample, **changes):
    fields = {name: getattr(sample, name) for name in _parameters(type(sample))}
    return type(sample)(**fields | changes)


def keywords(arguments):
    """The key "*" has the list of a variadic parameter."""
    return ", ".join(f"{name}{'=' * (name != '*')}{value}" for name, value in arguments.items())


class Fuzzer:
    """A value here is its source text. Only the program's variables hold the objects."""

    def __init__(self, packages, seed, objects, avoid=(), fixed=None, log=None, variables=None):
        """``fixed`` gives the value of every parameter of some name."""
        self.fixed = fixed or {}
        self.random = random.Random(seed)
        self.log, self.variables = log or sys.stdout, {} if variables is None else variables
        self.packages = {package.__name__.rpartition(".")[2]: package for package in packages}
        self.extensions = [
            (key, name)
            for key, package in self.packages.items()
            for name in package.__all__
            if getattr(getattr(package, name), "_extends", ())
            and "Unsafe" not in getattr(package, name).__doc__
        ]
        self.callables = [
            (f"{prefix}.{dotted}", holder, key)
            for prefix, package in self.packages.items()
            for dotted, holder, key in typed_callables(package)
            if not any(re.fullmatch(pattern, dotted) for pattern in avoid)
            and key != "from_address"
            and "Unsafe" not in (getattr(holder, key).__doc__ or "")
        ]
        self.names = (f"v{number}" for number in itertools.count())
        # A family is the objects that may meet in one call, such as those of one context.
        self.families, self.family = {}, None
        # The variables that may be closed or deleted.
        self.spare = []
        self.execute(_IMPORTS.format(", ".join(self.packages)))
        for found in objects:
            name = next(self.names)
            self.variables[name], self.families[name] = found, None

    def run(self, steps):
        """Returns how many of the steps gave a result."""
        results = 0
        for _ in range(steps):
            self.family = None
            try:
                results += self.step()
            except NoValueError:
                continue
            while len(self.spare) > _MOST_SPARE:
                self.drop(self.random.choice(self.spare))
        return results

    def step(self):
        return self.call(*self.random.choice(self.callables))

    def execute(self, source):
        print(source, file=self.log, flush=True)
        exec(source, self.variables)

    def attempt(self, statement):
        self.execute(f"with allowed: {statement}")
        return not allowed.has_raised

    def evaluate(self, expression):
        """Returns the variables of the objects that it gave, or ``None`` if it raised."""
        name = next(self.names)
        if not self.attempt(f"{name} = {expression}"):
            return None
        result, names = self.variables[name], []
        if isinstance(result, rt.Reference):
            names = [name]
        elif isinstance(result, (list, tuple)):
            places = [n for n, item in enumerate(result[:4]) if isinstance(item, rt.Reference)]
            if names := [next(self.names) for _ in places]:
                items = ", ".join(f"{name}[{place}]" for place in places)
                self.attempt(f"{', '.join(names)} = {items}; del {name}")
        for each in names:
            self.keep(each)
        return names

    def keep(self, name):
        self.families[name] = self.family
        self.spare.append(name)

    def drop(self, name):
        del self.families[name]
        self.spare.remove(name)
        self.attempt(f"del {name}")

    def call(self, dotted, holder, key):
        if key == "__init__":
            target, arguments = dotted.removesuffix(".__init__"), self.arguments(holder)
        else:
            arguments = self.arguments(in_python(holder, key), holder, spare_only=key == "close")
            target = f"{arguments.pop('self')}.{key}" if "self" in arguments else dotted
        if isinstance(inspect.getattr_static(holder, key), property):
            return self.evaluate(target) is not None
        return self.invoke(target, arguments) is not None

    def invoke(self, target, arguments):
        return self.evaluate(f"{target}({keywords(arguments)})")

    def arguments(self, target, holder=None, spare_only=False):
        arguments = {}
        for name, parameter in _parameters(target).items():
            if name == "self":
                arguments[name] = self.instance(holder, self.spare if spare_only else None)
            elif parameter.kind is parameter.VAR_POSITIONAL:
                arguments["*"] = self.value(f"list[{parameter.annotation}]")
            elif name in self.fixed:
                arguments[name] = repr(self.fixed[name])
            elif parameter.default is parameter.empty or self.random.random() < 0.35:
                is_junk = self.random.random() < 0.04
                arguments[name] = self.junk() if is_junk else self.value(parameter.annotation)
        return arguments

    def instances(self, cls, among=None):
        names = self.families if among is None else among
        return [name for name in names if isinstance(self.variables[name], cls)]

    def instance(self, cls, among=None):
        """A step's first object decides the family from which most of the others come."""
        candidates = self.instances(cls, among)
        if self.family is not None and self.random.random() < 0.93:
            candidates = [name for name in candidates if self.families[name] == self.family]
        if not candidates:
            raise NoValueError
        name = self.random.choice(candidates)
        if self.family is None:
            self.family = self.families[name]
        return name

    def junk(self):
        return self.random.choice([*_JUNK, self.random.choice([*self.families])])

    def value(self, annotation):
        choose = self.random.choice
        alternative = choose(_alternatives(annotation))
        head, _, inner = alternative.removesuffix("]").partition("[")
        if head in ("Sequence", "Iterable", "list"):
            count = choose([0, 1, 1, 1, 2, 2, 3, 3, 4])
            return f"[{', '.join(self.value(inner) for _ in range(count))}]"
        if head == "tuple":
            return f"({', '.join(map(self.value, inner.split(', ')))},)"
        if head in _SIMPLE:
            return choose(_SIMPLE[head])
        package, name = choose(self.extensions) if head == "rt.Struct" else head.split(".")
        cls = getattr(self.packages[package], name)
        if issubclass(cls, enum.Enum):
            if cls.__members__ and self.random.random() < 0.95:
                return f"{package}.{name}.{choose([*cls.__members__])}"
            return choose(["0", "999", "9999999"])
        if cls is LocalMemory:
            # The extension's class has no signature to read.
            return f"{package}.{name}({self.value('int')})"
        if not issubclass(cls, rt.Struct):
            return self.instance(cls)
        if "Unsafe" in cls.__doc__:
            raise NoValueError
        arguments, samples = self.arguments(cls), self.instances(cls)
        if samples and self.random.random() < 0.7:
            # A valid struct with at most one field changed gets further than a random one.
            change = dict(self.random.sample([*arguments.items()], min(1, len(arguments))))
            return f"replaced({choose(samples)}, {keywords(change)})"
        return f"{package}.{name}({keywords(arguments)})"
