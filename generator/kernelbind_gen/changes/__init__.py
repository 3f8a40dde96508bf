"""Compares two releases of an API, and says what the later one breaks."""
