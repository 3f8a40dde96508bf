"""The files of overlay/meanings/, which only say what things mean, and change no code."""

from collections.abc import Iterator
from typing import Any

from kernelbind_gen.spec.yaml_reader import KeyPath

FOLDER = "meanings"
PARTS = ("params", "fields", "members")
_WORDS = ("summary", "unit")
_KEYS = {"": (*_WORDS, "requires"), "result": _WORDS, "statuses": ("errors", "prevented", "causes")}


def expand(entry: Any) -> Any:
    """Here a bare scalar is always a summary."""
    if not isinstance(entry, dict):
        return {"summary": entry}
    parts = {key: value for key, value in entry.items() if key in PARTS and isinstance(value, dict)}
    expanded = {key: {name: expand(each) for name, each in parts[key].items()} for key in parts}
    return entry | expanded | ({"result": expand(entry["result"])} if "result" in entry else {})


def misplaced(entry: dict[str, Any], path: KeyPath, allowed: str = "") -> Iterator[KeyPath]:
    """The keys that would do more than describe."""
    for key, value in entry.items():
        is_inner = isinstance(value, dict) and not allowed
        if is_inner and key in PARTS:
            for name, part in value.items():
                yield from misplaced(part, (*path, key, name), "result")
        elif is_inner and key in _KEYS:
            yield from misplaced(value, (*path, key), key)
        elif key not in _KEYS[allowed]:
            yield *path, key
