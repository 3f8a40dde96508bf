"""Picks each parameter's role from its C type and what the spec says of it."""

from collections.abc import Callable

from kernelbind_gen.plans import inputs, outputs
from kernelbind_gen.plans.site import Site
from kernelbind_gen.plans.values import NoTypedForm
from kernelbind_gen.spec.syntax import CType

Role = Callable[[Site, str], None]


def served_by_others(site: Site) -> set[str]:
    """The parameters whose C arguments another parameter's role supplies."""
    names: set[str | None] = set()
    for param in site.params.values():
        names |= {param.lengths, param.user_data, param.count}
        if param.count:
            names.add(param.len)
    if layout := site.function.query:
        names |= {layout.size, layout.size_ret}
    return {name for name in names if name}


def role_of(site: Site, name: str) -> Role:
    param, c_type, values = site.params[name], site.type_of(name), site.values
    if param.fixed:
        return inputs.fixed
    if param.manual:
        return outputs.manual
    if param.chain:
        return inputs.chain
    if param.convert:
        return inputs.converted
    if values.is_view(c_type):
        return inputs.view
    if param.fallback and values.kind(c_type) != "structs":
        return inputs.scalar_with_fallback
    if param.status:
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
        by_kind: dict[str, Role] = {
            "handles": inputs.handle,
            "structs": inputs.struct,
            "callbacks": inputs.callback,
        }
        return by_kind.get(values.kind(c_type), inputs.scalar)
    return _pointer_role(site, name)


def _pointer_role(site: Site, name: str) -> Role:
    param, item = site.params[name], site.type_of(name).item
    is_bytes, is_struct = site.values.is_untyped(item), site.values.kind(item) == "structs"
    if param.count:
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
    if param.len and (param.dir == "in" or is_struct):
        return inputs.sequence
    if is_struct and (item.const or param.dir == "inout"):
        return inputs.struct
    if param.dir == "inout" and not param.len and site.values.is_scalar(item) and not is_bytes:
        return outputs.updated
    raise NoTypedForm(f"the pointer {name} has no size rule")


def _is_guarded(site: Site, name: str) -> bool:
    """A guard that is handed a buffer answers for its extent."""
    return any(name in guard.arguments for guard in site.function.guards)
