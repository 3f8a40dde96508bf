"""Plans the roles of parameters through which C answers."""

from typing import Any

from kernelbind_gen.plans import roles
from kernelbind_gen.plans.site import Site
from kernelbind_gen.plans.types import Blank, Parameter
from kernelbind_gen.spec.syntax import CType

_EXTENDED = "Extension structs, which the call fills in too."
_EACH_EXTENDED = "Extension structs. Each result has filled-in copies of them as its next."
_SIZE = "The answer's size, in bytes. By default the driver is asked for it."


def _common(site: Site, name: str) -> dict[str, Any]:
    param = site.params[name]
    item = param.type.item if param.type.stars else site.resolver.api.resolve(param.type).item
    c_item = str(item.item if param.array.indirect else item)
    return site.named(name) | {
        "c_item": c_item,
        "summary": param.meaning,
        "is_hidden": param.hidden,
    }


def _item(site: Site, name: str) -> CType:
    item = site.type_of(name).item
    return item.item if site.params[name].array.indirect else item


def _tagged(site: Site, name: str, item: CType, note: str) -> dict[str, Any]:
    """Offers a keyword for the output's extension structs, if it can have any."""
    fields = site.resolver.api.definitions.structs[item.base].fields.values()
    others = (each.name for role in site.chosen.values() for each in role.parameters)
    keyword = f"{site.python_name(name)}_next" if "next" in others else "next"
    parameters = (Parameter(keyword, note, Blank.ITEMS, True, name),)
    return {
        "answer": roles.Tagged(site.resolver.reference(item.base)),
        "parameters": parameters * any(field.role == "chain" for field in fields),
    }


def status(site: Site, name: str) -> roles.StatusOut:
    return roles.StatusOut(**_common(site, name))


def single(site: Site, name: str) -> roles.Single:
    item = site.type_of(name).item
    if site.resolver.is_tagged(item):
        return roles.Single(**_common(site, name), **_tagged(site, name, item, _EXTENDED))
    param = site.params[name]
    left = site.answer(item, param) if param.handle.despite_failure else None
    return roles.Single(
        **_common(site, name),
        answer=site.answer_or_self(item, param),
        despite_failure=left if isinstance(left, roles.Owned) else None,
    )


def updated(site: Site, name: str) -> roles.Updated:
    common = _common(site, name) | site.taken(
        name, Blank.ZERO if site.params[name].optional else None
    )
    return roles.Updated(**common, type=site.resolver.of(site.type_of(name).item))


def text(site: Site, name: str) -> roles.TextOut:
    length = site.resolver.api.integer(str(site.params[name].len))
    return roles.TextOut(**_common(site, name), length=length)


def _items(site: Site, name: str, item: CType) -> dict[str, Any]:
    if site.resolver.is_tagged(item):
        return _tagged(site, name, item, _EACH_EXTENDED)
    return {"answer": site.answer(item, site.params[name], is_item=True)}


def array(site: Site, name: str) -> roles.ArrayOut:
    param, (length, _, field) = site.params[name], str(site.params[name].len).partition(".")
    return roles.ArrayOut(
        **_common(site, name),
        **_items(site, name, _item(site, name)),
        length=site.python_name(length)
        if length in site.params
        else site.resolver.api.integer(length),
        length_field=field,
        is_indirect=param.array.indirect,
    )


def listing(site: Site, name: str) -> roles.Listing:
    param, item, count = site.params[name], _item(site, name), str(site.params[name].len)
    common = _common(site, name)
    if site.resolver.is_untyped(item):
        common |= {
            "answer": roles.Blob(item.base == "char"),
            "c_item": item.base.replace("void", "char"),
        }
    else:
        common |= _items(site, name, item)
    return roles.Listing(
        **common,
        count=count,
        count_type=str(site.params[count].type.item),
        asks_again=not (
            param.array.once or isinstance(common["answer"], (roles.Blob, roles.Owned))
        ),
        is_indirect=param.array.indirect,
    )


def enumeration(site: Site, name: str) -> roles.Enumeration:
    param = site.params[name]
    return roles.Enumeration(
        **_common(site, name),
        answer=site.answer(site.type_of(name).item, param, is_item=True),
        capacity=str(param.len),
        count=str(param.array.count),
        count_type=str(site.params[str(param.array.count)].type.item),
    )


def query(site: Site, name: str) -> roles.Query:
    layout = site.function.query
    assert layout is not None
    size = Parameter("size", _SIZE, Blank.NONE, True, name)
    return roles.Query(
        **_common(site, name), parameters=(size,), size=layout.size, size_ret=layout.size_ret
    )


def manual(site: Site, name: str) -> roles.Manual:
    python = site.params[name].python
    common = site.taken(name) if python else site.named(name)
    return roles.Manual(**common, annotation=site.resolver.annotation(python or ""))
