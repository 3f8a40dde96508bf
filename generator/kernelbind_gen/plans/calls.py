"""Adds a function's roles up to its call plan."""

from dataclasses import replace
from typing import Literal

from kernelbind_gen import c_header
from kernelbind_gen.plans import conditions, inputs, outputs, roles
from kernelbind_gen.plans.fast import fast_key, plan_fast
from kernelbind_gen.plans.model import CallPlan, Input, Output
from kernelbind_gen.plans.promises import about_call
from kernelbind_gen.plans.site import RESULT, STATUS, Repeat, Site, Step
from kernelbind_gen.plans.values import NoTypedForm, Values
from kernelbind_gen.spec.schema import Function
from kernelbind_gen.spec.syntax import CType, Hook, version_key


def plan_call(values: Values, c_name: str, function: Function, creates: str | None) -> CallPlan:
    """``creates`` is the handle whose constructor this is. Raises :class:`NoTypedForm`."""
    if function.signatures:
        return _by_version(values, c_name, function)
    return _plan(Site(values, c_name, function, creates))


def _by_version(values: Values, c_name: str, function: Function) -> CallPlan:
    """One Python callable for a function whose C signature depends on the library's version."""
    versions = sorted(function.signatures, key=version_key, reverse=True)
    forms = [function.signatures[version] for version in versions]
    plans = [_plan(Site(values, c_name, form, is_cast=True)) for form in forms]
    if len({(plan.owner, plan.inputs, plan.returns) for plan in plans}) > 1:
        raise NoTypedForm("its signatures differ in Python too")
    body, ask = [], f"extras.{values.api.manifest.library.version}()"
    for version, plan in zip(versions[:-1], plans, strict=False):
        lines = [*plan.body, *["return"] * (not plan.outputs)]
        body += [f"if {ask} >= {version_key(version)}:", *_indented(lines)]
    older = (f"{plan.prototype}, before {v}" for v, plan in zip(versions, plans[1:], strict=False))
    prototype = "\n".join([plans[0].prototype, *older])
    return replace(plans[0], body=(*body, *plans[-1].body), prototype=prototype)


def _plan(site: Site) -> CallPlan:
    values, c_name, function, creates = site.values, site.c_name, site.function, site.creates
    _find_anchor(site)
    if function.result.hook and any(param.releases for param in function.params.values()):
        _add_replacement(site)
    elif any(param.releases and not param.convert for param in site.params.values()):
        _add_ending(site)
    else:
        _apply_roles(site)
        _add_call(site)
        _add_keeping(site)
        site.add(Step.AFTER, *map(site.hook, function.after))

    owner = creates or (_own_class(site, site.owner) if site.owner else None)
    kind: Literal["constructor", "method", "function", "staticmethod"]
    kind = "constructor" if creates else "method" if owner else "function"
    if function.static and not owner:
        kind, owner = "staticmethod", function.static
    order = [STATUS, RESULT, *function.params]
    results = () if creates else tuple(site.outputs[key] for key in order if key in site.outputs)
    return CallPlan(
        about_call(site),
        "__init__" if creates else values.names.method(c_name, function, owner),
        kind,
        owner,
        _signature(site),
        results,
        tuple(_body(site, results)),
        c_header.signature(values.api, function, c_name),
        plan_fast(site, _signature(site)) if function.hot else (),
    )


def _find_anchor(site: Site) -> None:
    """The first handle makes the function a method, and picks the driver that is called."""
    required = {
        name: site.type_of(name)
        for name, param in site.params.items()
        if param.dir == "in" and not (param.optional or param.fixed or param.convert)
        if site.type_of(name).base in site.values.api.definitions.handles
    }
    single = [name for name in required if not required[name].stars or site.params[name].single]
    site.anchor = next(iter(single or required), None)
    if single and not site.creates and _own_class(site, single[0]):
        site.owner = site.anchor
    if site.anchor is None:
        # Each handle that comes back is asked which driver it belongs to.
        site.add(Step.ANCHOR, "lib = None")


def _own_class(site: Site, name: str) -> str | None:
    """A function is a method only of a class in its own package, which may be an alias."""
    api, names, handle = site.values.api, site.values.names, site.type_of(name).base
    package = names.package_of(site.c_name)
    if names.package_of(handle) == package:
        return handle
    aliases = (other for other in api.definitions.handles if api.aliased(other) == handle)
    return next((other for other in aliases if names.package_of(other) == package), None)


def _add_replacement(site: Site) -> None:
    """The result's hook makes the call itself, since it must first take its handles apart."""
    for name in site.params:
        site.checked[name] = site.source(name)
        if name != site.owner:
            site.take(name, site.values.of(site.type_of(name)).accepts)
    site.lines[Step.ANCHOR].clear()
    outputs.returned(site)


