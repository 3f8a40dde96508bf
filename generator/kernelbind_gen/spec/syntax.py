"""The small languages inside the spec's scalars: C types, numbers, versions and hooks."""

import functools
import re
from dataclasses import dataclass, field, replace

IDENTIFIER = r"[A-Za-z_][A-Za-z0-9_]*"

_C_TYPE = re.compile(
    r"(?P<const>const )?(?P<volatile>volatile )?"
    r"(?P<base>(?:float|double) _Complex|"
    rf"(?:(?:struct|union|unsigned|signed|long|short) )*{IDENTIFIER})"
    r"(?P<late_const> const)?(?P<stars>(?:\*(?: const)?(?: volatile)?)*)"
    r"(?P<lengths>(?:\[[A-Za-z0-9_]*\])*)"
)
_HOOK = re.compile(rf"(?P<target>{IDENTIFIER}\.{IDENTIFIER})\((?P<arguments>[A-Za-z0-9_, ]*)\)")
_INTEGER = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F]{1,16}|0|[1-9][0-9]{0,19})")
_REAL = re.compile(r"[-+]?(?:(?:[0-9]+\.[0-9]*|[0-9]+(?=e))(?:e[-+]?[0-9]+)?|\.inf|\.nan)")


@dataclass(frozen=True)
class CType:
    """A type such as ``const char**`` or ``char[64]``. ``const`` is that of the base."""

    base: str
    const: bool = False
    stars: tuple[str, ...] = ()
    lengths: tuple[str, ...] = ()
    volatile: bool = field(default=False, compare=False)
    is_resolved: bool = field(default=False, compare=False)

    @property
    def depth(self) -> int:
        return len(self.stars)

    @property
    def is_plain(self) -> bool:
        return not (self.stars or self.lengths)

    @property
    def item(self) -> "CType":
        """What an array holds, or what a pointer points to."""
        if self.lengths:
            return replace(self, lengths=self.lengths[1:])
        return replace(self, stars=self.stars[:-1])

    def declare(self, name: str) -> str:
        qualifiers = "const " * self.const + "volatile " * self.volatile
        head = f"{qualifiers}{self.base}{''.join(self.stars)} {name}".rstrip()
        return head + "".join(f"[{length}]" for length in self.lengths)

    def __str__(self) -> str:
        return self.declare("")


@functools.cache
def parse_c_type(text: str) -> CType:
    tidy = re.sub(r" (?=[*\[\]])|(?<=\[) ", "", " ".join(text.replace("*", "* ").split()))
    match = _C_TYPE.fullmatch(tidy)
    if match is None:
        raise ValueError(f"'{text}' is not a C type; a function pointer goes under 'callbacks'")
    return CType(
        match["base"],
        bool(match["const"] or match["late_const"]),
        tuple(re.findall(r"\*(?: const)?(?: volatile)?", match["stars"])),
        tuple(re.findall(r"\[(\w*)\]", match["lengths"])),
        bool(match["volatile"]),
    )


@dataclass(frozen=True)
class Hook:
    """A call of a hand-written function, whose arguments are names and nothing else."""

    target: str
    arguments: tuple[str, ...]


def parse_hook(text: str) -> Hook:
    match = _HOOK.fullmatch(text)
    if match is None:
        raise ValueError(f"'{text}' must have the form module.function(parameter, ...)")
    return Hook(match["target"], tuple(match["arguments"].replace(",", " ").split()))


def is_integer(text: str) -> bool:
    return _INTEGER.fullmatch(text) is not None


def parse_integer(text: str) -> int:
    if not is_integer(text) or not -(2**63) <= int(text, 0) < 2**64:
        raise ValueError(
            f"'{text}' is not a 64-bit integer in decimal or 0x hex, "
            "without leading zeros or underscores"
        )
    return int(text, 0)


def parse_number(text: str) -> int | float:
    if _REAL.fullmatch(text):
        return float(text.replace(".inf", "inf").replace(".nan", "nan"))
    return parse_integer(text)


def version_key(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def parse_condition(text: str) -> bool | Hook:
    """A truth value, or a hook that gives one."""
    return text in ("true", "1") if text in ("true", "false", "1", "0") else parse_hook(text)
