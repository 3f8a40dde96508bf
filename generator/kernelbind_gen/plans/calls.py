"""Adds a function's roles up to its plan."""

from dataclasses import replace
from typing import Literal

from kernelbind_gen import c_header
from kernelbind_gen.plans import call, roles
from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.choice import choose_roles, is_repeated
from kernelbind_gen.plans.conditions import plan_conditions
from kernelbind_gen.plans.demands import (
    plan_enters,
    plan_locks,
    plan_needs,
    plan_one_context,
    plan_rules,
)
from kernelbind_gen.plans.endings import chosen_destructors, ends_at_once, plan_ends, plan_parts
from kernelbind_gen.plans.failures import plan_failures
from kernelbind_gen.plans.keeping import plan_keeps
from kernelbind_gen.plans.model import CallPlan
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver
from kernelbind_gen.plans.site import Site
from kernelbind_gen.spec.schema import Function, NewAllocation
from kernelbind_gen.spec.syntax import CType, Hook, version_key


def plan_call(resolver: Resolver, c_name: str, function: Function, creates: str | None) -> CallPlan:
    """``creates`` is the handle whose constructor this is. Raises :class:`NoTypedForm`."""
    if function.signatures:
        return _by_version(resolver, c_name, function)
    return _plan(Site(resolver, c_name, function, creates))


def _by_version(resolver: Resolver, c_name: str, function: Function) -> CallPlan:
    versions = sorted(function.signatures, key=version_key, reverse=True)
    plans, calls = [], []
    for version in versions:
        form = function.signatures[version]
        plans.append(plan := _plan(Site(resolver, c_name, form)))
        if not isinstance(plan.action, call.Call):
            raise NoTypedForm("it has several signatures, and ends a handle")
        retyped = replace(plan.action, retyped=c_header.pointer_type(form))
        calls.append((version_key(version), retyped))
    if (
        len({(plan.owner, _surface(made)) for plan, (_, made) in zip(plans, calls, strict=True)})
        > 1
    ):
        raise NoTypedForm("its signatures differ in Python too")
    older = (f"{plan.prototype}, before {v}" for v, plan in zip(versions, plans[1:], strict=False))
    action = call.ByVersion(str(resolver.api.manifest.library.version), tuple(calls))
    return replace(plans[0], action=action, prototype="\n".join([plans[0].prototype, *older]))


def _surface(made: call.Call) -> object:
    """What a Python caller sees of a call."""
    shown = (role for role in made.roles if role.parameters or isinstance(role, roles.Output))
    return tuple(shown), made.result


def _plan(site: Site) -> CallPlan:
    resolver, c_name, function, creates = site.resolver, site.c_name, site.function, site.creates
    action = _action(site)
    owner = creates or (site.own_class(site.owner) if site.owner else None)
    kind: Literal["constructor", "method", "function", "staticmethod"]
    kind = "constructor" if creates else "method" if owner else "function"
    if function.member_of in resolver.api.definitions.handles and not owner:
        kind, owner = "staticmethod", function.member_of
    has_address = any(param.unsafe for param in function.params.values())
    unsafe = function.unsafe or "It takes an address that can't be checked." * has_address
    declared = resolver.api.definitions.functions[c_name] if function.variadic else function
    return CallPlan(
        about(resolver.api, c_name, function, unsafe),
        "__init__" if creates else resolver.names.method(c_name, function, owner),
        kind,
        owner,
        action,
        c_header.signature(resolver.api, declared, c_name),
        failures=plan_failures(resolver.names, c_name, function),
        returns=function.result.meaning,
    )


def _action(site: Site) -> call.Action:
    api = site.resolver.api
    ends = tuple(name for name, param in site.params.items() if param.handle.releases)
    if ends and (hooked := _hooked(site)):
        given = [name for name in site.params if name != site.owner]
        inputs = [
            (site.taken(n)["parameters"][0], site.resolver.of(site.type_of(n))) for n in given
        ]
        return call.Replaced(site.owner, tuple(inputs), hooked, ends)
    if ends == (*site.params,) == (site.owner,) and site.c_name in chosen_destructors(api):
        return call.Ending(site.c_name)
    return _call(site, ends)


def _call(site: Site, ends: tuple[str, ...]) -> call.Call:
    function, params = site.function, site.params
    chosen, statuses = choose_roles(site), _statuses(site)
    returns_status = statuses is not None and statuses.param is None
    if is_repeated(chosen) and not returns_status and function.returns != CType("void"):
        raise NoTypedForm("it is called repeatedly, but returns something else than a status")
    returns_value = not returns_status and function.returns != CType("void")
    is_output = any(isinstance(getattr(r, "answer", None), roles.Constructed) for r in chosen)
    if returns_value and is_output:
        raise NoTypedForm("a constructor would drop what it returns, which may be a status")
    checks = [Hook(param.check, (key,)) for key, param in params.items() if param.check]
    result = _bound(site) if function.bound else _hooked(site) or _returned(site, returns_value)
    in_one_context = plan_one_context(site)
    return call.Call(
        c_name=site.c_name,
        c_params=tuple((key, _passed_as(site, p.type)) for key, p in function.c_params.items()),
        order=tuple(params),
        roles=chosen,
        anchor=site.anchor,
        owner=site.owner,
        locks=tuple(plan_locks(site)),
        conditions=tuple(plan_conditions(params, site.python_name)),
        is_serial=function.serial,
        needs=tuple(plan_needs(site)),
        enters=tuple(plan_enters(site)),
        in_one_context=in_one_context,
        rules=tuple(plan_rules(site)),
        guards=(*checks, *function.guards),
        before=function.before if site.anchor else (),
        route=function.route,
        instead=function.instead,
        retyped=None,
        statuses=statuses,
        returns_value=returns_value,
        result=result,
        keeps=tuple(plan_keeps(site)),
        ends=ends,
        own_ends=tuple(plan_ends(site)),
        parts=tuple(plan_parts(site, result)),
        drops_locals=ends_at_once(site.resolver.api),
        variable_params=_variable_params(site) if function.variadic else None,
        after=function.after,
        failed=function.failed,
        never_waits=function.never_waits,
        is_inline=function.inline is not None,
    )


