"""The roles of parameters that carry something to C."""

from kernelbind_gen.plans.fields import NEXT_SUMMARY
from kernelbind_gen.plans.model import Input
from kernelbind_gen.plans.site import Site, Step
from kernelbind_gen.plans.values import NoTypedForm
from kernelbind_gen.spec.syntax import CType


def fixed(site: Site, name: str) -> None:
    word = site.params[name].fixed or "NULL"
    value = "ffi.NULL" if word == "NULL" else site.values.literal(word, site.type_of(name))
    site.arguments[name] = site.checked[name] = value


def scalar(site: Site, name: str) -> None:
    param, c_type = site.params[name], site.type_of(name)
    value, variable = site.values.of(c_type, any_value=param.any_value), site.python_name(name)
    default = site.values.literal(param.default, c_type) if param.default else None
    site.take(name, value.accepts, default or (value.zero if param.optional else None))
    site.add(Step.CHECK, f"{variable} = {value.check(variable, site.label(name))}")
    site.arguments[name] = site.checked[name] = variable


def scalar_with_fallback(site: Site, name: str) -> None:
    """Its default depends on other arguments, so a hand-written function works it out."""
    param, variable = site.params[name], site.python_name(name)
    assert param.fallback is not None
    value = site.values.of(site.type_of(name))
    supplied = site.hook(param.fallback)
    if not param.hidden:
        site.take(name, f"{value.accepts} | None", "None")
        supplied += f" if {variable} is None else {value.check(variable, site.label(name))}"
    site.add(Step.CONVERT, f"{variable} = {supplied}")
    site.arguments[name] = site.checked[name] = variable


def handle(site: Site, name: str) -> None:
    variable = site.variable(name)
    if name == site.owner:
        resource = "self._use()"
    else:
        cls = site.values.reference(site.type_of(name).base)
        site.take(name, site.values.accepted_handles(site.type_of(name).base))
        scope = "" if name == site.anchor else f", {site.scope(name)}"
        resource = f"rt.use({site.python_name(name)}, {cls}, {site.label(name)}{scope})"
    if name == site.anchor:
        site.add(Step.ANCHOR, f"{variable} = {resource}", f"lib = {variable}.lib")
    else:
        site.add(Step.CHECK, f"{variable} = {site.unless_none(name, resource)}")
    site.pass_pointer(name)
    site.checked[name] = site.source(name)


def _empty_text(site: Site, name: str) -> str | None:
    return '""' if site.params[name].default == "" else None


def string(site: Site, name: str) -> None:
    site.take(name, "str", _empty_text(site, name))
    span = f"rt.terminated({site.python_name(name)}, {site.label(name)})"
    site.add(Step.CHECK, f"{site.variable(name)} = {site.unless_none(name, span)}")
    _pass_span(site, name)
    site.checked[name] = site.python_name(name)


def address(site: Site, name: str) -> None:
    """A pointer that the overlay marks unsafe is a plain integer."""
    site.take(name, "int", "0" if site.params[name].optional else None, "The address is trusted.")
    variable = site.python_name(name)
    site.add(Step.CHECK, f"{variable} = rt.size({variable}, {site.label(name)})")
    site.arguments[name] = f'ffi.cast("{site.params[name].type}", {variable})'
    site.checked[name] = variable


def memory(site: Site, name: str) -> None:
    """Bytes: a host buffer, one of the driver's allocations, or either."""
    arguments = f"{site.python_name(name)}, {site.label(name)}"
    annotation, span = site.values.memory(site.params[name], arguments, site.scope(name))
    site.take(name, annotation)
    site.add(Step.CHECK, f"{site.variable(name)} = {site.unless_none(name, span)}")
    _pass_span(site, name)


