"""A random header, a library that implements it, and questions about both in C and in Python."""

import random
from typing import NamedTuple

INTEGERS = [
    "signed char",
    "unsigned char",
    "short",
    "uint16_t",
    "int",
    "unsigned",
    "long",
    "uint64_t",
]
LITERALS = [
    "1",
    "3u",
    "017",
    "0x7Fl",
    "'a'",
    "'\xe9'",
    'sizeof("\xff\xfe")',
    "UINT64_C(5)",
    "sizeof(short)",
    "R_BIT(4)",
    "(size_t)-2",
]
NUMBERS = [*INTEGERS, *["float", "double"] * 5]
COMPLEX = ["float _Complex", "double _Complex"]
# These differ in C, but meet each other in Python, or meet a name that generated code uses.
VARIABLES = (
    "n N from from_ size _size getSize get_size self class None x c_x lib name __pad".split()
)
TYPES = "buffer Buffer sequence any callable iterable lib error Error class_var".split()
FUNCTIONS = "getSize get_size exit exit_ import import_ raw min range setattr list complex".split()
ENUMERATORS = "R_KEY_a R_KEY_A None True __R_MAX name value mro Any str".split()

LIBRARY = """#include <string.h>
#include "r.h"
static void fill(void *to, size_t size, int seed) {
    /* No byte is 0x7f or above, so no floating number is a NaN. */
    for (size_t i = 0; i < size; i++) ((unsigned char *)to)[i] = (37 * i + seed) % 120 + 1;
}
static uint64_t mix(uint64_t hash, const void *from, size_t size) {
    for (size_t i = 0; i < size; i++) hash = hash * 131 + ((const unsigned char *)from)[i];
    return hash;
}
#define MIX(x) hash = mix(hash, &(x), _Generic(x, long double: 10, default: sizeof(x)));
#define BITS(x) hash = hash * 131 + (x);
"""
IN_C = """#include <stdio.h>
#include "r.h"
#define SHOW(x) printf((x) < 0 ? "%lld\\n" : "%llu\\n", (long long)(x));
#define FILL(s) for (size_t i = 0; i < sizeof s; i++) ((unsigned char *)&s)[i] = 37 * i + 171
"""
IN_PYTHON = """import array, r
from r.raw import ffi, lib
def filled(name):
    made = ffi.new(name + " *")
    ffi.buffer(made)[:] = bytes((37 * i + 171) % 256 for i in range(ffi.sizeof(name)))
    return made
def after(function, items):
    function(items)
    return int(sum(weight * item for weight, item in enumerate(items, 1)))
def is_in_c(name, thing):
    return f"In C: {name}." in " ".join(thing.__doc__.split())
def typed(name):
    return next(t for t in map(r.__getattr__, r.__all__) if t.__doc__ and is_in_c(name, t))
"""


class Question(NamedTuple):
    """A statement of C and an expression of Python that print the same."""

    in_c: str
    in_python: str
    functions: tuple[str, ...] = ()
    """Those that it calls."""


