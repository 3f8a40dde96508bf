"""The hand-written guards and helpers that each API's spec names."""
