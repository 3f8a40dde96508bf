"""Plans how C calls a Python function."""

from kernelbind_gen.plans import roles
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver
from kernelbind_gen.plans.types import ByteArray, Character, Decoded
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Callback
from kernelbind_gen.spec.syntax import CType


def plan_signature(resolver: Resolver, c_type: str, user_data: str | None) -> roles.Signature:
    """``user_data`` is the parameter of the C function whose value C hands to the callback."""
    callback = resolver.api.definitions.callbacks[c_type]
    if callback.variadic:
        raise NoTypedForm(f"the callback {c_type} takes a variable number of arguments")
    for passed in (callback.returns, *(param.type for param in callback.params.values())):
        if not _is_plain(resolver.api, passed):
            raise NoTypedForm(f"cffi can't make a callback that has {passed} by value")
    returns, result = resolver.api.resolve(callback.returns), None
    if returns != resolver.api.resolve(CType("void")):
        result = resolver.of(returns) if resolver.is_scalar(returns) else None
        if result is None or isinstance(result, (Character, Decoded)):
            raise NoTypedForm(f"the callback {c_type} returns something else than a number")
    own = _user_data(callback, c_type, user_data) if user_data else None
    shown = (each for each in callback.params.values() if each.dir == "in" and not each.hidden)
    unseen = {own, *(param.len for param in shown)}
    return roles.Signature(
        c_type=f"{c_type} *" if callback.function else c_type,
        arguments=tuple(
            _argument(resolver, callback, key, key in unseen) for key in callback.params
        ),
        user_data_index=list(callback.params).index(own) if own else None,
        result=result,
        on_error=_on_error(resolver, callback),
    )


def has_callbacks(api: Api, host: str) -> bool:
    """Whether a struct may have Python functions: in itself, at any depth, or in its chain."""
    found = [host]
    for name in found:
        struct = api.definitions.structs.get(name)
        fields = struct.fields.values() if struct else ()
        if any(field.role == "callback" for field in fields):
            return True
        inner = {api.resolve(field.as_type or field.type).base for field in fields}
        found += inner.union(api.extensions_of.get(name, ())).difference(found)
    return False


def _is_plain(api: Api, c_type: CType) -> bool:
    """Whether it is made only of real numbers and pointers that follow each other."""
    c_type = api.resolve(c_type)
    struct = api.definitions.structs.get(c_type.base)
    if c_type.stars or struct is None:
        return bool(c_type.stars) or not c_type.base.endswith("_Complex")
    fields = struct.fields.values()
    is_usual = not (struct.union or struct.layout or any(field.union for field in fields))
    return is_usual and all(_is_plain(api, field.type) for field in fields)


def _on_error(resolver: Resolver, callback: Callback) -> int:
    word = callback.on_error or "0"
    return int(word == "true") if word in ("true", "false") else resolver.api.integer(word)


def _user_data(callback: Callback, c_type: str, wanted: str) -> str:
    """It has the name that the function gives it, or else it is the last plain ``void*``."""
    untyped = [
        key
        for key, param in callback.params.items()
        if str(param.type) == "void*" and not (param.len or param.as_type)
    ]
    if not untyped:
        raise NoTypedForm(f"the callback {c_type} is not handed its user data")
    return wanted if wanted in untyped else untyped[-1]


def _argument(resolver: Resolver, callback: Callback, key: str, is_unseen: bool) -> roles.Argument:
    names = resolver.names.variables(callback.params)
    param, name = callback.params[key], names[key]
    if is_unseen or param.hidden:
        return roles.Argument(name, None)
    c_type, cast = resolver.type_of(param), str(param.as_type or "")
    if c_type.stars and param.len and param.dir == "in":
        counter = callback.params.get(param.len)
        length = names[param.len] if counter else resolver.api.integer(param.len)
        if resolver.is_untyped(c_type.item):
            return roles.Argument(name, ByteArray(0), "bytes", length=length)
        item = resolver.of(c_type.item)
        return roles.Argument(name, item, "items", cast, length, param.optional)
    if c_type.stars and c_type.item.const and not resolver.is_untyped(c_type.item):
        item = resolver.of(c_type.item)
        return roles.Argument(name, item, "pointee", cast, is_optional=param.optional)
    return roles.Argument(name, resolver.of(c_type, param.optional))
