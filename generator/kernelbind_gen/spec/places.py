"""Walks a spec's functions, parameters and fields, each with its path."""

from collections.abc import Iterator

from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Function, Param, StructField
from kernelbind_gen.spec.yaml_reader import KeyPath


def functions(api: Api) -> Iterator[tuple[KeyPath, Function]]:
    """Further forms and signatures too."""
    for name, function in api.definitions.functions.items():
        yield ("functions", name), function
        for key in ("forms", "signatures"):
            for label, form in getattr(function, key).items():
                yield ("functions", name, key, label), form


def params(api: Api) -> Iterator[tuple[KeyPath, Param]]:
    callbacks = ((("callbacks", name), each) for name, each in api.definitions.callbacks.items())
    for path, signature in (*functions(api), *callbacks):
        for name, param in signature.params.items():
            yield (*path, "params", name), param


def fields(api: Api) -> Iterator[tuple[KeyPath, StructField]]:
    for name, struct in api.definitions.structs.items():
        for key, field in struct.fields.items():
            yield ("structs", name, "fields", key), field
