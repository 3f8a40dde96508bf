"""Plans the states, the ranges and the kinds of memory that a call demands."""

from collections.abc import Iterator

from kernelbind_gen.plans import roles, rules
from kernelbind_gen.plans.site import Site


def plan_needs(site: Site) -> Iterator[rules.Needs]:
    for name, param in site.params.items():
        if param.handle.needs and isinstance(site.chosen.get(name), (roles.Handle, roles.Handles)):
            cls = site.resolver.classes(site.type_of(name).base)[-1]
            yield rules.Needs(name, cls, param.handle.needs)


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