def _add_ending(site: Site) -> None:
    """For a second way to destroy a handle, which a create names in its ``destroy``."""
    if list(site.params) != [site.owner]:
        raise NoTypedForm("it destroys a handle, and the overlay does not say when")
    site.add(Step.CALL, f'self._end_with("{site.c_name}")')


def _apply_roles(site: Site) -> None:
    served = roles.served_by_others(site)
    counts = {param.len for param in site.params.values()}
    chosen = {
        name: roles.role_of(site, name)
        for name in site.params
        if name not in served and (name not in counts or site.params[name].manual)
    }
    # These hand the others' checked values to a hook, so they come last.
    hooked = [name for name in chosen if site.params[name].convert or site.params[name].fallback]
    for name, role in chosen.items():
        if name not in hooked:
            role(site, name)
    for name in site.sequences:
        inputs.item_count(site, name)
    for name in hooked:
        chosen[name](site, name)
    for name in site.params:
        if name in site.spans:
            inputs.byte_count(site, name)
        elif name not in site.arguments:
            if name in served:
                raise NoTypedForm(f"nothing supplies {name}")
            roles.role_of(site, name)(site, name)


def _add_call(site: Site) -> None:
    function, status = site.function, site.values.api.manifest.status
    checks = [Hook(param.check, (key,)) for key, param in site.params.items() if param.check]
    site.add(
        Step.GUARD,
        *conditions.checks(
            site.params,
            site.checked.__getitem__,
            lambda words, key: f'"{words}{site.python_name(key)}"',
        ),
    )
    site.add(Step.GUARD, *map(site.hook, [*checks, *function.guards]))
    lib = "lib" if site.anchor else "api.unscoped()"
    target, name = f"{lib}.{site.c_name}", f'"{site.c_name}"'
    if function.route:
        site.add(Step.GUARD, f"routed = {site.hook(function.route)}")
        target, name = f"getattr({lib}, routed)", "routed"
    if site.is_cast:
        target = f'api.library.retyped({target}, "{c_header.pointer_type(function)}")'
    call = f"{target}({', '.join(site.arguments[key] for key in function.c_params)})"
    if function.bound:
        _add_binding(site)
        return
    for other in function.before if site.anchor else ():
        made = f"lib.{other}({site.variable(str(site.anchor))}.pointer)"
        site.add(Step.PREPARE, f'api.check({made} or 0, "{other}")')

    status_param = next((key for key, param in site.params.items() if param.status), None)
    is_status = status and function.returns == CType(status.type) and function.result.status
    returns_status = is_status and not status_param
    returns_value = not returns_status and function.returns != CType("void")
    lines = [f"{'status = ' if returns_status else 'result = ' * returns_value}{call}"]
    if status_param:
        lines.append(f"status = {site.variable(status_param)}[0]")
    if returns_status or status_param:
        lines += _status_check(site, name)
    if site.repeat:
        if site.repeat.statement and not returns_status:
            raise NoTypedForm("it is called repeatedly, but returns no status")
        is_code = returns_status and status and not status.consume
        answer = "int(status)" if is_code else "int(result)" if returns_value else "0"
        lines = _repeated(site, site.repeat, [*lines, f"return {answer}"])
    site.add(Step.CALL, *lines)
    if returns_value or function.result.hook:
        outputs.returned(site)


def _add_binding(site: Site) -> None:
    """The checks are made now, and the result makes the call as often as it is called."""
    function = site.function
    is_pointer = (
        site.type_of(key).stars or site.values.kind(site.type_of(key)) == "handles"
        for key in site.params
    )
    if site.anchor is None or site.outputs or not all(is_pointer):
        raise NoTypedForm("only a call of a handle and of other pointers can be bound")
    anchor, arguments = site.variable(site.anchor), map(site.arguments.__getitem__, site.params)
    calls = [f'("{other}", [{anchor}.pointer])' for other in function.before]
    calls.append(f'("{site.c_name}", [{", ".join(arguments)}])')
    held = ", ".join(dict.fromkeys([anchor, *site.borrowed.values()]))
    site.add(Step.CALL, f"calls = [{', '.join(calls)}]")
    expression = f'rt.bound_call(api, "{fast_key(site)}", calls, {held})'
    site.outputs[RESULT] = Output(expression, "Callable[[], None]", function.result.summary)


def _repeated(site: Site, repeat: Repeat, lines: list[str]) -> list[str]:
    head = [f"def call({', '.join(f'{key}: Any' for key in repeat.names)}) -> int:"]
    if STATUS in site.outputs:
        # A warning may come with any of the calls.
        head = ["outcome = 0", *head, "    nonlocal outcome"]
        lines = [*lines[:-1], "outcome = outcome or status", lines[-1]]
        output = site.outputs[STATUS]
        expression = output.expression.replace("status", "outcome")
        site.outputs[STATUS] = replace(output, expression=expression)
    return [*head, *_indented(lines), *filter(None, [repeat.statement])]


