"""The back end on Level Zero."""
