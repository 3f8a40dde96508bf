"""Decides what each part of the model becomes in Python. Templates only lay it out."""
