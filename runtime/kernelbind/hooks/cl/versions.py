"""OpenCL's two ways of writing a version."""

import functools
import re


class Version(int):
    """A packed version number. It compares as OpenCL means it to."""

    __slots__ = ()

    @classmethod
    def of(cls, major: int, minor: int, patch: int = 0) -> "Version":
        """Packs a version."""
        return cls(major << 22 | minor << 12 | patch)

    @property
    def major(self) -> int:
        """The first part."""
        return self >> 22

    @property
    def minor(self) -> int:
        """The second part."""
        return self >> 12 & 0x3FF

    @property
    def patch(self) -> int:
        """The third part."""
        return self & 0xFFF

    def __str__(self) -> str:
        return f"{self.major}.{self.minor}.{self.patch}"

    def __repr__(self) -> str:
        return f"Version.of({self.major}, {self.minor}, {self.patch})"


@functools.cache
def decode(packed: int) -> Version:
    """A list of extensions repeats a few versions, so each is made only once."""
    return Version(packed)


def parse(text: str) -> Version:
    """Reads the first number in a string such as "OpenCL 3.0 PoCL 7.1"."""
    found = re.search(r"(\d+)\.(\d+)", text)
    return Version.of(*map(int, found.groups())) if found else Version.of(1, 0)
