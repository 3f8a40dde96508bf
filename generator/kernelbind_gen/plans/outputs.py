"""The roles of parameters through which C answers, and of the return value."""

from kernelbind_gen.plans.model import Input, Output
from kernelbind_gen.plans.site import Repeat, Site, Step
from kernelbind_gen.plans.values import NoTypedForm
from kernelbind_gen.spec.syntax import CType


def status(site: Site, name: str) -> None:
    _allocate(site, name)


def _allocate(site: Site, name: str, length: str = "") -> str:
    variable, item = site.variable(name), site.params[name].type.item
    memory = f'"{item}[]", {length}' if length else f'"{item} *"'
    site.add(Step.PREPARE, f"{variable} = ffi.new({memory})")
    site.arguments[name] = variable
    return variable


def _is_owned(site: Site, c_type: CType, borrowed: bool) -> bool:
    handle = site.values.api.definitions.handles.get(c_type.base)
    return c_type.is_plain and handle is not None and bool(handle.destroy) and not borrowed


def _decoded(site: Site, c_type: CType, c: str, borrowed: bool = False) -> tuple[str, str]:
    """Returns the Python value for ``c``, and its annotation."""
    value = site.values.of(c_type)
    if not _is_owned(site, c_type, borrowed):
        return value.decode(c), value.gives
    return f"{value.gives}._own({', '.join([c, 'lib', *site.parents()])})", value.gives


def _is_created(site: Site, c_type: CType) -> bool:
    return c_type == CType(site.creates or "")


def _attach(site: Site, c: str) -> None:
    site.add(Step.OWN, f"self._attach({', '.join([c, 'lib', *site.parents()])})")


def single(site: Site, name: str) -> None:
    param, item = site.params[name], site.type_of(name).item
    c = f"{_allocate(site, name)}[0]"
    if _is_created(site, item):
        _attach(site, c)
        site.checked[name] = "self"
        return
    expression, annotation = _decoded(site, item, c, param.borrowed)
    if site.values.kind(item) == "handles":
        # Owned at once, so that a later failure can't leak it.
        site.add(Step.OWN, f"{site.python_name(name)} = {expression}")
        expression = site.python_name(name)
    site.give(name, expression, annotation)


def array(site: Site, name: str) -> None:
    length = str(site.params[name].len)
    count = site.python_name(length) if length in site.params else site.values.api.integer(length)
    _give_list(site, name, _allocate(site, name, str(count)))


def _give_list(site: Site, name: str, found: str) -> None:
    item = site.type_of(name).item
    expression, annotation = _decoded(site, item, "item", site.params[name].borrowed)
    site.add(Step.OWN, f"{site.python_name(name)} = [{expression} for item in {found}]")
    site.give(name, site.python_name(name), f"list[{annotation}]")


def enumeration(site: Site, name: str) -> None:
    """Ask for the count, then fill an array of that many."""
    param = site.params[name]
    capacity, count = str(param.len), str(param.count)
    empty = "".join(f"{site.values.api.integer(code)}, " for code in site.function.empty)
    types = f'"{param.type.item}", "{site.params[count].type.item}"'
    statement = f"rt.enumeration(call, ffi, {types}{f', empty=({empty})' * bool(empty)})"
    site.repeat = Repeat(
        ("c_capacity", "c_items", "c_count"), f"{site.variable(name)} = {statement}"
    )
    site.arguments |= {capacity: "c_capacity", name: "c_items", count: "c_count"}
    _give_list(site, name, site.variable(name))


def query(site: Site, name: str) -> None:
    """An info query answers with bytes. The typed selectors decode them."""
    layout = site.function.query
    assert layout is not None
    site.repeat = Repeat(("c_size", "c_answer", "c_answered"), "result = rt.query(call, size)")
    site.arguments |= {layout.size: "c_size", name: "c_answer", layout.size_ret: "c_answered"}
    summary = "The answer's size in bytes. By default the driver is asked for it."
    site.inputs[name] = [Input("size", "int | None", summary, "None", keyword=True)]
    site.give(name, "result", "bytes")


def returned(site: Site) -> None:
    """The C return value, unless it is only a status."""
    result, c_type = site.function.result, site.values.api.resolve(site.function.returns)
    site.checked["result"] = "result"
    if result.hook:
        annotation = site.values.annotation(result.python or "object")
        site.add(Step.OWN, f"wrapped = {site.hook(result.hook)}")
        site.outputs["result"] = Output("wrapped", annotation, result.summary)
        site.checked["result"] = "wrapped"
    elif _is_created(site, c_type):
        _attach(site, "result")
        site.checked["result"] = "self"
    elif c_type.stars and c_type.base != "char" and not result.unsafe:
        raise NoTypedForm("the pointer that it returns has no size rule")
    else:
        expression, annotation = _decoded(site, c_type, "result")
        if _is_owned(site, c_type, borrowed=False):
            site.add(Step.OWN, f"created = {expression}")
            expression = "created"
        site.outputs["result"] = Output(expression, annotation, result.summary)
        site.checked["result"] = expression