class Header:
    def __init__(self, seed, records=25):
        self.random, self.count = random.Random(seed), 0
        self.lines = ["#include <stddef.h>", "#include <stdint.h>", "#define R_BIT(n) (1u << (n))"]
        self.bodies, self.questions, self.macros = [], [], []
        self.types = [*INTEGERS, "float", "double", "void *"]
        # For each record, the path of each number in it, with the macro that hashes that.
        self.leaves = {}
        # The records that hold only what has a typed form.
        self.values = []
        self.unused = {"r_value": [*TYPES], "r_call": [*FUNCTIONS]}
        for _ in range(records):
            self.macro()
        for _ in range(3):
            self.enum()
        self.clashing_enum()
        for _ in range(records):
            self.record(is_value=self.random.random() < 0.6)
        for _ in range(records):
            self.function()
        for _ in range(4):
            self.array_function()

    @property
    def text(self):
        """In Latin-1, so its accents are bytes that aren't UTF-8."""
        return "\n".join([*self.lines, ""]).encode("latin-1")

    def name(self, prefix):
        if self.unused.get(prefix) and self.random.random() < 0.7:
            names = self.unused[prefix]
            return f"r_{names.pop(self.random.randrange(len(names)))}"
        self.count += 1
        return f"{prefix}{self.count}"

    def variable(self, taken):
        name = self.random.choice(VARIABLES)
        taken.append(name := self.name("f") if name in taken else name)
        return name

    def maybe(self, text, chance=0.3):
        return text * (self.random.random() < chance)

    def ask(self, in_c, in_python, *functions):
        self.questions.append(Question(f"SHOW({in_c})", in_python, functions))

    def declare(self, prototype, body):
        self.lines += [self.maybe("/** Caf\xe9 \xff. */"), f"{prototype};"]
        self.bodies.append(f"{prototype} {{ {body} }}")

    def expression(self, depth, macros):
        if not depth:
            return self.random.choice(LITERALS + macros)
        a, b, c = (self.expression(depth - 1, macros) for _ in range(3))
        forms = [f"{a} + {b}", f"({a}) * 3ul", f"{a} | {b}", f"~{a}", f"({a} > {b} ? {c} : 0)"]
        return self.random.choice([*forms, f"({self.random.choice(INTEGERS)}){a}", f"{a} - {b}"])

    def macro(self):
        name, text = self.name("R_M"), self.expression(2, self.macros[-3:])
        self.macros.append(name)
        self.lines.append(f"#define {name} {text} {self.maybe('// na' + chr(0xEF) + 've')}")
        self.ask(name, f"lib.{name}")

    def enum(self):
        self.types.append(name := self.name("r_enum"))
        value = self.random.choice([-1, 200, 2**31, 2**40])
        packed = self.maybe("__attribute__((packed))")
        self.lines.append(f"typedef enum {packed} {{ {self.name('R_E')} = {value} }} {name};")

    def clashing_enum(self):
        members = self.random.sample(ENUMERATORS, 7)
        self.lines.append(f"typedef enum r_key_e {{ {', '.join(members)}, R_KEY_OLD }} r_key;")
        self.lines.append(f"#define R_KEY_OLD {self.random.choice([-3, 99])}")
        for name in (*members, "R_KEY_OLD"):
            self.ask(name, f"getattr(lib, '{name}')")
        self.ask(" + ".join([*members, "R_KEY_OLD"]), "sum(typed('r_key'))")
        self.ask("sizeof(enum r_key_e)", "ffi.sizeof('enum r_key_e')")

    def members(self, fields, leaves, depth, is_value, taken):
        """``fields`` gets each that has a name, and whether it is a bit-field."""
        for _ in range(self.random.randint(1, 3 if is_value else 4)):
            name, kind = self.variable(taken), self.random.random()
            if kind < (0.1 if is_value else 0.25):
                fields[name], leaves[name] = True, "BITS"
                yield f"{self.random.choice(INTEGERS)} {name} : {self.random.randint(1, 8)};"
            elif kind < (0.3 if is_value else 0.45) and depth:
                own, inner = self.maybe(name, 0.5), {}
                text = " ".join(
                    self.members({} if own else fields, inner, depth - 1, is_value, taken)
                )
                fields.update({own: False} if own else {})
                leaves.update({f"{own}.{path}".lstrip("."): how for path, how in inner.items()})
                yield f"{self.random.choice(['struct', 'union'])} {{ {text} }} {own};"
            else:
                fields[name] = False
                yield self.field(name, leaves, is_value)

    def field(self, name, leaves, is_value):
        shapes = (
            ["{}"] * 5 + ["{}[2]"] if is_value else ["{}", "{}", "{}[2]", "(*{})[2]", "(*{})(int)"]
        )
        shape = self.random.choice(shapes)
        types = [*NUMBERS, *self.values[:3]] if is_value else [*self.types, "long double", *COMPLEX]
        c_type = self.random.choice(types)
        inner = {} if "*" in shape else self.leaves.get(c_type, {})
        for item in [f"{name}[0]", f"{name}[1]"] if shape == "{}[2]" else [name]:
            leaves |= {f"{item}.{path}": how for path, how in inner.items()} or {item: "MIX"}
        aligned = self.maybe("__attribute__((aligned(16)))", 0.05)
        return f"{c_type} {shape.format(name)} {aligned};"

    def record(self, is_value):
        name, fields, leaves = self.name("r_value" if is_value else "r_record"), {}, {}
        pack = self.random.choice([""] * (12 if is_value else 3) + ["1", "2", "4"])
        body = " ".join(self.members(fields, leaves, 2, is_value, []))
        keyword, tag = self.random.choice(["struct", "struct", "union"]), self.maybe(f"{name}_s")
        packed = self.maybe("__attribute__((packed))", 0.1)
        self.lines += [
            f"#pragma pack(push{', ' * bool(pack)}{pack})",
            f"typedef {keyword} {packed} {tag} {{ {body} }} {name};",
            "#pragma pack(pop)",
        ]
        self.leaves[name] = leaves
        self.types += [name] * (len(leaves) < 6)
        self.values += [name] * is_value
        self.declare(
            f"{name} {name}_make(int seed)", f"{name} s; fill(&s, sizeof s, seed); return s;"
        )
        spelled = f"{keyword} {tag}" if tag else name
        self.ask(f"sizeof({spelled})", f"ffi.sizeof('{spelled}')")
        self.ask(f"_Alignof({name})", f"ffi.alignof('{name}')")
        for field, is_bits in fields.items():
            if is_bits:
                in_c = f"{{ {name} s; FILL(s); SHOW(s.{field}) }}"
                self.questions.append(Question(in_c, f"getattr(filled('{name}'), '{field}')"))
            else:
                self.ask(f"offsetof({name}, {field})", f"ffi.offsetof('{name}', '{field}')")

    def function(self):
        """It hashes its arguments, which are enough at times to fill the registers."""
        name, taken, params, body, calls = self.name("r_call"), [], [], [], []
        is_typed = bool(self.values) and self.random.random() < 0.7
        records = self.values if is_typed else [*self.leaves]
        numbers = [*NUMBERS, *COMPLEX, *["long double"] * (not is_typed)]
        in_c, raw, typed = [], [], []
        for seed in range(self.random.choice([1, 2, 3, 8, 14])):
            c_type = self.random.choice(self.random.choice([records, numbers]))
            params.append(f"{c_type} {(key := self.variable(taken))}")
            leaves = {f"{key}.{path}": how for path, how in self.leaves.get(c_type, {}).items()}
            body += [f"{how}({path})" for path, how in (leaves or {key: "MIX"}).items()]
            number = f"({seed} + 2.5j)" if "_Complex" in c_type else str(seed + 1)
            calls += [maker := f"{c_type}_make"] * bool(leaves)
            in_c.append(f"{maker}({seed})" if leaves else number)
            raw.append(f"lib.{maker}({seed})" if leaves else number)
            typed.append(f"typed('{maker}')({seed})" if leaves else number)
        self.declare(
            f"uint64_t {name}({', '.join(params)})",
            f"uint64_t hash = 1; {' '.join(body)} return hash;",
        )
        call = f"{name}({', '.join(in_c)})"
        self.ask(call, f"lib.{name}({', '.join(raw)})", name, *calls)
        if is_typed:
            self.ask(call, f"typed('{name}')({', '.join(typed)})", name, *calls)

    def array_function(self):
        name, length = self.name("r_call"), self.random.randint(1, 4)
        c_type, code = self.random.choice([("int", "i"), ("double", "d"), ("uint16_t", "H")])
        bound, given = f"{self.maybe('static ')}{length}", list(range(2, 2 + length))
        self.declare(
            f"void {name}({c_type} {(key := self.variable([]))}[{bound}])",
            f"for (int i = 0; i < {length}; i++) {key}[i] = {key}[i] * 3 + i;",
        )
        weighted = " + ".join(f"{index + 1} * v[{index}]" for index in range(length))
        in_c = f"{{ {c_type} v[] = {{{str(given)[1:-1]}}}; {name}(v); SHOW({weighted}) }}"
        for function, items in [
            (f"lib.{name}", f"ffi.new('{c_type}[]', {given})"),
            (f"typed('{name}')", given),
            (f"typed('{name}')", f"array.array('{code}', {given})"),
        ]:
            self.questions.append(Question(in_c, f"after({function}, {items})", (name,)))