def _variable_params(site: Site) -> tuple[tuple[str, str], ...]:
    declared = site.resolver.api.definitions.functions[site.c_name].params
    given = site.function.c_params.items()
    return tuple((key, str(param.type)) for key, param in given if key not in declared)


def _passed_as(site: Site, c_type: CType) -> str:
    c_type = site.resolver.api.resolve(c_type)
    if site.resolver.is_scalar(c_type):
        return site.resolver.api.primitive(c_type)
    is_struct = c_type.is_plain and c_type.base in site.resolver.api.definitions.structs
    return "struct" if is_struct else "void *"


def _statuses(site: Site) -> call.Statuses | None:
    function, api, names = site.function, site.resolver.api, site.resolver.names
    status = api.manifest.status
    param = next((key for key, param in site.params.items() if param.role == "status"), None)
    if status is None and param:
        raise NoTypedForm("api.yaml does not say what a status is")
    if status is None or not (param or api.returns_status(site.c_name, function)):
        return None

    def codes(*c_names: str) -> tuple[call.Code, ...]:
        values = [api.integer(c_name) for c_name in c_names]
        members = [names.member_of(status.enum, value) for value in values]
        return tuple(map(call.Code, c_names, values, members))

    return call.Statuses(
        param=param,
        package=names.package,
        enum=site.resolver.reference(status.enum),
        success=codes(status.success)[0],
        consume=status.consume,
        returned=codes(*function.statuses.success),
        empty=codes(*function.statuses.empty),
        truth=codes(*function.statuses.truth),
        unsupported=codes(*function.statuses.unsupported),
        log=function.log,
        message=next(filter(None, (_message(site, name) for name in status.message)), None),
        selector=function.query.selector if function.query else None,
    )


def _message(site: Site, name: str) -> call.Message | None:
    """One that takes a handle serves only the calls that have such a handle."""
    api = site.resolver.api
    types = [api.resolve(param.type) for param in api.definitions.functions[name].params.values()]
    if not types:
        return call.Message(name, "nothing")
    first, *others = types
    if first.base not in api.definitions.handles:
        return call.Message(name, "status and output" if others else "status")
    if site.anchor and site.params[site.anchor].handle.releases is True:
        return None
    anchor = site.anchor and site.type_of(site.anchor)
    return (
        call.Message(name, "anchor")
        if anchor and (anchor.base, anchor.stars) == (first.base, ())
        else None
    )


def _bound(site: Site) -> call.Bound:
    is_pointer = (
        site.type_of(key).stars or site.resolver.kind(site.type_of(key)) == "handles"
        for key in site.params
    )
    has_outputs = any(isinstance(role, roles.Output) for role in site.chosen.values())
    if site.anchor is None or has_outputs or not all(is_pointer):
        raise NoTypedForm("only a call of a handle and of other pointers can be bound")
    return call.Bound(site.function.result.meaning)


def _hooked(site: Site) -> call.Hooked | None:
    result = site.function.result
    annotation = site.resolver.annotation(result.python or "object")
    gives_memory = result.python in ("Allocation", "Mapping")
    return (
        call.Hooked(result.hook, annotation, result.meaning, gives_memory) if result.hook else None
    )


def _allocated(site: Site, new: NewAllocation) -> call.Allocated:
    if site.anchor is None:
        raise NoTypedForm("it allocates, and takes no handle that the memory could belong to")
    free = site.resolver.api.definitions.functions.get(new.free or "")
    return call.Allocated(
        annotation=site.resolver.annotation("Allocation"),
        parents=site.parents(),
        address=new.address if new.address in site.params else None,
        size=new.size,
        free=new.free,
        free_takes_size=free is not None and len(free.c_params) > 2,
        viewable=new.viewable,
        summary=site.function.result.meaning,
    )


def _returned(site: Site, returns_value: bool) -> call.Result | None:
    result, resolver = site.function.result, site.resolver
    c_type = resolver.api.resolve(result.as_type or site.function.returns)
    if result.allocation:
        return _allocated(site, result.allocation)
    if not returns_value:
        return None
    if c_type.depth == 1 and result.borrowed and resolver.kind(c_type.item) == "structs":
        return call.Pointee(resolver.of(c_type.item), result.optional, result.meaning)
    if c_type.stars and (c_type.base, c_type.depth) != ("char", 1) and not result.unsafe:
        raise NoTypedForm("the pointer that it returns has no size rule")
    return call.Returned(site.answer_or_self(c_type, result), result.meaning)
