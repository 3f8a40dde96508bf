"""Picks each parameter's role from its C type and what the spec says of it."""

from collections import defaultdict
from collections.abc import Callable

from kernelbind_gen.plans import inputs, outputs, roles
from kernelbind_gen.plans.resolver import NoTypedForm
from kernelbind_gen.plans.site import Site
from kernelbind_gen.spec.syntax import CType

Planner = Callable[[Site, str], roles.Role]
_REPEATING = (roles.Listing, roles.Enumeration, roles.Query)


def choose_roles(site: Site) -> tuple[roles.Role, ...]:
    """Returns them in the order in which they are checked."""
    params, chosen, served = site.params, site.chosen, _served_by_others(site)
    counts = {param.len for param in params.values()}
    first = [
        n for n in params if n not in served and (n not in counts or params[n].role == "manual")
    ]
    planners = {name: _planner(site, name) for name in first}
    # These hand the others' checked values to a hook, so they come last.
    later = inputs.converted, inputs.computed, inputs.rest, inputs.freed
    hooked = [name for name in first if planners[name] in later or params[name].fallback]
    for name in first:
        if name not in hooked:
            chosen[name] = planners[name](site, name)
    for name, measured in _measured(site, roles.Items).items():
        chosen[name] = inputs.item_count(site, name, measured)
    for name in hooked:
        chosen[name] = planners[name](site, name)
    sizes, supplied = _measured(site, roles.Pointer), _supplied(site)
    for name in params:
        if name in sizes:
            chosen[name] = inputs.byte_count(site, name, sizes[name])
        elif name not in chosen and name not in supplied:
            if name in served:
                raise NoTypedForm(f"nothing supplies {name}")
            chosen[name] = _planner(site, name)(site, name)
    repeating = [role for role in chosen.values() if isinstance(role, (*_REPEATING, roles.Manual))]
    if repeating[1:] and any(isinstance(role, _REPEATING) for role in repeating):
        raise NoTypedForm("it fills several arrays of unknown length")
    return tuple(chosen.values())


def is_repeated(chosen: tuple[roles.Role, ...]) -> bool:
    """Whether the call first asks how much room it needs."""
    return any(isinstance(role, _REPEATING) for role in chosen)


def _served_by_others(site: Site) -> set[str | None]:
    """The parameters whose C arguments another parameter's role should supply."""
    names: set[str | None] = set()
    for param in site.params.values():
        names |= {param.lengths, param.callback.user_data, param.array.count}
        if param.array.count:
            names.add(param.len)
    if layout := site.function.query:
        names |= {layout.size, layout.size_ret}
    return names


def _supplied(site: Site) -> set[str | None]:
    names: set[str | None] = set()
    for role in site.chosen.values():
        match role:
            case roles.Spans():
                names.add(role.lengths)
            case roles.Callback():
                names.add(role.user_data)
            case roles.Listing():
                names.add(role.count)
            case roles.Enumeration():
                names |= {role.capacity, role.count}
            case roles.Query():
                names |= {role.size, role.size_ret}
    return names


def _measured(site: Site, kind: type) -> dict[str, list[str]]:
    """For each count, the parameters of that kind which it measures."""
    found = defaultdict(list)
    for name, role in site.chosen.items():
        length = site.params[name].len
        if isinstance(role, kind) and not isinstance(role, roles.Handle) and length in site.params:
            found[str(length)].append(name)
    return found


def _planner(site: Site, name: str) -> Planner:
    param, c_type, resolver = site.params[name], site.type_of(name), site.resolver
    if param.fixed:
        return inputs.fixed
    if param.role == "manual":
        return outputs.manual
    if param.role == "chain":
        return inputs.chain
    if param.convert:
        return inputs.converted
    if param.allocation and param.allocation.releases:
        return inputs.freed
    if param.optional and site.ranges_sized_by(name):
        return inputs.rest
    if resolver.is_view(c_type):
        return inputs.view
    if param.fallback and resolver.kind(c_type) != "structs":
        return inputs.computed
    if param.role == "status":
        return outputs.status
    if param.keys is not None:
        return inputs.properties
    if site.function.query and name == site.function.query.value:
        return outputs.query
    if param.unsafe:
        return inputs.address
    if c_type.lengths:
        raise NoTypedForm(f"{name} is declared as an array; declare it as a pointer with a 'len'")
    if not c_type.stars:
        by_kind: dict[str, Planner] = {
            "handles": inputs.handle,
            "structs": inputs.struct,
            "callbacks": inputs.callback,
        }
        return by_kind.get(resolver.kind(c_type), inputs.scalar)
    return _pointer_planner(site, name)


def _pointer_planner(site: Site, name: str) -> Planner:
    param, item = site.params[name], site.type_of(name).item
    is_bytes, is_struct = site.resolver.is_untyped(item), site.resolver.kind(item) == "structs"
    if param.role == "self" and not param.len and site.resolver.kind(item) == "handles":
        return inputs.handle
    if param.array.count:
        return outputs.enumeration
    if param.dir != "in" and param.len in site.params and site.type_of(str(param.len)).stars:
        return outputs.listing
    if item == CType("char") and param.dir == "out" and param.len not in (None, *site.params):
        return outputs.text
    if item.const and item.is_plain and item.base == "char" and not param.len:
        return inputs.string
    if is_bytes and (param.len or param.memory != "host" or _is_guarded(site, name)):
        return inputs.memory
    if param.dir == "out" and not (item.is_plain and item.base in ("void", "char")):
        return outputs.array if param.len else outputs.single
    if param.len and (param.dir == "in" or is_struct or site.resolver.is_scalar(item)):
        return inputs.sequence
    if is_struct and (item.const or param.dir == "inout"):
        return inputs.view if site.resolver.is_view(item) else inputs.struct
    if param.dir == "inout" and not param.len and site.resolver.is_scalar(item) and not is_bytes:
        return outputs.updated
    raise NoTypedForm(f"the pointer {name} has no size rule")


def _is_guarded(site: Site, name: str) -> bool:
    """A range, or a guard that is handed the buffer, answers for its extent."""
    extent = site.params[name].range
    return bool(extent.size or extent.box) or any(
        name in guard.arguments for guard in site.function.guards
    )
