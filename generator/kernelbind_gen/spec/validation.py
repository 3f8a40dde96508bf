"""Holds YAML data against the schema, and says what is wrong in the spec's own terms."""

import typing
from contextlib import suppress
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from kernelbind_gen.problems import Problem, suggestion
from kernelbind_gen.spec.model import Sources
from kernelbind_gen.spec.yaml_reader import KeyPath

_Model = TypeVar("_Model", bound=BaseModel)
_EXPECTED = {
    "model_type": "a mapping is expected here",
    "dict_type": "a mapping is expected here",
    "tuple_type": "a list is expected here, such as [a, b]",
    "string_type": "a single value is expected here",
    "bool_parsing": "true or false is expected here",
    "bool_type": "true or false is expected here",
    "missing": "this key is needed",
}


def validated(
    model: type[_Model],
    data: Any,
    sources: Sources,
    problems: list[Problem],
    broken: set[str] | None = None,
) -> _Model | None:
    """Takes unknown keys out of ``data``, and tries again. With ``broken``, faulty entries too."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        errors = failure.errors()
    for error in errors:
        path = tuple(
            part
            for part in error["loc"]
            if not str(part).startswith(("[", "literal[", "constrained-"))
        )
        problems.append(sources.problem(path, _cause(model, error)))
        with suppress(LookupError, TypeError, AttributeError):
            if error["type"] == "extra_forbidden":
                _at(data, path[:-1]).pop(path[-1])
            elif broken is not None:
                entry = data[path[0]].pop(path[1])
                broken |= {str(path[1]), *entry.get("members", ())}
    with suppress(ValidationError):
        return model.model_validate(data)
    return None


def _at(data: Any, path: KeyPath) -> Any:
    return _at(data[path[0]], path[1:]) if path else data


def _cause(model: type[BaseModel], error: Any) -> str:
    if error["type"] == "extra_forbidden":
        return "unknown key" + suggestion(error["loc"][-1], _keys_at(model, error["loc"][:-1]))
    if error["type"] == "string_pattern_mismatch":
        return f"'{error['input'][:80]}' must match {error['ctx']['pattern']}"
    return _EXPECTED.get(error["type"]) or str(error["msg"]).removeprefix("Value error, ")


def _keys_at(model: type[BaseModel], path: KeyPath) -> list[str]:
    for part in path:
        if part in model.model_fields:
            inner = model.model_fields[part].annotation
            while arguments := [a for a in typing.get_args(inner) if a not in (..., type(None))]:
                inner = arguments[-1]
            model = inner if isinstance(inner, type) and issubclass(inner, BaseModel) else model
    return [field.alias or name for name, field in model.model_fields.items()]
