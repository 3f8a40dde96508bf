"""The roles of parameters through which C answers, and of the return value."""

from kernelbind_gen.plans.model import Input, Output
from kernelbind_gen.plans.site import RESULT, Site, Step
from kernelbind_gen.plans.values import NoTypedForm
from kernelbind_gen.spec.schema import Param, Result
from kernelbind_gen.spec.syntax import CType

_EXTENDED = "Extension structs, which the call fills in too."
_EACH_EXTENDED = "Extension structs. Each result has filled-in copies of them as its next."


def status(site: Site, name: str) -> None:
    _allocate(site, name)


def _allocate(site: Site, name: str, length: str = "") -> str:
    variable, item = site.variable(name), site.values.api.resolve(site.params[name].type).item
    item = site.params[name].type.item if site.params[name].type.stars else item
    item = item.item if site.params[name].indirect else item
    memory = f'"{item}[]", {length}' if length else f'"{item} *"'
    site.add(Step.PREPARE, f"{variable} = ffi.new({memory})")
    site.arguments[name] = site.written[name] = variable
    return variable


def _is_owned(site: Site, c_type: CType, borrowed: bool) -> bool:
    handle = site.values.api.definitions.handles.get(c_type.base)
    return c_type.is_plain and handle is not None and bool(handle.destroy) and not borrowed


def _decoded(site: Site, c_type: CType, c: str, entry: Param | Result) -> tuple[str, str]:
    """Returns the Python value for ``c``, and its annotation."""
    value = site.values.of(c_type)
    if site.values.kind(c_type) != "handles":
        return value.decode(c), value.gives
    destroy = entry.destroy if isinstance(entry, Param) else None
    parent = site.values.api.definitions.handles[c_type.base].parent
    if _is_owned(site, c_type, entry.borrowed):
        arguments = [c, "lib", *site.parents(), *[f'destroy="{destroy}"'] * bool(destroy)]
        expression = f"{value.gives}._own({', '.join(arguments)})"
    elif site.anchor and (
        parent == site.type_of(site.anchor).base or site.params[site.anchor].keep == "result"
    ):
        expression = f"{value.gives}._borrow({c}, lib, {site.variable(site.anchor)})"
    else:
        expression = value.decode(c)
    if entry.optional and c != "item":
        return f"{expression} if {c} else None", f"{value.gives} | None"
    return expression, value.gives


def _is_created(site: Site, c_type: CType) -> bool:
    return c_type.is_plain and c_type.base == site.creates


def _attach(site: Site, c: str) -> None:
    site.add(Step.OWN, f"self._attach({', '.join([c, 'lib', *site.parents()])})")


def _extensions(site: Site, name: str, struct: str, note: str) -> str:
    """Offers the keyword for an output's extension structs, and returns it as an argument."""
    if not any(
        field.chain for field in site.values.api.definitions.structs[struct].fields.values()
    ):
        return ""
    is_taken = any(item.name == "next" for found in site.inputs.values() for item in found)
    keyword = f"{site.python_name(name)}_next" if is_taken else "next"
    site.inputs[name] = [Input(keyword, "Iterable[rt.Struct]", note, "()", keyword=True)]
    return f", {keyword}"


def _structs(site: Site, name: str, item: CType, count: str = "") -> tuple[str, str]:
    """Returns the memory for one tagged struct or for ``count``, and their class."""
    cls = site.values.reference(item.base)
    chain = _extensions(site, name, item.base, _EACH_EXTENDED if count else _EXTENDED)
    return f"rt.StructOutput({cls}, lib{chain}{f', count={count}' * bool(count)})", cls


def single(site: Site, name: str) -> None:
    item, variable = site.type_of(name).item, site.variable(name)
    if site.values.is_tagged(item):
        memory, cls = _structs(site, name, item)
        if any("next" in guard.arguments for guard in site.function.guards):
            site.add(Step.CHECK, 'next = rt.items(next, "next")')
        site.add(Step.PREPARE, f"{variable} = {memory}")
        site.arguments[name], site.written[name] = f"{variable}.pointer", variable
        site.give(name, f"{variable}.read()[0]", cls)
        return
    c = f"{_allocate(site, name)}[0]"
    if _is_created(site, item):
        _attach(site, c)
        site.checked[name] = "self"
        return
    expression, annotation = _decoded(site, item, c, site.params[name])
    if site.values.kind(item) == "handles":
        # Owned at once, so that a later failure can't leak it.
        site.add(Step.OWN, f"{site.python_name(name)} = {expression}")
        expression = site.python_name(name)
    site.give(name, expression, annotation)


def updated(site: Site, name: str) -> None:
    """A number that goes in, and comes back changed."""
    value, c = site.values.of(site.type_of(name).item), f"{_allocate(site, name)}[0]"
    site.take(name, value.accepts, value.zero if site.params[name].optional else None)
    site.add(Step.PREPARE, f"{c} = {value.check(site.python_name(name), site.label(name))}")
    site.give(name, value.decode(c), value.gives)


def text(site: Site, name: str) -> None:
    length = site.values.api.integer(str(site.params[name].len))
    site.give(name, f"rt.decode({_allocate(site, name, str(length))})", "str")


