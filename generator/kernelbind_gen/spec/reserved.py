"""The C names that the raw layer can't have, or can't write out in its class."""

import keyword

_OWN_ATTRIBUTES = ("_derived", "_isolated", "_isolates", "_load", "_noun", "_root", "_uses")
# The class's body refers to these.
_USED = ("rt", "float")


def is_special(name: str) -> bool:
    """Whether an attribute of this name means something to Python or to the runtime."""
    return (name.startswith("__") and name.endswith("__")) or name in _OWN_ATTRIBUTES


def needs_setattr(name: str) -> bool:
    """Whether a class can get this attribute only after its body, as with ``None``."""
    return keyword.iskeyword(name) or name.startswith("__") or name in _USED


def is_reserved(name: str) -> bool:
    """Whether a function can't have this name, since wrappers write it out."""
    return is_special(name) or needs_setattr(name)
