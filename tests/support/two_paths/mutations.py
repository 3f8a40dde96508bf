"""Turns valid arguments into others: wrong ones, and right ones of an unusual kind."""

import copy
import functools
import inspect
import signal

import numpy as np

from kernelbind import runtime as rt
from support.fuzz import INTEGERS

_EDGES = [255, 256, 2**16, 2**31 - 1, -(2**31), -(2**31) - 1, 2**32, 2**63 - 1, -(2**63), 2**64]


class Index:
    def __init__(self, number):
        self._number = number

    def __index__(self):
        return self._number


@functools.cache
def _subclass(cls):
    return type(f"Own{cls.__name__}", (cls,), {})


def closed_twin(handle):
    if isinstance(handle, rt.Allocation):
        twin = handle.part(0)
    else:
        twin = rt.handle_of(type(handle), rt.resource(handle))
    twin.close()
    return twin


class Mutator:
    def __init__(self, dice, world):
        self.dice, self.pick, self.world = dice, dice.choice, world

    def arguments(self, valid, parameters):
        """Changes a value or two. One that was left out starts from its default."""
        changed = dict(valid)
        names = [name for name in parameters if name not in self.world.trusted]
        for name in self.dice.sample(names, min(len(names), self.pick([1, 1, 1, 2]))):
            change = self.subject if name == "self" else self.value
            changed[name] = change(valid.get(name, parameters[name].default))
        return changed

    def spread(self, arguments, parameters, is_wrong=False):
        """Returns what goes by position, and what by keyword."""
        keywords, positional = dict(arguments), []
        for name, parameter in parameters.items():
            if parameter.kind is parameter.VAR_POSITIONAL and name in keywords:
                given = keywords.pop(name)
                positional += given if isinstance(given, (list, tuple)) else [given]
                break
            is_named = parameter.kind is parameter.KEYWORD_ONLY or self.dice.random() < 0.15
            if name not in keywords or (is_named and name != "self"):
                break
            positional.append(keywords.pop(name))
        # A name that was put together is not the interned one.
        pairs = [("".join(name) if self.pick([0, 1]) else name, v) for name, v in keywords.items()]
        keywords = dict(self.dice.sample(pairs, len(pairs)))
        if not is_wrong:
            return positional, keywords
        return self.pick(
            [
                (positional[:-1], keywords),
                (positional, dict(pairs[1:])),
                ([*positional, *[None] * (len(parameters) + 1 - len(positional))], keywords),
                (positional, keywords | {"unknown": 1}),
                (positional, keywords | dict([*arguments.items()][:2])),
                ([], arguments),
            ]
        )

    def value(self, value):
        if self.dice.random() < 0.15:
            return self.junk()
        kinds = [
            (bool, self.boolean),
            (int, self.integer),
            (float, self.real),
            (str, self.text),
            ((np.ndarray, np.generic, bytes), self.buffer),
            (rt.Reference, self.reference),
            ((list, tuple), self.sequence),
            (rt.Struct, self.struct),
        ]
        for cls, change in kinds:
            if isinstance(value, cls):
                return change(value)
        return self.pick([self.junk(), self.integer(4), []])

    def junk(self):
        return self.pick([None, None, "x", b"", 1.5, -1, 2**70, [], [None], {}, ..., True, (1, 2)])

    def boolean(self, value):
        return self.pick([not value, not value, int(value), 2, np.bool_(value), np.zeros(2, bool)])

    def integer(self, value):
        number = int(value)
        alike = [np.uint64(number % 2**64), np.int8(number % 128), np.array(number % 2**63)]
        alike += [Index(number), float(number), _subclass(int)(number), number, number + 1]
        members = [signal.SIGINT, *alike]
        if isinstance(value, (rt.OpenEnum, rt.OpenFlags)):
            cls = type(value)
            members = [*cls.__members__.values()][:9]
            members += [cls(1 << 14), cls.unchecked(1 << 14), signal.SIGINT]
        return self.pick(self.pick([INTEGERS, _EDGES, alike, members]))

    def real(self, value):
        edges = [float("nan"), float("-inf"), 3.2e38, 3.5e38, -0.0, 1e-50, 10**400, 1j]
        return self.pick([*edges, 3, np.float32(value), np.float64(value), True])

    def text(self, value):
        odd = ["", "é", f"{value}\0", "\ud800", "x" * 255, "x" * 256, "x" * 2000]
        return self.pick([*odd, value.encode(errors="replace"), _subclass(str)(value), [value]])

    def buffer(self, value):
        data = np.frombuffer(memoryview(value).tobytes(), "u1").copy()
        frozen = data.copy()
        frozen.flags.writeable = False
        right = [data, bytearray(data), memoryview(data), data.reshape(1, -1)]
        short = [data[:-1].copy(), data[:1].copy(), data[:0].copy()]
        odd = [data.repeat(2)[::2], np.zeros((8, 8), "u1").T, data.astype(">u2"), np.zeros(4, "O")]
        return self.pick([*right, *short, *odd, frozen, data.tobytes()])

    def subject(self, handle):
        return handle if handle.closed else self.pick([closed_twin, self._alike])(handle)

    def reference(self, value):
        ways = [self.world.foreign, self.world.foreign, lambda _: self.pick(self.world.shared)]
        if isinstance(value, (rt.Handle, rt.Allocation)):
            ways += [self.subject] * 3
        return self.pick(ways)(value)

    def _alike(self, value):
        if isinstance(value, rt.Allocation):
            return value.part(0, self.pick([1, value.nbytes]))
        return rt.handle_of(_subclass(type(value)), rt.resource(value))

    def sequence(self, value):
        items = list(value)
        if items and self.dice.random() < 0.4:
            index = self.dice.randrange(len(items))
            items[index] = self.value(items[index])
            return items
        others = [tuple(items), iter(items), _subclass(list)(items), [], items[:-1], items[::-1]]
        # The longest needs more room than the runner has on its stack.
        others += [items * 2, items + items[:1], (items * 140)[:140], *items[:1]]
        if all(type(item) is int and 0 <= item < 2**63 for item in items):
            others.append(np.array(items, "i8"))
        return self.pick(others)

    def struct(self, value):
        fields = [name for name in value._fields if name not in self.world.trusted]
        way, twin = self.dice.random(), copy.copy(value)
        if way < 0.4 and isinstance(value, rt.Vector):
            return self.sequence(value)
        if way > 0.9:
            given = inspect.signature(type(value)).parameters
            is_whole = not isinstance(value, rt.Union)
            return _subclass(type(value))(**{key: getattr(value, key) for key in given if is_whole})
        if fields:
            name = "next" if getattr(value, "next", None) and way < 0.3 else self.pick(fields)
            setattr(twin, name, self.value(getattr(value, name)))
        return twin
