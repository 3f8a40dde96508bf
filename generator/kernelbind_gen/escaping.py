"""Keeps the spec's text mere text in whatever it is rendered into."""

import functools
import re
import textwrap


def docstring(text: str) -> str:
    escaped = text.strip().replace("\\", "\\\\").replace('"""', r"\"\"\"")
    escaped = re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", escaped)
    if "\n" in escaped:
        return f'"""{escaped}\n"""'
    return f'"""{escaped}{" " * escaped.endswith(chr(34))}"""'


@functools.cache
def wrapped(text: str, hanging: int = 0) -> str:
    indent = " " * hanging
    return textwrap.fill(
        text, 84, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )


def rst(text: str) -> str:
    escaped = re.sub(r"([\\*`|<>@]|_(?!\w)|:(?! ))", r"\\\1", text)
    escaped = re.sub(r"[\x00-\x1f\x7f]", " ", escaped)
    # Anything but a plain word at the start could open a list, a directive or a table.
    return escaped if re.match(r"$|[A-Za-z]\w*(?:[ ,-]|$)", text) else f"\\ {escaped}"


def heading(text: str, rule: str) -> str:
    title = rst(text)
    # A wide character takes two columns, and the rule must not be the shorter.
    return f"{title}\n{rule * max(4, len(title) + sum(ord(letter) > 127 for letter in title))}"
