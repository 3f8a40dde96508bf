"""The hand-written guards and helpers that each API's spec names."""

# This comes first, since it puts the compiled modules in place of their sources.
import kernelbind.native  # noqa: F401