def struct(site: Site, name: str) -> None:
    """With an empty ``default``, a struct of zeros will do. One that C updates changes in place."""
    param, c_type, variable = site.params[name], site.type_of(name), site.variable(name)
    cls, source = site.values.reference(c_type.base), site.python_name(name)
    if param.default == "" or param.fallback:
        blank = site.hook(param.fallback) if param.fallback else f"{cls}()"
        site.take(name, f"{cls} | None", "None")
        site.add(Step.CHECK, f"{source} = {blank} if {source} is None else {source}")
    else:
        is_vector = site.values.api.definitions.structs[c_type.base].vector
        site.take(name, cls + " | Sequence[int]" * is_vector)
    span = f"rt.struct_pointer({source}, {cls}, {site.label(name)}, lib)"
    site.add(Step.CHECK, f"{variable} = {site.unless_none(name, span)}")
    _pass_span(site, name)
    if not c_type.stars:
        site.arguments[name] += "[0]"
    elif param.dir == "inout":
        site.add(Step.AFTER, f"rt.update({source}, {variable}, lib)")


def view(site: Site, name: str) -> None:
    """A pointer and a size that travel as one struct."""
    value, variable = site.values.of(site.type_of(name)), site.variable(name)
    site.take(name, value.accepts)
    span = site.values.view_span(site.type_of(name), site.python_name(name), site.label(name))
    site.add(Step.CHECK, f"{variable} = {span}")
    site.arguments[name] = f"({variable}.pointer, {variable}.nbytes)"
    site.checked[name] = site.borrowed[name] = variable


def chain(site: Site, name: str) -> None:
    """Extension structs that a function takes directly."""
    source, is_optional = site.python_name(name), site.params[name].optional
    site.take(name, "Iterable[rt.Struct]", "()" if is_optional else None, NEXT_SUMMARY)
    members = source if is_optional else f"rt.items({source}, {site.label(name)}, at_least=1)"
    span = f'rt.chain({members}, {site.label(name)}, "{site.c_name}", lib)'
    site.add(Step.CHECK, f"{site.variable(name)} = {span}")
    site.arguments[name] = f"{site.variable(name)}.pointer"
    site.checked[name] = site.borrowed[name] = site.variable(name)


def converted(site: Site, name: str) -> None:
    """A hand-written function makes the span. Without ``python`` it needs no input for that."""
    param = site.params[name]
    assert param.convert is not None
    if param.python:
        default = "None" if param.default == "None" else _empty_text(site, name)
        site.take(name, site.values.annotation(param.python), default)
        site.checked[name] = site.python_name(name)
    span = site.hook(param.convert)
    span = span if param.default == "None" else site.unless_none(name, span)
    site.add(Step.CONVERT, f"{site.variable(name)} = {span}")
    _pass_span(site, name)


def _pass_span(site: Site, name: str) -> None:
    site.pass_pointer(name)
    site.checked[name] = site.variable(name)
    length = site.params[name].len
    if length in site.params:
        site.spans.setdefault(str(length), []).append(name)
    elif length:
        count = site.values.api.integer(length)
        site.add(
            Step.MEASURE,
            f'rt.byte_count({count}, "", {site.python_name(name)}={site.variable(name)})',
        )


def sequence(site: Site, name: str) -> None:
    param, item = site.params[name], site.type_of(name).item
    if site.values.kind(item) == "handles":
        _handles(site, name, item)
    elif site.values.kind(item) == "structs":
        _structs(site, name, item)
    elif item.stars:
        _spans(site, name, item)
    else:
        _scalars(site, name, item)
    if param.len in site.params:
        site.sequences.setdefault(str(param.len), []).append(name)


def _collect(site: Site, name: str, checker: str = "None", source: str = "") -> str:
    """Returns the expression for a sequence parameter as a checked list."""
    param, arguments = site.params[name], f"{source or site.python_name(name)}, {site.label(name)}"
    if param.len not in site.params:
        pad = "" if param.pad is None else f", pad={param.pad}"
        length = site.values.api.integer(str(param.len))
        found = f"rt.fixed_items({arguments}, {checker}, {length}{pad})"
        if param.pad is not None:
            return site.unless_none(name, found, str([param.pad] * length))
    else:
        arguments += f", {checker}" * (checker != "None")
        found = f"rt.items({arguments}{', at_least=1' * (name == site.anchor)})"
    return site.unless_none(name, found, "[]")


