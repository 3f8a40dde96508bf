"""Asks libclang what macros and constants stand for."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from clang import cindex

from kernelbind_gen.importers import c_source, libclang

Value = int | float | str
_INTEGER, _FLOAT, _STRING = 1, 2, 4
_PREFIX = "kernelbind_value_"
# A macro that uses one of these depends on where or when it is compiled, and is no constant.
_VARYING = "__LINE__ __FILE__ __BASE_FILE__ __COUNTER__ __DATE__ __TIME__ __TIMESTAMP__".split()
_VARIES = "kernelbind_varies"
_TOO_WIDE = (cindex.TypeKind.INT128, cindex.TypeKind.UINT128, cindex.TypeKind.POINTER)


class FunctionName(NamedTuple):
    """What a macro stands for if it is another name of a function."""

    name: str


def value_of(variable: Any) -> Value | None:
    """Returns a variable's initial value, if that is a number or a string."""
    library = libclang.library()
    if not (result := library.clang_Cursor_Evaluate(variable)):
        return None
    try:
        kind = library.clang_EvalResult_getKind(result)
        if kind == _INTEGER and variable.type.get_canonical().kind not in _TOO_WIDE:
            number = int(library.clang_EvalResult_getAsLongLong(result))
            return number % 2**64 if library.clang_EvalResult_isUnsignedInt(result) else number
        if kind == _FLOAT:
            return float(library.clang_EvalResult_getAsDouble(result))
        return (
            _text(variable, library.clang_EvalResult_getAsStr(result)) if kind == _STRING else None
        )
    finally:
        library.clang_EvalResult_dispose(result)


def _text(variable: Any, data: bytes) -> str | None:
    """A wide string, or one with a zero inside, is longer than what libclang hands over."""
    (literal,) = (c for c in variable.walk_preorder() if c.kind == cindex.CursorKind.STRING_LITERAL)
    text = data.decode(errors="replace")
    return text if literal.type.get_size() == len(data) + 1 and text.encode() == data else None


def meanings(
    names: Iterable[str], text: str, options: Sequence[str] = ()
) -> dict[str, Value | FunctionName]:
    """Compiles each macro as a variable's value, after ``text``, and keeps the constants."""
    text += "".join(f"#undef {name}\n#define {name} {_VARIES}\n" for name in _VARYING)
    listed, first = list(names), text.count("\n") + 1
    lines = (
        f"static __auto_type {_PREFIX}{index} = {name};\n" for index, name in enumerate(listed)
    )
    unit = c_source.compile_text(text + "".join(lines), options)
    failed = {fault.place.line - first for fault in c_source.errors(unit)}
    found: dict[str, Value | FunctionName] = {}
    for cursor in unit.cursor.get_children():
        if cursor.kind == cindex.CursorKind.VAR_DECL and cursor.spelling.startswith(_PREFIX):
            index = int(cursor.spelling.removeprefix(_PREFIX))
            meaning = None if index in failed else _function(cursor) or value_of(cursor)
            found |= {} if meaning is None or _VARIES in str(meaning) else {listed[index]: meaning}
    return found


def _function(variable: Any) -> FunctionName | None:
    kinds = cindex.CursorKind
    *path, last = variable.walk_preorder()
    is_bare = all(each.kind in (kinds.UNEXPOSED_EXPR, kinds.PAREN_EXPR) for each in path[1:])
    is_function = last.kind == kinds.DECL_REF_EXPR and last.referenced.kind == kinds.FUNCTION_DECL
    return FunctionName(last.spelling) if is_bare and is_function else None


def numbers(expressions: Mapping[str, str], typedefs: Mapping[str, str]) -> dict[str, int | float]:
    """For a registry, which has C expressions and no header."""
    lines = [
        f"typedef __{name.upper()}_TYPE__ {name}_t;"
        for size in (8, 16, 32, 64, "ptr")
        for name in (f"int{size}", f"uint{size}")
    ]
    lines += ["typedef __SIZE_TYPE__ size_t;", *(f"typedef {t} {n};" for n, t in typedefs.items())]
    limits = ("SIZE", *(f"{sign}INT{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64)))
    lines += [f"#define {name}_MAX __{name}_MAX__" for name in limits]
    lines += [f"#define {name} ({' '.join(text.split())})" for name, text in expressions.items()]
    found = meanings(expressions, "\n".join([*lines, ""]))
    values = {name: value for name, value in found.items() if isinstance(value, (int, float))}
    # A mask such as 0xFF << 24 overflows C's int, and is meant as these bits.
    masks = (name for name in values if values[name] < 0 and "<<" in expressions[name])
    return values | {name: values[name] % 2**32 for name in masks}
