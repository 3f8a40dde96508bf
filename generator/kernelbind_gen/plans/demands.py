"""Plans the states, the ranges and the kinds of memory that a call demands."""

from collections.abc import Iterator

from kernelbind_gen.plans import roles, rules
from kernelbind_gen.plans.site import Site


def plan_needs(site: Site) -> Iterator[rules.Needs]:
    for name, param in site.params.items():
        usual = site.queue_use.needs if site.queue_use and name == site.queue else ()
        states = param.handle.needs or usual
        if states and isinstance(site.chosen.get(name), (roles.Handle, roles.Handles)):
            cls = site.resolver.classes(site.type_of(name).base)[-1]
            yield rules.Needs(name, cls, states)


def plan_locks(site: Site) -> Iterator[str]:
    """Another package's queue is locked if that package's own commands lock it."""
    for name, param in site.params.items():
        role, is_queue = site.chosen.get(name), name == site.queue
        may_move = isinstance(role, roles.Handle) and role.cell
        if param.handle.lock or may_move or (is_queue and site.queue_use and site.queue_use.lock):
            yield name


def plan_one_context(site: Site) -> tuple[str, ...]:
    """Within one package the anchor's functions stand for the context, so no step is needed."""
    api, found = site.resolver.api, []
    if not api.uses.descriptions:
        return ()
    fields = (field for each in api.definitions.structs.values() for field in each.fields.values())
    in_structs = any(field.memory != "host" for field in fields)
    for name, role in site.chosen.items():
        param = site.params[name]
        has_memory = isinstance(role, (roles.Memory, roles.Spans)) and param.memory != "host"
        has_memory |= in_structs and isinstance(role, (roles.Struct, roles.Structs, roles.Chain))
        if (has_memory or site.resolver.handles_in(site.c_name, param)) and not param.foreign:
            found.append(name)
    is_alone = len(found) == 1 and isinstance(site.chosen[found[0]], roles.Handle)
    return () if is_alone else tuple(found)


def plan_enters(site: Site) -> Iterator[rules.Enters]:
    for name, param in site.params.items():
        state, fails = param.handle.enters, param.handle.fails
        if state or fails:
            yield rules.Enters(name, (*state.items(),) if isinstance(state, dict) else state, fails)


def plan_rules(site: Site) -> Iterator[rules.Rule]:
    dispatch = site.resolver.api.manifest.dispatch
    for name, param in site.params.items():
        if param.allocation and not param.allocation.releases:
            context = dispatch.context if dispatch and site.anchor else None
            yield rules.FreedBy(name, param.allocation.free, context)
    for name, param in site.params.items():
        extent = param.range
        if extent.size:
            yield rules.Within(name, site.measure(name), extent.offset, extent.size)
        if extent.box:
            yield rules.BoxWithin(name, site.measure(name), extent.box)
        if extent.apart:
            yield rules.Apart(name, extent.apart, param.len if param.len in site.params else None)
