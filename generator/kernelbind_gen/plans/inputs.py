"""Plans the roles of parameters that carry something to C."""

from typing import Any

from kernelbind_gen.plans import roles
from kernelbind_gen.plans.callbacks import plan_signature
from kernelbind_gen.plans.resolver import NoTypedForm
from kernelbind_gen.plans.site import Site
from kernelbind_gen.plans.types import Blank, Bytes, Constant, Integer, Parameter
from kernelbind_gen.spec.syntax import CType

_WRITTEN_BACK = "What C writes to its items is stored in it."
NEXT_SUMMARY = "Extension structs, which become the chain."


def fixed(site: Site, name: str) -> roles.Fixed:
    word = site.params[name].fixed or "NULL"
    value = Blank.NULL if word == "NULL" else site.resolver.constant(word, site.type_of(name))
    is_cast = value is not Blank.NULL and not site.resolver.is_scalar(site.type_of(name))
    return roles.Fixed(**site.named(name), value=value, cast=str(site.params[name].type) * is_cast)


def scalar(site: Site, name: str) -> roles.Scalar:
    param, c_type = site.params[name], site.type_of(name)
    value = site.resolver.of(c_type, any_value=param.valid.any_value)
    default: Constant | None = Blank.ZERO if param.optional else None
    default = site.resolver.constant(param.default, c_type) if param.default else default
    if param.role == "timeout" and site.function.statuses.success:
        return roles.Timeout(**site.taken(name, default), type=value)
    return roles.Scalar(
        **site.taken(name, default), type=value, adjust=param.adjust, stored_in=_pair(site, name)
    )


def _pair(site: Site, name: str) -> str:
    """With ``as``, a complex number stands for a struct or a union of its two parts."""
    api, wanted = site.resolver.api, site.type_of(name).base
    declared = part = api.resolve(site.params[name].type)
    if site.resolver.kind(declared) != "structs":
        return ""
    while struct := api.definitions.structs.get(part.base):
        part = api.resolve(next(iter(struct.fields.values())).type)
    if wanted != f"{part.base} _Complex":
        raise NoTypedForm(f"{name} is a {declared}, and can't be given as a {wanted}")
    return declared.base


def computed(site: Site, name: str) -> roles.Computed:
    param = site.params[name]
    assert param.fallback is not None
    common = site.named(name) if param.hidden else site.taken(name, Blank.NONE)
    return roles.Computed(**common, type=site.resolver.of(site.type_of(name)), hook=param.fallback)


def rest(site: Site, name: str) -> roles.Rest:
    of = site.ranges_sized_by(name)[0]
    offset = site.params[of].range.offset
    return roles.Rest(**site.taken(name), of=of, offset=offset, measure=site.measure(of))


def address(site: Site, name: str) -> roles.Address:
    param = site.params[name]
    common = site.taken(name, Integer("0") if param.optional else None, "The address is trusted.")
    return roles.Address(**common, c_type=str(param.type))


def _pointer(site: Site, name: str) -> dict[str, Any]:
    length = site.params[name].len
    size = site.resolver.api.integer(length) if length and length not in site.params else None
    return {"cast": site.resolver.cast(site.params[name]), "size": size}


def _blank_text(site: Site, name: str) -> Blank | None:
    return Blank.TEXT if site.params[name].default == "" else None


def handle(site: Site, name: str) -> roles.Handle:
    param, c_type = site.params[name], site.type_of(name)
    may_change = c_type.stars and not (c_type.item.const or param.handle.releases)
    # Only a handle's own library can move it.
    may_change = may_change and not site.is_others(name)
    return roles.Handle(
        **site.taken(name),
        classes=site.resolver.classes(c_type.base),
        is_foreign=site.is_foreign(name),
        is_by_pointer=bool(c_type.stars),
        cell=site.resolver.api.pointer_to(c_type.base) if may_change else "",
    )


def string(site: Site, name: str) -> roles.String:
    return roles.String(**site.taken(name, _blank_text(site, name)), **_pointer(site, name))


def memory(site: Site, name: str) -> roles.Memory:
    param = site.params[name]
    common = site.taken(name) | _pointer(site, name)
    return roles.Memory(
        **common, bytes=site.resolver.bytes(param), is_foreign=site.is_foreign(name)
    )


def freed(site: Site, name: str) -> roles.Freed:
    use = site.params[name].allocation
    assert use is not None
    return roles.Freed(
        **site.taken(name),
        **_pointer(site, name),
        allocation=site.resolver.annotation("Allocation"),
        free=use.free,
        waits=use.waits,
    )


def _vector(site: Site, c_name: str) -> roles.Vector | None:
    api = site.resolver.api
    if not api.definitions.structs[c_name].vector:
        return None
    fields = api.definitions.structs[c_name].fields.values()
    first, *others = {api.resolve(field.type) for field in fields}
    if others or not site.resolver.is_scalar(first):
        return roles.Vector(None, ())
    words = (field.default or "0" for field in fields)
    return roles.Vector(api.primitive(first), tuple(api.integer(word) for word in words))