def _status_check(site: Site, name: str) -> list[str]:
    """The status is raised before any output is decoded, since those may be junk."""
    function, api = site.function, site.values.api
    status = api.manifest.status
    if status is None:
        raise NoTypedForm("api.yaml does not say what a status is")
    if status.consume:
        return ["if status:", f"    raise extras.{status.consume}(status, {name})"]
    good = [api.integer(code) for code in (status.success, *function.success, *function.empty)]
    arguments = ["status", name]
    if function.unsupported:
        arguments.append(f"unsupported={tuple(map(api.integer, function.unsupported))}")
    if function.log:
        unread = {key: f"{memory}[0]" for key, memory in site.written.items()}
        arguments.append(f"log={site.hook(function.log, **unread)}")
    if function.query:
        selector = function.query.selector
        asked = site.values.of(site.type_of(selector)).decode(site.checked[selector])
        arguments.append(f'log=f"The query was for {{{asked}!r}}."')
    if function.truth:
        codes = [f"{api.integer(code):#x}" for code in function.truth]
        test = f"in ({', '.join(codes)})" if codes[1:] else f"== {codes[0]}"
        site.outputs[STATUS] = Output(f"int(status) {test}", "bool")
    elif function.success:
        enum = site.values.reference(status.enum)
        site.outputs[STATUS] = Output(f"{enum}(status)", enum, f"{_either(site, good)}.")
    return [
        f"if status != {good[0]}:" if len(good) == 1 else f"if status not in {tuple(good)}:",
        f"    raise {site.values.names.package}.Error._for({', '.join(arguments)})",
    ]


def _either(site: Site, statuses: list[int]) -> str:
    api = site.values.api
    enum = api.manifest.status.enum if api.manifest.status else ""
    members = {api.integer(key): key for key in reversed(api.definitions.enums[enum].members)}
    named = (site.values.names.member(enum, members[code]) for code in statuses if code in members)
    return f"The status: {' or '.join(dict.fromkeys(named))}"


def _add_keeping(site: Site) -> None:
    """Says what C goes on using after the call, and until when."""
    params = site.params
    anchor = site.variable(site.anchor) if site.anchor else "None"
    kept = {
        name: site.borrowed[name]
        for name in params
        if name in site.borrowed and name != site.anchor and params[name].keep != "call"
    }
    for name, param in params.items():
        if param.slot and name in kept:
            site.add(Step.KEEP, f"{anchor}.bind({site.checked[param.slot]}, {kept[name]})")
    if site.function.holds == "self" and kept:
        site.add(Step.KEEP, f"{anchor}.keep({', '.join(kept.values())})")
    if (holder := site.function.holds) in params:
        others = [value for name, value in kept.items() if name != holder]
        keeper, everything = site.variable(str(holder)), [anchor, *others, *site.written.values()]
        site.add(Step.KEEP, f"if {keeper}:", f"    {keeper}.keep({', '.join(everything)})")
    if holder != "completion":
        return
    completion = site.values.api.manifest.completion
    if completion and completion.tracker:
        site.add(Step.KEEP, f"api.pending.hold({', '.join([anchor, *kept.values()])})")
        return
    event = next((name for name, param in params.items() if param.completes), None)
    if event is None or site.anchor is None:
        raise NoTypedForm("it is asynchronous, and no event tells when it completes")
    things = ", ".join([anchor, f"{site.checked[event]}._use()", *kept.values()])
    lines = [f"api.pending.hold({things})"]
    if blocking := next((name for name, param in params.items() if param.blocking), None):
        done = [f"if {site.checked[blocking]}:", "    api.pending.sweep()"]
        lines = [*done, "else:", *_indented(lines)]
    site.add(Step.KEEP, *lines)


def _signature(site: Site) -> tuple[Input, ...]:
    """C's order, but a parameter with a default can't stand before one without."""
    found = [
        replace(item, c_name=name) for name in site.params for item in site.inputs.get(name, [])
    ]
    found.sort(key=lambda item: (item.keyword, item.default is not None))
    if site.function.holds != "completion":
        return tuple(found)
    lent = {site.python_name(name) for name in site.borrowed if site.params[name].keep != "call"}
    note = "It is kept alive until the command completes."
    return tuple(
        replace(item, summary=f"{item.summary} {note}".strip())
        if item.name in lent and "Buffer" in item.annotation.split()
        else item
        for item in found
    )


def _body(site: Site, results: tuple[Output, ...]) -> list[str]:
    steps = list(Step)
    first_locked = steps.index(Step.CONVERT)
    before = [line for step in steps[:first_locked] for line in site.lines[step]]
    rest = [line for step in steps[first_locked:] for line in site.lines[step]]
    locks = [f"{site.variable(key)}.lock" for key, param in site.params.items() if param.exclusive]
    body = before + ([f"with {', '.join(locks)}:", *_indented(rest)] if locks else rest)
    if results:
        body.append(f"return {', '.join(output.expression for output in results)}")
    return body


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]
