"""Describes values so that two processes agree, though their addresses differ."""

import enum
import re
import sys
import weakref
import zlib

import numpy as np

from kernelbind import runtime as rt
from kernelbind.runtime.references import if_open

# Where Linux puts the heap, the stack and the libraries of a position-independent program.
_ADDRESSES = range(1 << 40, 1 << 48)


def parts(value, path):
    """Yields a value and all that it contains, each with the way to it."""
    yield path, value
    if isinstance(value, dict):
        inner = value.items()
    elif isinstance(value, (list, tuple)):
        inner = enumerate(value[:8])
    elif isinstance(value, rt.Struct):
        inner = [(name, getattr(value, name, None)) for name in value._fields]
    else:
        return
    for key, item in inner:
        yield from parts(item, f"{path}.{key}")


class Names:
    """Names each address after the first object that was seen to have it."""

    def __init__(self, objects):
        self._known = {}
        for path, value in objects:
            if isinstance(value, rt.Reference) and not value.closed:
                self.add(int(value), path)
            elif isinstance(value, np.ndarray) and value.size:
                self.add(value.__array_interface__["data"][0], path)

    def add(self, address, name):
        # A hook's own command may be done, and its event freed, before the next event is made.
        if " of clEnqueue" in name and " of clEnqueue" in self._known.get(address, ""):
            del self._known[address]
        self._known.setdefault(address, name)

    def pointer(self, address):
        return self._known.get(address, "some address") if address else None

    def number(self, number):
        return self.pointer(number) if number in _ADDRESSES else number

    def data(self, data):
        """Short data may be an array of handles."""
        if len(data) % 8 == 0 and len(data) <= 64:
            return [self.number(word) for word in memoryview(data).cast("Q")]
        return data.hex() if len(data) <= 64 else f"{len(data)} bytes, CRC {zlib.crc32(data)}"

    def text(self, text):
        """A compiler's log names its temporary files."""
        return re.sub(r"0x[0-9a-f]{9,}|\b\d{13,15}\b|tempfile_\w+", "...", text)

    def describe(self, value):
        """Types count too: an enumerator is not its number, nor a tuple a list."""
        kind = type(value).__name__
        if isinstance(value, rt.Reference):
            return f"{kind}({self._resource(if_open(value))}, {getattr(value, 'nbytes', '')})"
        if isinstance(value, (list, tuple)):
            return f"{kind}({', '.join(map(self.describe, value))})"
        if isinstance(value, rt.Struct):
            fields = (self.describe(getattr(value, name, ...)) for name in value._fields)
            return f"{kind}({', '.join(map('{}={}'.format, value._fields, fields))})"
        if isinstance(value, (np.ndarray, bytes, bytearray, memoryview)):
            is_data = getattr(value, "dtype", None) != np.dtype(object)
            return f"{kind}({is_data and self.data(memoryview(value).tobytes())})"
        if isinstance(value, int):
            name = value.name if isinstance(value, enum.Enum) else ""
            return f"{kind}({self.number(int(value))}{name or ''})"
        if isinstance(value, Exception):
            return f"{kind}({self.text(str(value))}, {getattr(value, 'status', None)!r})"
        return self.text(repr(value))

    def _resource(self, held):
        if held is None:
            return "closed"
        parents = [self.pointer(one.address) for one in held.parents if type(one) is rt.Resource]
        owner = "owned" if held.destroy else "borrowed"
        return f"{self.pointer(held.address)}, {owner}, {held.state}, made from {parents}"


class Holds:
    """Tells which objects the calls of one case have come to hold, or have let go of too often."""

    def __init__(self):
        # For each object's identity: the object, and the references that it has gained in calls.
        self._gains = {}

    def start(self, objects):
        self._values, self._resources = {}, {}
        for path, value in objects:
            if isinstance(value, rt.Reference) and not value.closed:
                self._resources[path] = weakref.ref(rt.resource(value))
            if isinstance(value, (rt.Reference, rt.Struct, np.ndarray, bytearray, list)):
                self._values.setdefault(id(value), path)
                self._gains.setdefault(id(value), [value, 0])
        value = None
        self._before = self._counts()

    def _counts(self):
        values = {key: sys.getrefcount(self._gains[key][0]) for key in self._values}
        held = {path: ref() and sys.getrefcount(ref()) for path, ref in self._resources.items()}
        return values, held

    def changes(self):
        """The paths lend memory with different numbers of references, so there only signs count."""
        (values, held), (values_before, held_before) = self._counts(), self._before
        found = []
        for key, path in self._values.items():
            self._gains[key][1] += values[key] - values_before[key]
            if gain := self._gains[key][1]:
                found.append(f"{path} is {'held' if gain > 0 else 'short of a reference'}")
        return found + [
            f"the C object of {path} gained {count and count - held_before[path]}"
            for path, count in held.items()
            if count != held_before[path]
        ]
