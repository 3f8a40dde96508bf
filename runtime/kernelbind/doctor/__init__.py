"""Tells which libraries and devices this machine has."""
