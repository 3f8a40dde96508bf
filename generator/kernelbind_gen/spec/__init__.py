"""Reads an API folder into a checked, frozen model."""
