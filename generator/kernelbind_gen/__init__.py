"""Turns a YAML description of a C API into bindings, stubs and reference pages."""