def _scalars(site: Site, name: str, item: CType) -> None:
    value, variable = site.values.of(item), site.variable(name)
    site.take(name, f"Sequence[{value.accepts}]")
    site.add(Step.CHECK, f"{variable} = {_collect(site, name, value.checker)}")
    site.arguments[name] = f"{variable} or ffi.NULL"
    site.checked[name] = variable


def _handles(site: Site, name: str, item: CType) -> None:
    cls, variable = site.values.reference(item.base), site.variable(name)
    step = Step.ANCHOR if name == site.anchor else Step.CHECK
    if name == site.owner:
        site.add(step, f"{variable} = [self._use()]")
        site.checked[name] = "[self]"
    else:
        handles = site.checked[name] = site.python_name(name)
        scope = "" if name == site.anchor else ", lib"
        site.take(name, f"Iterable[{site.values.accepted_handles(item.base)}]")
        site.add(step, f"{handles} = {_collect(site, name)}")
        site.add(step, f"{variable} = rt.use_all({handles}, {cls}, {site.label(name)}{scope})")
    if name == site.anchor:
        site.add(step, f"lib = {variable}[0].lib")
    site.arguments[name] = f"rt.pointers({variable})"
    site.borrowed[name] = variable


def _structs(site: Site, name: str, item: CType) -> None:
    cls, variable = site.values.reference(item.base), site.variable(name)
    checker = f"lambda item, name: rt.struct_pointer(item, {cls}, name, lib)"
    site.take(name, f"Iterable[{cls}]")
    site.add(Step.CHECK, f"{variable} = {_collect(site, name, checker)}")
    site.arguments[name] = f"[item.pointer[0] for item in {variable}] or ffi.NULL"
    site.checked[name] = site.borrowed[name] = variable
    if site.params[name].dir == "inout":
        array = f'ffi.new("{item.base}[]", [item.pointer[0] for item in {variable}])'
        site.add(Step.PREPARE, f"{variable}_array = {array}")
        site.arguments[name] = f"{variable}_array"
        updated = f"[{cls}._from_c(item, lib) for item in {variable}_array]"
        site.give(name, updated, f"list[{cls}]")


def _spans(site: Site, name: str, item: CType) -> None:
    param, variable, source = site.params[name], site.variable(name), site.python_name(name)
    if item.base == "char" and item.depth == 1:
        annotation, checker = "str | Iterable[str]", "rt.terminated"
        source = f"[{source}] if isinstance({source}, str) else {source}"
    elif param.memory == "device":
        annotation = f"Iterable[{site.values.memory(param, '')[0]}]"
        checker = "lambda item, name: rt.device_span(item, name, lib)"
        site.add(Step.CHECK, f"{source} = {_collect(site, name)}")
    elif param.lengths and item.const and item.depth == 1:
        annotation, checker = "Iterable[Buffer]", "rt.readable"
    else:
        raise NoTypedForm(f"the items of {name} have no size rule")
    site.take(name, annotation)
    site.add(Step.CHECK, f"{variable} = {_collect(site, name, checker, source)}")
    site.arguments[name] = f"rt.pointers({variable})"
    site.borrowed[name] = variable
    site.checked[name] = source if param.memory == "device" else variable
    if param.lengths:
        site.arguments[param.lengths] = f"[item.nbytes for item in {variable}] or ffi.NULL"


def properties(site: Site, name: str) -> None:
    """A list of keys and values that ends with zero. Each key that it may hold is a keyword."""
    values, pairs = site.values, []
    site.inputs[name] = []
    for c_key, key in (site.params[name].keys or {}).items():
        keyword, c_type = values.names.variable(c_key, key), values.api.resolve(key.type)
        value, label = values.of(c_type.item if c_type.lengths else c_type), f'"{keyword}"'
        accepts, check = value.accepts, value.check(keyword, label)
        if c_type.lengths:
            accepts, check = (
                f"Sequence[{accepts}]",
                f"rt.items({keyword}, {label}, {value.checker})",
            )
        elif values.kind(c_type) == "handles":
            check = f"rt.address(rt.use({keyword}, {accepts}, {label}, lib).pointer)"
        site.inputs[name].append(Input(keyword, f"{accepts} | None", key.summary, "None", True))
        site.add(Step.CHECK, f"c_{keyword}_key = None if {keyword} is None else {check}")
        pairs.append(f"({values.api.integer(c_key):#x}, c_{keyword}_key)")
    site.arguments[name] = f"rt.property_list({', '.join(pairs)})" if pairs else "ffi.NULL"
    if site.params[name].default:
        site.arguments[name] += " or [0]"
    site.checked[name] = site.arguments[name]