def array(site: Site, name: str) -> None:
    param, item, variable = site.params[name], site.type_of(name).item, site.variable(name)
    length = str(param.len)
    count = site.python_name(length) if length in site.params else site.values.api.integer(length)
    if site.values.is_tagged(item):
        memory, cls = _structs(site, name, item, str(count))
        site.add(Step.PREPARE, f"{variable} = {memory}")
        site.arguments[name] = f"{variable}.pointer"
        site.give(name, f"{variable}.read()", f"list[{cls}]")
        return
    _give_list(site, name, _allocate(site, name, str(count)), item.item if param.indirect else item)
    if param.indirect:
        site.arguments[name] = f"[{variable} + index for index in range({count})]"


def _give_list(site: Site, name: str, found: str, item: CType) -> None:
    expression, annotation = _decoded(site, item, "item", site.params[name])
    site.add(Step.OWN, f"{site.python_name(name)} = [{expression} for item in {found}]")
    site.give(name, site.python_name(name), f"list[{annotation}]")


def listing(site: Site, name: str) -> None:
    """One count says how much room there is, and comes back as how much was needed."""
    param, variable, count = site.params[name], site.variable(name), str(site.params[name].len)
    item = site.type_of(name).item.item if param.indirect else site.type_of(name).item
    is_bytes = site.values.is_untyped(item)
    asks_again = not (is_bytes or param.once or _is_owned(site, item, param.borrowed))
    options = ", asks_again=True" * asks_again + ", takes_null=False" * (not param.optional)
    if site.values.is_tagged(item):
        memory, cls = _structs(site, name, item, "count")
        site.give(name, variable, f"list[{cls}]")
        if name in site.inputs:
            keyword = site.inputs[name][0].name
            site.add(Step.CHECK, f'{keyword} = rt.items({keyword}, "{keyword}")')
    elif is_bytes:
        memory = f'rt.BytesOutput(ffi, "{item.base.replace("void", "char")}", count)'
        is_text = item.base == "char"
        joined = f'b"".join({variable})'
        site.give(
            name, f"rt.decode({joined})" if is_text else joined, "str" if is_text else "bytes"
        )
    else:
        memory = f'rt.ArrayOutput(ffi, "{param.type.item}", count)'
        _give_list(site, name, variable, item)
    counter = f'ffi.new("{site.params[count].type.item} *")'
    statement = f"{variable} = rt.listing(call, {counter}, lambda count: {memory}{options})"
    site.repeat_with(("c_count", "c_items"), statement)
    items = "[c_items] if c_items else ffi.NULL" if param.indirect else "c_items"
    site.arguments |= {count: "c_count", name: items}


def manual(site: Site, name: str) -> None:
    """The result's hook supplies this argument, each time that it makes the call."""
    param = site.params[name]
    if param.python:
        site.take(name, site.values.annotation(param.python))
        site.checked[name] = site.python_name(name)
    site.repeat_with((site.variable(name),), "")
    site.arguments[name] = site.variable(name)


def enumeration(site: Site, name: str) -> None:
    """Ask for the count, then fill an array of that many."""
    param = site.params[name]
    capacity, count = str(param.len), str(param.count)
    empty = "".join(f"{site.values.api.integer(code)}, " for code in site.function.empty)
    types = f'"{param.type.item}", "{site.params[count].type.item}"'
    statement = f"rt.enumeration(call, ffi, {types}{f', empty=({empty})' * bool(empty)})"
    site.repeat_with(("c_capacity", "c_items", "c_count"), f"{site.variable(name)} = {statement}")
    site.arguments |= {capacity: "c_capacity", name: "c_items", count: "c_count"}
    _give_list(site, name, site.variable(name), site.type_of(name).item)


def query(site: Site, name: str) -> None:
    """An info query answers with bytes. The typed selectors decode them."""
    layout = site.function.query
    assert layout is not None
    site.repeat_with(("c_size", "c_answer", "c_answered"), "result = rt.query(call, size)")
    site.arguments |= {layout.size: "c_size", name: "c_answer", layout.size_ret: "c_answered"}
    summary = "The answer's size in bytes. By default the driver is asked for it."
    site.inputs[name] = [Input("size", "int | None", summary, "None", keyword=True)]
    site.give(name, "result", "bytes")


def returned(site: Site) -> None:
    """The C return value, unless it is only a status."""
    result, c_type = site.function.result, site.values.api.resolve(site.function.returns)
    site.checked[RESULT] = "result"
    if result.hook and result.python == "None":
        site.add(Step.OWN, site.hook(result.hook))
    elif result.hook:
        annotation = site.values.annotation(result.python or "object")
        site.add(Step.OWN, f"wrapped = {site.hook(result.hook)}")
        site.outputs[RESULT] = Output("wrapped", annotation, result.summary)
        site.checked[RESULT] = "wrapped"
    elif _is_created(site, c_type):
        _attach(site, "result")
        site.checked[RESULT] = "self"
    elif c_type.depth == 1 and result.borrowed and site.values.kind(c_type.item) == "structs":
        value = site.values.of(c_type.item)
        expression = f"{value.decode('result[0]')} if result else None"
        if not result.optional:
            expression = value.decode("result[0]")
        site.outputs[RESULT] = Output(
            expression, value.gives + " | None" * result.optional, result.summary
        )
    elif c_type.stars and (c_type.base, c_type.depth) != ("char", 1) and not result.unsafe:
        raise NoTypedForm("the pointer that it returns has no size rule")
    else:
        expression, annotation = _decoded(site, c_type, "result", result)
        if _is_owned(site, c_type, result.borrowed):
            site.add(Step.OWN, f"created = {expression}")
            expression = "created"
        site.outputs[RESULT] = Output(expression, annotation, result.summary)
        site.checked[RESULT] = expression
