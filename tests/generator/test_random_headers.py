"""Random declarations and macros. A program that gcc compiles says what each should come to."""

import random
import subprocess

import pytest

from support import machine
from support.generator import gen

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
    "UINT64_C(5)",
    "sizeof(short)",
    "R_BIT(4)",
    "(size_t)-2",
]


class Header:
    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0
        self.lines = ["#include <stddef.h>", "#include <stdint.h>", "#define R_BIT(n) (1u << (n))"]
        self.macros, self.records, self.types = [], {}, [*INTEGERS, "float", "double", "void *"]
        for _ in range(25):
            self.macros.append(name := self.name("R_M"))
            self.lines.append(f"#define {name} {self.expression(2, self.macros[:-1][-3:])}")
        for _ in range(3):
            self.types.append(name := self.name("r_enum"))
            value, packed = (
                self.random.choice([-1, 200, 2**31, 2**40]),
                self.maybe("__attribute__((packed))"),
            )
            self.lines.append(f"typedef enum {packed} {{ {self.name('R_E')} = {value} }} {name};")
        for _ in range(25):
            self.record()

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    def maybe(self, text, chance=0.3):
        return text * (self.random.random() < chance)

    def expression(self, depth, macros):
        if not depth:
            return self.random.choice(LITERALS + macros)
        a, b, c = (self.expression(depth - 1, macros) for _ in range(3))
        forms = [f"{a} + {b}", f"({a}) * 3ul", f"{a} | {b}", f"~{a}", f"({a} > {b} ? {c} : 0)"]
        return self.random.choice([*forms, f"({self.random.choice(INTEGERS)}){a}", f"{a} - {b}"])

    def members(self, fields, depth):
        """``fields`` gets each that has a name, and whether it is a bit-field."""
        for _ in range(self.random.randint(1, 4)):
            name, kind = self.name("f"), self.random.random()
            if kind < 0.25:
                fields[name] = True
                yield f"{self.random.choice(INTEGERS)} {name} : {self.random.randint(1, 8)};"
            elif kind < 0.45 and depth:
                own = self.maybe(name, 0.5)
                inner = " ".join(self.members({} if own else fields, depth - 1))
                fields.update({own: False} if own else {})
                yield f"{self.random.choice(['struct', 'union'])} {{ {inner} }} {own};"
            else:
                fields[name] = False
                shape = self.random.choice(
                    [name, name, f"{name}[3]", f"(*{name})[2]", f"(*{name})(int)"]
                )
                aligned = self.maybe("__attribute__((aligned(16)))", 0.05)
                yield f"{self.random.choice(self.types)} {shape} {aligned};"

    def record(self):
        name, fields = self.name("r_record"), {}
        pack = self.random.choice(["", "", "", "1", "2", "4"])
        body, keyword = (
            " ".join(self.members(fields, 2)),
            self.random.choice(["struct"] * 3 + ["union"]),
        )
        self.lines += [f"#pragma pack(push{', ' * bool(pack)}{pack})"]
        self.lines += [
            f"typedef {keyword} {self.maybe('__attribute__((packed))', 0.15)} {{ {body} }} {name};"
        ]
        self.lines += ["#pragma pack(pop)"]
        self.records[name] = fields
        self.types += [name] * (len(body) < 120)

    def questions(self):
        """Each as a statement of C, and as an expression of Python, that print the same."""
        for name in self.macros:
            yield f"SHOW({name})", f"lib.{name}"
        for name, fields in self.records.items():
            yield f"SHOW(sizeof({name}))", f"ffi.sizeof('{name}')"
            yield f"SHOW(_Alignof({name}))", f"ffi.alignof('{name}')"
            for field, is_bits in fields.items():
                if is_bits:
                    yield f"{{ {name} s; FILL(s); SHOW(s.{field}) }}", f"filled('{name}').{field}"
                else:
                    yield f"SHOW(offsetof({name}, {field}))", f"ffi.offsetof('{name}', '{field}')"


IN_C = """#include <stdio.h>
#include "r.h"
#define SHOW(x) printf((x) < 0 ? "%lld\\n" : "%llu\\n", (long long)(x));
#define FILL(s) for (size_t i = 0; i < sizeof s; i++) ((unsigned char *)&s)[i] = 37 * i + 171
"""
IN_PYTHON = """from r.raw import ffi, lib
def filled(name):
    made = ffi.new(name + " *")
    ffi.buffer(made)[:] = bytes((37 * i + 171) % 256 for i in range(ffi.sizeof(name)))
    return made
"""


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.release) for n in range(2, 30))]
)
def test_the_raw_layer_agrees_with_gcc(seed, tmp_path):
    header, spec = Header(seed), tmp_path / "spec"
    (tmp_path / "r.h").write_text("\n".join([*header.lines, ""]))
    in_c, in_python = zip(*header.questions(), strict=True)
    (tmp_path / "ask.c").write_text(f"{IN_C}int main(void) {{ {' '.join(in_c)} }}")
    subprocess.run(
        ["gcc", "-w", "ask.c", "-o", "ask"], cwd=tmp_path, check=True, capture_output=True
    )
    gen("import", "c-header", tmp_path / "r.h", "--out", spec, "--name", "r", "--namespace", "")
    gen("generate", "--spec", spec, "--out", tmp_path / "out")
    assert "Not checked" not in gen("verify", "r", "--spec", spec, "-I", tmp_path)
    program = IN_PYTHON + "".join(f"print({question})\n" for question in in_python)
    ours = machine.run_python(program, PYTHONPATH=tmp_path / "out").split()
    theirs = subprocess.check_output([tmp_path / "ask"], text=True).split()
    assert dict(zip(in_python, ours, strict=True)) == dict(zip(in_python, theirs, strict=True))