def struct(site: Site, name: str) -> roles.Struct:
    param, c_type = site.params[name], site.type_of(name)
    blank = param.fallback or param.default == ""
    return roles.Struct(
        **site.taken(name, Blank.NONE if blank else None),
        **_pointer(site, name),
        cls=site.resolver.reference(c_type.base),
        vector=_vector(site, c_type.base),
        blank=blank,
        is_by_value=not c_type.stars,
        is_updated=bool(c_type.stars) and param.dir == "inout",
    )


def view(site: Site, name: str) -> roles.View:
    param, c_type = site.params[name], site.type_of(name)
    return roles.View(
        **site.taken(name),
        type=site.resolver.view(CType(c_type.base)),
        pointee=c_type.base * bool(c_type.stars),
        is_updated=param.dir == "inout",
        summary=param.meaning,
    )


def chain(site: Site, name: str) -> roles.Chain:
    default = Blank.ITEMS if site.params[name].optional else None
    return roles.Chain(**site.taken(name, default, NEXT_SUMMARY))


def converted(site: Site, name: str) -> roles.Converted:
    """Without ``python`` the hook needs no input."""
    param = site.params[name]
    assert param.convert is not None
    default = Blank.NONE if param.default == "None" else _blank_text(site, name)
    return roles.Converted(
        **(site.taken(name, default) if param.python else site.named(name)),
        **_pointer(site, name),
        hook=param.convert,
        annotation=site.resolver.annotation(param.python or ""),
        gets_none=param.default == "None",
    )


def sequence(site: Site, name: str) -> roles.Role:
    param, item, resolver = site.params[name], site.type_of(name).item, site.resolver
    length = None if param.len in site.params else resolver.api.integer(str(param.len))
    is_written = _is_written_back(site, name)
    common: dict[str, Any] = site.taken(name, note=_WRITTEN_BACK * is_written)
    common |= {"length": length, "pad": param.array.pad}
    common["written_back"] = resolver.api.resolve(param.type).base * is_written
    if resolver.kind(item) == "handles":
        return roles.Handles(
            **common, classes=resolver.classes(item.base), drops_repeats=param.array.distinct
        )
    if resolver.kind(item) == "structs":
        return roles.Structs(
            **common,
            cls=resolver.reference(item.base),
            c_type=item.base,
            is_updated=param.dir == "inout",
            summary=param.meaning,
        )
    if item.stars:
        return roles.Spans(**common, bytes=_each_span(site, name, item), lengths=param.lengths)
    return roles.Scalars(**common, type=resolver.of(item), takes_bare=param.array.bare)


def _is_written_back(site: Site, name: str) -> bool:
    """C may write through a pointer that is not const, unless the spec says that it only reads."""
    param, item = site.params[name], site.type_of(name).item
    if item.const or item.stars or site.resolver.kind(item) == "handles":
        return False
    if "dir" not in param.model_fields_set:
        return True
    # An array of structs that is inout is returned instead.
    return param.dir == "inout" and site.resolver.is_scalar(item)


def _each_span(site: Site, name: str, item: CType) -> Bytes | None:
    param = site.params[name]
    if item.base == "char" and item.depth == 1:
        return None
    if param.memory == "device":
        return site.resolver.bytes(param)
    if param.lengths and item.const and item.depth == 1:
        return Bytes("host", False, "")
    raise NoTypedForm(f"the items of {name} have no size rule")


def properties(site: Site, name: str) -> roles.Properties:
    resolver, keys, parameters = site.resolver, [], []
    for c_key, key in (site.params[name].keys or {}).items():
        c_type = resolver.api.resolve(key.type)
        value = resolver.of(c_type.item if c_type.lengths else c_type)
        keys.append(roles.Key(c_key, value, bool(c_type.lengths)))
        keyword = resolver.names.variable(c_key, key)
        parameters.append(Parameter(keyword, key.meaning, Blank.NONE, True, name))
    return roles.Properties(
        **site.named(name),
        parameters=tuple(parameters),
        keys=tuple(keys),
        is_never_null=bool(site.params[name].default),
    )


def callback(site: Site, name: str) -> roles.Callback:
    """A callback without user data is often kept for good, so the spec must say until when."""
    param, use = site.params[name], site.params[name].callback
    if not (use.user_data or param.slot or "until" in use.model_fields_set):
        raise NoTypedForm(f"nothing says how long C keeps the callback {name}")
    return roles.Callback(
        **site.taken(name),
        signature=plan_signature(site.resolver, site.type_of(name).base, use.user_data),
        user_data=use.user_data,
        is_for_call=use.until == "returned",
    )


def item_count(site: Site, name: str, measured: list[str]) -> roles.ItemCount:
    """A count comes from its first required sequence."""
    measures = tuple(sorted(measured, key=lambda other: site.params[other].optional))
    is_by_pointer = bool(site.type_of(name).stars)
    return roles.ItemCount(**site.named(name), measures=measures, is_by_pointer=is_by_pointer)


def byte_count(site: Site, name: str, measured: list[str]) -> roles.ByteCount:
    """A size comes from the buffer that is read."""
    if site.type_of(name).stars:
        raise NoTypedForm(f"the size {name} is behind a pointer")
    measures = tuple(sorted(measured, key=lambda other: not site.type_of(other).const))
    note = f"By default, the size of {site.python_name(measures[0])}."
    common = site.taken(name, note=note) if site.params[name].optional else site.named(name)
    return roles.ByteCount(**common, measures=measures)
