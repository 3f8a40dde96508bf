"""Writes a spec as the C header that a test driver of ours is built on."""

from dataclasses import replace

from kernelbind_gen import c_header


def types_and_constants(api):
    enums = api.definitions.enums.values()
    enumerators = {member for enum in enums if not enum.type for member in enum.members}
    lines = ["#pragma once", *(f"#include <std{name}.h>" for name in ("bool", "def", "int"))]
    for name, value in api.values.items():
        if name not in enumerators and isinstance(value, int):
            lines.append(f"#define {name} {value}u")
    definitions = api.definitions.model_copy(update={"functions": {}})
    return "\n".join([*lines, c_header.declarations(replace(api, definitions=definitions))])
