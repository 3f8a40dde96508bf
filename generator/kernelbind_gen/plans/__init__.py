"""Turns the checked model into plans: frozen data that says what each call does, in no language."""
