"""Plans the exception class of each status, and which of them a call can raise."""

import functools
from collections.abc import Iterator
from dataclasses import replace

from kernelbind_gen.plans.model import ErrorPlan, Failures
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.spec.schema import Function
from kernelbind_gen.spec.syntax import Hook

NOT_AVAILABLE = "NotAvailableError"
# A package has these under their own names, so that a status of such a name gets another.
_SHARED = (NOT_AVAILABLE, "ClosedError", "InUseError")
_NOT_SUPPORTED = ErrorPlan(
    "NotSupportedError",
    "The driver or the device says that it can't do this.",
    "unsupported",
    (NOT_AVAILABLE,),
)
_UNKNOWN = ErrorPlan("UnknownStatusError", "The status is none that the spec knows.", "unknown", ())


@functools.lru_cache(8)
def plan_errors(names: Names) -> tuple[ErrorPlan, ...]:
    return (_NOT_SUPPORTED, _UNKNOWN, *_of_statuses(names)) if names.api.manifest.status else ()


def _of_statuses(names: Names) -> Iterator[ErrorPlan]:
    api, status = names.api, names.api.manifest.status
    assert status is not None
    classes = (key for key, kind in api.kind_of.items() if kind in ("handles", "enums", "structs"))
    taken = {"Error", _NOT_SUPPORTED.name, _UNKNOWN.name, *map(names.class_name, classes)}
    seen = {api.integer(status.success)}
    for key, member in api.definitions.enums[status.enum].members.items():
        value = api.integer(key)
        if value not in seen:
            seen.add(value)
            words = [word for word in names.member(status.enum, key).lower().split("_") if word]
            words = words or ["status"]
            words = words[1:] if words[0] == "error" and len(words) > 1 else words
            name = names.camel(words).removesuffix("Error") + "Error"
            shared = [NOT_AVAILABLE] * (key in status.unsupported)
            if name in _SHARED and name not in taken:
                shared, name = [*shared, name], name.removesuffix("Error") + "StatusError"
            while name in taken:
                name = f"Other{name}"
            taken.add(name)
            summary = member.meaning or f"The call failed with {key}."
            yield ErrorPlan(
                name, summary, value, (*dict.fromkeys(shared),), key, key in status.common
            )


def plan_failures(names: Names, c_name: str, function: Function) -> Failures:
    api, status = names.api, names.api.manifest.status
    said = (api.manifest.refusals.get(hook, {}).items() for hook in _hooks(function))
    refusals = tuple(dict.fromkeys((str(kind), text) for each in said for kind, text in each))
    has_status = any(param.role == "status" for param in function.params.values())
    if status is None or not (has_status or api.returns_status(c_name, function)):
        return Failures(function.requires, refusals=refusals)
    outcomes, errors = function.statuses, plan_errors(names)
    others = *outcomes.success, *outcomes.empty, *outcomes.unsupported
    no_errors = {api.values.get(code) for code in (*others, *outcomes.prevented, *status.prevented)}
    listed = {api.values.get(code) for code in outcomes.errors} - no_errors
    causes = {api.values.get(code): text for code, text in outcomes.causes.items()}
    own = [
        replace(error, summary=causes.get(error.status, error.summary))
        for error in errors
        if error.status in listed and (error.status in causes or not error.is_common)
    ]
    no_errors |= {error.status for error in own}
    common = [error for error in errors if error.is_common and error.status not in no_errors]
    own += [_NOT_SUPPORTED] * bool(outcomes.unsupported)
    return Failures(function.requires, tuple(own), tuple(common), refusals)


def _hooks(function: Function) -> Iterator[str]:
    named: list[Hook | str | None] = []
    for param in function.params.values():
        named += [param.convert, param.fallback, param.adjust, param.check]
    for hook in *named, *function.guards, function.route, *function.after, function.result.hook:
        if hook:
            yield hook if isinstance(hook, str) else hook.target
