"""The hooks of the package that own_package.py generates."""

from . import guards

__all__ = ["guards"]
