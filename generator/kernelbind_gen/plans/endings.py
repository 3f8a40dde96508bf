"""Plans the calls that end a handle, and the results that end together with their owner."""

import functools
from collections.abc import Iterator

from kernelbind_gen.plans import call, roles
from kernelbind_gen.plans.choice import is_repeated
from kernelbind_gen.plans.resolver import NoTypedForm
from kernelbind_gen.plans.site import Site
from kernelbind_gen.spec import places
from kernelbind_gen.spec.model import Api


@functools.lru_cache(8)
def chosen_destructors(api: Api) -> frozenset[str | None]:
    """The functions that a create names in its ``destroy``, in place of the handle's own."""
    return frozenset(param.handle.destroy for _, param in places.params(api))


def is_offered(api: Api, destructor: str) -> bool:
    """Whether a function that ``close()`` ends in is a method too, as ``abort`` may be."""
    is_destructor = any(each.destroy == destructor for each in api.definitions.handles.values())
    function = api.definitions.functions[destructor]
    releases = any(param.handle.releases for param in function.params.values())
    return is_destructor and releases and function.name not in (None, "close")


@functools.lru_cache(8)
def ends_at_once(api: Api) -> bool:
    """Whether the API has objects whose end must not wait for a holder that nobody can see."""
    handles = api.definitions.handles.values()
    deferred = chosen_destructors(api) | {handle.destroy for handle in handles}
    for path, function in places.functions(api):
        name, params = str(path[1]), function.params.values()
        if any(param.keep == "owner" for param in params):
            return True
        is_typed = api.is_typed(function) and not (function.raw_only or function.unconfirmed)
        is_direct = not function.result.hook and (name not in deferred or is_offered(api, name))
        if is_typed and is_direct and any(p.handle.releases and not p.convert for p in params):
            return True
    return False


def plan_ends(site: Site) -> Iterator[call.End]:
    function, chosen = site.function, tuple(site.chosen.values())
    for name, param in site.params.items():
        if param.convert or not param.handle.releases:
            continue
        is_sliced = any(isinstance(role, roles.Timeout) for role in chosen)
        is_once = not (is_repeated(chosen) or is_sliced or function.bound or function.instead)
        if not (is_once and isinstance(site.chosen[name], roles.Handle)):
            raise NoTypedForm("only a call that is made once can end a handle, and not an array")
        yield call.End(name, param.handle.releases == "on_success")


def plan_parts(site: Site, result: call.Result | None) -> Iterator[call.PartOf]:
    answers: dict[str | None, object] = {
        name: role.answer for name, role in site.chosen.items() if isinstance(role, roles.Single)
    }
    answers[None] = result.answer if isinstance(result, call.Returned) else None
    new = [
        key for key, each in answers.items() if isinstance(each, roles.Owned | roles.Constructed)
    ]
    for owner in (name for name, param in site.params.items() if param.keep == "owner"):
        if not (new and isinstance(site.chosen[owner], roles.Handle)):
            raise NoTypedForm(f"{owner} is an owner, so it must be one handle that makes another")
        yield from (call.PartOf(part, owner) for part in new)