def callback(site: Site, name: str) -> None:
    param, values, variable = site.params[name], site.values, site.variable(name)
    c_type = site.type_of(name).base
    signature = values.api.definitions.callbacks[c_type]
    if not param.user_data or signature.returns != CType("void"):
        raise NoTypedForm(f"{name} is a callback without user data, or one that returns a value")
    untyped = [key for key, entry in signature.params.items() if str(entry.type) == "void*"]
    user_data = param.user_data if param.user_data in untyped else untyped[-1] if untyped else ""
    if not user_data:
        raise NoTypedForm(f"{name} is not handed its user data")
    c_names = {key: f"c_{values.names.variable(key, p)}" for key, p in signature.params.items()}
    shown = {
        key: values.of(entry.as_type or entry.type, entry.optional)
        for key, entry in signature.params.items()
        if key != user_data and not entry.hidden
    }
    site.take(name, f"Callable[[{', '.join(value.gives for value in shown.values())}], object]")
    decoded = "".join(f"{value.decode(c_names[key])}, " for key, value in shown.items())
    source, index = site.python_name(name), list(signature.params).index(user_data)
    decode = f"lambda {', '.join(c_names.values())}: ({decoded.rstrip()})"
    site.add(
        Step.PREPARE,
        f'{variable} = rt.Callback({source}, {site.label(name)}, ffi.typeof("{c_type}"), '
        f"{decode}, {index}, optional={param.optional})",
    )
    site.arguments[name] = f"{variable}.function"
    site.arguments[param.user_data] = f"{variable}.user_data"
    site.checked[name] = source
    anchor = site.variable(site.anchor) if site.anchor else ""
    if site.function.holds and param.until == "closed":
        site.borrowed[name] = variable
    elif param.until != "closed":
        site.add(Step.KEEP, f"{variable}.keep_until_fired({anchor * (param.until == 'fired')})")
    elif param.keep != "result":
        if site.owner is None:
            raise NoTypedForm(f"nothing says how long C keeps {name}")
        site.add(Step.KEEP, f"{anchor}.keep({variable})")


def item_count(site: Site, name: str) -> None:
    """A count comes from its first required sequence. The others must be as long."""
    measured = sorted(site.sequences[name], key=lambda other: site.params[other].optional)
    first, count = measured[0], site.python_name(name)
    site.add(Step.COUNT, f"{count} = len({site.variable(first)})")
    for other in measured[1:]:
        may_be_absent = site.params[other].optional and not site.params[first].optional
        site.add(
            Step.COUNT,
            f"rt.same_length({site.variable(other)}{' or None' * may_be_absent}, "
            f"{site.label(other)}, {site.variable(first)}, {site.label(first)})",
        )
    site.checked[name] = count
    site.arguments[name] = f"[{count}]" if site.type_of(name).stars else count


def byte_count(site: Site, name: str) -> None:
    """A size comes from the buffer that is read. If it is optional, a caller may give less."""
    measured = sorted(site.spans[name], key=lambda other: not site.type_of(other).const)
    count, is_input = site.python_name(name), site.params[name].optional
    if is_input:
        site.take(name, "int", note=f"By default, the size of {site.python_name(measured[0])}.")
    if is_input or len(measured) > 1:
        spans = ", ".join(f"{site.python_name(other)}={site.variable(other)}" for other in measured)
        size = f"rt.byte_count({count if is_input else None}, {site.label(name)}, {spans})"
    else:
        span = site.variable(measured[0])
        size = f"0 if {span} is None else " * site.params[measured[0]].optional + f"{span}.nbytes"
    if site.type_of(name).stars:
        raise NoTypedForm(f"the size {name} is behind a pointer")
    site.add(Step.MEASURE, f"{count} = {size}")
    site.arguments[name] = site.checked[name] = count
