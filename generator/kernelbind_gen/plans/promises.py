"""Says in words what a wrapper raises, and who owns what after it."""

import re
from collections.abc import Iterator

from kernelbind_gen.plans.site import Site
from kernelbind_gen.spec.syntax import CType

_CALLBACK_LIVES = {
    "fired": "it has been called",
    "destroyed": "the object is destroyed",
    "closed": "its handle is gone",
}


def promised(site: Site) -> tuple[tuple[tuple[tuple[str, ...], str], ...], str]:
    return tuple(_raises(site)), " ".join(_ownership(site))


def _raises(site: Site) -> Iterator[tuple[tuple[str, ...], str]]:
    function, manifest = site.function, site.resolver.api.manifest
    returns_status = manifest.status and function.returns == CType(manifest.status.type)
    if (returns_status and function.result.status) or any(p.status for p in site.params.values()):
        yield (f"{site.resolver.names.module(manifest.name)}.Error",), "The C call failed."
    if function.extension:
        yield ("kernelbind.errors.NotAvailableError",), f"The driver lacks {function.extension}."
    elif function.unsupported or function.since not in (None, "1.0"):
        yield ("kernelbind.errors.NotAvailableError",), "The library is too old, or can't do this."
    if any(r.parameters for r in site.chosen.values()) or any(
        p.releases and k != site.owner for k, p in site.params.items()
    ):
        yield ("TypeError", "ValueError", "OverflowError"), "An argument is wrong."


def _ownership(site: Site) -> Iterator[str]:
    function, params = site.function, site.params
    results = [(site.resolver.api.resolve(function.returns), function.result.borrowed)]
    results += [(site.type_of(key), p.borrowed) for key, p in params.items() if p.dir != "in"]
    handles = site.resolver.api.definitions.handles
    borrowed = [is_borrowed for c_type, is_borrowed in results if c_type.base in handles]
    is_hidden = any(param.hidden and param.completes for param in params.values())
    if re.search(r"\b(Allocation|Mapping)\b", function.result.python or ""):
        yield "The memory is given up once it is closed or collected, and nothing uses it."
    elif borrowed and all(borrowed):
        yield "The result refers to an object that exists already."
    elif borrowed and not is_hidden:
        kept = [key for key, p in params.items() if p.keep == "result" or key == site.anchor]
        names = [_name(site, key) for key in kept if not params[key].sibling]
        is_event = any(param.completes for param in params.values())
        yield (
            "The caller owns the result"
            + f", which keeps {_listed(names)} alive" * (bool(names) and not is_event)
            + "."
        )
    if function.holds == "completion":
        yield "What the command uses is kept alive for as long as it may run."
    elif function.holds:
        keeper = _name(site, function.holds if function.holds in params else str(site.anchor))
        yield f"The other arguments are kept alive by {keeper}."
    for key, param in params.items():
        if param.releases:
            yield f"It ends {_name(site, key)}."
        elif param.slot:
            yield f"It keeps {_name(site, key)} alive until that is replaced."
        elif (
            param.user_data
            and param.keep != "result"
            and key in site.chosen
            and site.chosen[key].parameters
        ):
            yield f"It keeps {_name(site, key)} alive until {_CALLBACK_LIVES[param.until]}."


def _name(site: Site, key: str) -> str:
    return "this object" if key == site.owner else site.python_name(key)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
