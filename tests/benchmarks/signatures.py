"""Draws kernels from a seed: a signature, and the arguments and sizes of a series of launches.

Nothing here knows a binding. Each kernel adds a sum of its arguments to ``out[0]``, so a launch
with a wrong or a stale argument shows in the result.
"""

import random
from typing import NamedTuple

import numpy as np

from support.opencl import SCALAR_TYPES

LAUNCHES = 48
# How often each kind of argument is drawn.
KINDS = {"buffer": 32, "scalar": 28, "vector": 8, "local": 7, "slice": 7, "struct": 6}
KINDS |= {"svm": 5, "image": 4, "sampler": 3}
# A buffer, an image, a sampler or an allocation is one of this many, and a slice one of ROWS rows.
CHOICES, ROWS = 3, 8
_COMMON_TYPES = ["float"] * 6 + ["int"] * 6 + [*SCALAR_TYPES]


class Argument(NamedTuple):
    """``values`` has an entry for each launch: numbers, a count of bytes, or a choice's index.

    ``form`` says how the program holds a value, such as in a tuple or in a NumPy record.
    """

    name: str
    kind: str
    form: str
    c_type: str
    dtype: np.dtype
    values: list

    @property
    def changes(self):
        return len(set(self.values)) > 1

    def __str__(self):
        detail = self.c_type if self.kind in ("scalar", "vector") else self.kind
        return " ".join(filter(None, [self.form, detail])) + "'" * self.changes


class Case(NamedTuple):
    """With ``sets_all`` false, a launch sets only those arguments that change."""

    name: str
    arguments: list[Argument]
    sizes: list[tuple[int, ...]]
    local_size: tuple[int, ...] | None
    size_type: type
    sets_all: bool
    wants_event: bool

    @property
    def size_changes(self):
        return len(set(self.sizes)) > 1

    def __str__(self):
        size = f"{len(self.sizes[0])}D {self.size_type.__name__}" + "'" * self.size_changes
        notes = [size, *["only changes"] * (not self.sets_all), *["event"] * self.wants_event]
        return f"{self.name}({', '.join(map(str, self.arguments))}), {', '.join(notes)}"


def draw(seed, count, kinds=KINDS):
    """A case depends only on the seed and its number, so a larger count adds to the same cases."""
    return [_case(random.Random(f"{seed} {at}"), f"k{at}", kinds) for at in range(count)]


def _case(dice, name, kinds):
    drawn = dice.choices(list(kinds), list(kinds.values()), k=dice.randint(1, 9))
    if "sampler" in drawn and "image" not in drawn:
        drawn.append("image")
    arguments = [_argument(dice, name, f"a{at}", kind) for at, kind in enumerate(drawn, 1)]
    group = dice.choice([(16,), (16,), (16,), (4, 4), (4, 4), (4, 2, 2)])
    has_local_size = "local" in drawn or dice.random() < 0.5
    # Without a local size PoCL compiles the kernel again for each global size.
    most = 8 if has_local_size else 2
    groups = _series(dice, lambda: dice.randint(1, most), 0.4)
    return Case(
        name,
        arguments,
        sizes=[(group[0] * count, *group[1:]) for count in groups],
        local_size=group if has_local_size else None,
        size_type=np.int64 if dice.random() < 0.3 else int,
        sets_all=dice.random() < 0.8,
        wants_event=dice.random() < 0.2,
    )


def _series(dice, one, chance_of_change=0.5):
    if dice.random() < chance_of_change:
        return [one() for _ in range(LAUNCHES)]
    return [one()] * LAUNCHES


def _argument(dice, kernel, name, kind):
    c_type, form = dice.choice(_COMMON_TYPES), ""
    dtype = np.dtype(SCALAR_TYPES[c_type])

    def number(dtype):
        return (float if dtype.kind == "f" else int)(dice.randint(1, 100))

    if kind == "scalar":
        form, values = dice.choice(["Python", "NumPy"]), _series(dice, lambda: number(dtype))
    elif kind == "vector":
        lanes, form = dice.choice([2, 2, 3, 4, 4, 8]), dice.choice(["tuple", "tuple", "NumPy"])
        c_type += str(lanes)
        values = _series(dice, lambda: tuple(number(dtype) for _ in range(lanes)))
    elif kind == "struct":
        members = [SCALAR_TYPES[each] for each in dice.choices(_COMMON_TYPES, k=dice.randint(2, 6))]
        c_type, dtype = f"{kernel}_{name}", np.dtype(",".join(members), align=True)
        form = dice.choice(["NumPy", "tuple", "dict"])
        values = _series(dice, lambda: tuple(number(dtype[each]) for each in dtype.names))
    elif kind == "local":
        form = dice.choice(["fresh", "kept"])
        values = _series(dice, lambda: 128 * dice.randint(1, 16), 0.5 * (form == "fresh"))
    elif kind == "slice":
        # A slice that starts at 0 would need no sub-buffer.
        form = dice.choice(["row", "range"])
        values = _series(dice, lambda: dice.randrange(1, ROWS), 1)
    else:
        values = _series(dice, lambda: dice.randrange(CHOICES))
    return Argument(name, kind, form, c_type, dtype, values)


def source(cases):
    return "\n".join(map(_kernel_source, cases))


def _kernel_source(case):
    c_types = {np.dtype(code): name for name, code in SCALAR_TYPES.items()}
    image = next((each.name for each in case.arguments if each.kind == "image"), None)
    structs, parameters, terms = [], ["global int *out"], []
    for position, (name, kind, _, c_type, dtype, _) in enumerate(case.arguments, 1):
        if kind == "struct":
            members = "".join(f"{c_types[dtype[each]]} {each}; " for each in dtype.names)
            structs.append(f"typedef struct {{ {members}}} {c_type};\n")
        const = "const " * (position % 2)
        declared, term = {
            "scalar": (f"{c_type} ", name),
            "vector": (f"{c_type} ", f"{name}.s0 + 2 * {name}.s1"),
            "struct": (f"{c_type} ", " + ".join(f"(int){name}.{f}" for f in dtype.names or ())),
            "local": (f"local {c_type} *", f"{name}[0] = 1"),
            "image": ("read_only image2d_t ", f"read_imagef({name}, (int2)(0, 0)).x"),
            "sampler": ("sampler_t ", f"read_imagef({image}, {name}, (float2)(5.5f, 0.5f)).x"),
        }.get(kind, (f"global {const}{c_type} *", f"{name}[0]"))
        parameters.append(declared + name)
        terms.append(f"{position} * (int)({term})")
    return f"""{"".join(structs)}kernel void {case.name}({", ".join(parameters)}) {{
    if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
        out[0] += get_global_size(0) + {" + ".join(terms)};
}}"""
