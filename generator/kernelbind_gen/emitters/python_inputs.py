"""The Python for the roles that carry something to C."""

from kernelbind_gen.emitters import python_callbacks
from kernelbind_gen.emitters import python_types as py
from kernelbind_gen.emitters.entries import Output
from kernelbind_gen.emitters.python_draft import Draft, Step, label, typed, unless_none, variable
from kernelbind_gen.emitters.python_rules import size_of
from kernelbind_gen.plans import roles
from kernelbind_gen.plans.types import HandleValue, Number, StructValue, Type
from kernelbind_gen.spec.syntax import Hook


def fixed(draft: Draft, role: roles.Fixed) -> None:
    draft.arguments[role.c_name] = draft.checked[role.c_name] = py.cast(
        role.cast, py.constant(role.value)
    )


def scalar(draft: Draft, role: roles.Scalar) -> None:
    draft.take(role, py.accepts(role.type), role.type)
    draft.add(Step.CHECK, f"{role.name} = {py.check(role.type, role.name, label(role))}")
    draft.arguments[role.c_name] = draft.checked[role.c_name] = role.name
    if role.stored_in and isinstance(role.type, Number):
        types = f'"{role.stored_in}", "{role.type.stored}"'
        draft.arguments[role.c_name] = f"rt.complex_in(ffi, {types}, {role.name})"


def computed(draft: Draft, role: roles.Computed) -> None:
    supplied = draft.hook(role.hook)
    if role.parameters:
        draft.take(role, py.accepts(role.type))
        supplied += f" if {role.name} is None else {py.check(role.type, role.name, label(role))}"
    draft.add(Step.CONVERT, f"{role.name} = {supplied}")
    draft.arguments[role.c_name] = draft.checked[role.c_name] = role.name


def rest(draft: Draft, role: roles.Rest) -> None:
    draft.take(role, "int")
    offset = draft.checked[role.offset] if role.offset else 0
    left = f"rt.bytes_left({size_of(draft, role.of, role.measure)}, {offset})"
    given = f"rt.size({role.name}, {label(role)})"
    draft.add(Step.CONVERT, f"{role.name} = {left} if {role.name} is None else {given}")
    draft.arguments[role.c_name] = draft.checked[role.c_name] = role.name


def address(draft: Draft, role: roles.Address) -> None:
    draft.take(role, "int")
    draft.add(Step.CHECK, f"{role.name} = rt.size({role.name}, {label(role)})")
    draft.arguments[role.c_name] = py.cast(role.c_type, role.name)
    draft.checked[role.c_name] = role.name


def _scope(role: roles.Handle | roles.Memory) -> str:
    """The functions that a handle or an allocation must belong to."""
    return "lib._root" if role.is_foreign else "lib"


def _pass_pointer(draft: Draft, role: roles.Pointer, checked: str = "") -> None:
    """Passes the resource or the span that the role's variable holds."""
    c = variable(role)
    null = f"ffi.NULL if {c} is None else " * role.is_optional
    draft.arguments[role.c_name] = null + py.cast(role.cast, f"{c}.pointer")
    draft.checked[role.c_name] = checked or c
    if role.size is not None:
        draft.add(Step.MEASURE, f'rt.byte_count({role.size}, "", {role.name}={c})')


def handle(draft: Draft, role: roles.Handle) -> None:
    c, is_self = variable(role), role.c_name == draft.call.owner
    is_anchor = role.c_name == draft.call.anchor
    draft.take(role, " | ".join(role.classes))
    scope = "" if is_anchor else f", {_scope(role)}"
    resource = f"rt.use({role.name}, {role.classes[0]}, {label(role)}{scope})"
    if is_anchor:
        draft.add(Step.ANCHOR, f"{c} = {'self._use()' if is_self else resource}", f"lib = {c}.lib")
    else:
        draft.add(Step.CHECK, f"{c} = {unless_none(role, resource)}")
    _pass_pointer(draft, role, "self" if is_self else role.name)
    if role.cell:
        cell = draft.arguments[role.c_name] = f"{c}_cell"
        draft.add(Step.PREPARE, f'{cell} = ffi.new("{role.cell} *", {c}.pointer)')
        draft.returned.append(f"rt.follow({draft.checked[role.c_name]}, {c}, {cell}[0])")
    elif role.is_by_pointer:
        draft.arguments[role.c_name] = f"[{c}.pointer]"


def string(draft: Draft, role: roles.String) -> None:
    draft.take(role, "str")
    span = f"rt.terminated({role.name}, {label(role)})"
    draft.add(Step.CHECK, f"{variable(role)} = {unless_none(role, span)}")
    _pass_pointer(draft, role, role.name)


def memory(draft: Draft, role: roles.Memory) -> None:
    draft.take(role, py.accepted_bytes(role.bytes))
    span = py.span(role.bytes, role.name, label(role), _scope(role))
    draft.add(Step.CHECK, f"{variable(role)} = {unless_none(role, span)}")
    _pass_pointer(draft, role)


def freed(draft: Draft, role: roles.Freed) -> None:
    draft.take(role, role.allocation)
    arguments = ["api", role.name, label(role), draft.variable_of(str(draft.call.anchor))]
    arguments += [repr(role.free), *[f"waits={draft.condition(role.waits)}"] * bool(role.waits)]
    draft.add(Step.CONVERT, f"{variable(role)} = rt.surrender_allocation({', '.join(arguments)})")
    draft.add(Step.HOLD, f"free_{role.name} = rt.disown({variable(role)})")
    draft.undo.append(f"rt.reclaim({variable(role)}, free_{role.name})")
    _pass_pointer(draft, role)


def struct(draft: Draft, role: roles.Struct) -> None:
    c, given = variable(role), role.name
    draft.take(role, role.cls + " | Sequence[int] | int" * bool(role.vector and not role.blank))
    if role.blank:
        blank = draft.hook(role.blank) if isinstance(role.blank, Hook) else f"{role.cls}()"
        draft.add(Step.CHECK, f"{given} = {blank} if {given} is None else {given}")
    span = f"rt.struct_pointer({given}, {role.cls}, {label(role)}, lib)"
    draft.add(Step.CHECK, f"{c} = {unless_none(role, span)}")
    _pass_pointer(draft, role)
    draft.arguments[role.c_name] += "[0]" * role.is_by_value
    if role.is_updated:
        draft.add(Step.AFTER, f"rt.update({given}, {c}, lib)")


def converted(draft: Draft, role: roles.Converted) -> None:
    draft.take(role, role.annotation)
    if role.parameters:
        draft.checked[role.c_name] = role.name
    span = draft.hook(role.hook)
    draft.add(
        Step.CONVERT, f"{variable(role)} = {span if role.gets_none else unless_none(role, span)}"
    )
    _pass_pointer(draft, role)


def view(draft: Draft, role: roles.View) -> None:
    c = draft.checked[role.c_name] = variable(role)
    draft.take(role, py.accepts(role.type))
    span = py.view_span(role.type, role.name, label(role))
    fields = f'{{"{role.type.data}": {c}.pointer, "{role.type.size}": {c}.nbytes}}'
    if not role.pointee:
        draft.add(Step.CHECK, f"{c} = {span}")
        draft.arguments[role.c_name] = fields
        return
    if role.is_updated and not role.type.is_text:
        # C may write through the pointer too, and the caller's bytes may be read-only.
        span = f"rt.writable(bytearray(rt.contents({span})), {label(role)})"
    struct = draft.arguments[role.c_name] = f"{c}_view"
    made = f'ffi.new("{role.pointee} *", {fields})'
    made = f"ffi.NULL if {c} is None else " * role.is_optional + made
    draft.add(Step.CHECK, f"{c} = {unless_none(role, span)}")
    draft.add(Step.PREPARE, f"{struct} = {made}")
    if role.is_updated:
        copy = py.decode(role.type, struct) + f" if {struct} else None" * role.is_optional
        annotation = py.gives(role.type) + " | None" * role.is_optional
        draft.add(Step.OWN, f"{c}_after = {copy}")
        draft.outputs[role.c_name] = Output(f"{c}_after", annotation, role.summary)


def chain(draft: Draft, role: roles.Chain) -> None:
    c = draft.checked[role.c_name] = variable(role)
    draft.take(role, "Iterable[rt.Struct]")
    members = role.name if role.is_optional else f"rt.items({role.name}, {label(role)}, at_least=1)"
    draft.add(Step.CHECK, f'{c} = rt.chain({members}, {label(role)}, "{draft.call.c_name}", lib)')
    draft.arguments[role.c_name] = f"{c}.pointer"


def _collect(draft: Draft, role: roles.Items, checker: str = "None", source: str = "") -> str:
    """Returns the expression for a sequence as a checked list."""
    arguments = f"{source or role.name}, {label(role)}"
    if role.length is None:
        arguments += f", {checker}" * (checker != "None")
        arguments += ", at_least=1" * (role.c_name == draft.call.anchor)
        return unless_none(role, f"rt.items({arguments})", "[]")
    if role.pad is None:
        return unless_none(role, f"rt.fixed_items({arguments}, {checker}, {role.length})", "[]")
    found = f"rt.fixed_items({arguments}, {checker}, {role.length}, pad={role.pad})"
    return unless_none(role, found, str([role.pad] * role.length))


def scalars(draft: Draft, role: roles.Scalars) -> None:
    c = draft.checked[role.c_name] = variable(role)
    accepts, source = py.accepts(role.type), f"rt.one_or_more({role.name})" * role.takes_bare
    draft.take(role, f"Sequence[{accepts}]" + f" | {accepts}" * role.takes_bare)
    draft.add(Step.CHECK, f"{c} = {_collect(draft, role, py.checker(role.type), source)}")
    draft.arguments[role.c_name] = f"{c} or ffi.NULL"
    if role.written_back:
        _write_back(draft, role, c, role.type)


def _write_back(draft: Draft, role: roles.Items, items: str, item: Type) -> None:
    array = f"{variable(role)}_array"
    draft.add(Step.PREPARE, f'{array} = rt.WritableArray(ffi, "{role.written_back}", {items})')
    draft.arguments[role.c_name] = f"{array}.pointer"
    decode = f"lambda item: {py.decode(item, 'item')}" + ", lib" * py.needs_lib(item)
    draft.add(Step.AFTER, f"{array}.write_back({role.name}, {label(role)}, {decode})")


def handles(draft: Draft, role: roles.Handles) -> None:
    c, is_anchor = variable(role), role.c_name == draft.call.anchor
    step = Step.ANCHOR if is_anchor else Step.CHECK
    if role.c_name == draft.call.owner:
        draft.add(step, f"{c} = [self._use()]")
        draft.checked[role.c_name] = "[self]"
    else:
        draft.checked[role.c_name] = role.name
        draft.take(role, f"Iterable[{' | '.join(role.classes)}]")
        arguments = f"{role.name}, {role.classes[0]}, {label(role)}{'' if is_anchor else ', lib'}"
        draft.add(step, f"{role.name} = {_collect(draft, role)}", f"{c} = rt.use_all({arguments})")
        if role.drops_repeats:
            draft.add(step, f"{c} = list({{each.pointer: each for each in {c}}}.values())")
    if is_anchor:
        draft.add(step, f"lib = {c}[0].lib")
    draft.arguments[role.c_name] = f"rt.pointers({c})"


def structs(draft: Draft, role: roles.Structs) -> None:
    c = draft.checked[role.c_name] = variable(role)
    checker = f"lambda item, name: rt.struct_pointer(item, {role.cls}, name, lib)"
    draft.take(role, f"Iterable[{role.cls}]")
    draft.add(Step.CHECK, f"{c} = {_collect(draft, role, checker)}")
    items = f"[item.pointer[0] for item in {c}]"
    draft.arguments[role.c_name] = f"{c}_array" if role.is_updated else f"{items} or ffi.NULL"
    if role.written_back:
        _write_back(draft, role, items, StructValue(role.cls))
    if role.is_updated:
        draft.add(Step.PREPARE, f'{c}_array = ffi.new("{role.c_type}[]", {items})')
        updated = draft.checked[role.c_name] = (
            f"[{role.cls}._from_c(item, lib) for item in {c}_array]"
        )
        draft.outputs[role.c_name] = Output(updated, f"list[{role.cls}]", role.summary)


def spans(draft: Draft, role: roles.Spans) -> None:
    c, source = variable(role), role.name
    draft.checked[role.c_name] = c
    if role.bytes is None:
        annotation, checker = "str | Iterable[str]", "rt.terminated"
        source = f"[{source}] if isinstance({source}, str) else {source}"
    elif role.bytes.kind == "device":
        annotation = f"Iterable[{role.bytes.allocation}]"
        checker = "lambda item, name: rt.device_span(item, name, lib)"
        draft.add(Step.CHECK, f"{source} = {_collect(draft, role)}")
        draft.checked[role.c_name] = source
    else:
        annotation, checker = "Iterable[Buffer]", "rt.readable"
    draft.take(role, annotation)
    draft.add(Step.CHECK, f"{c} = {_collect(draft, role, checker, source)}")
    draft.arguments[role.c_name] = f"rt.pointers({c})"
    if role.lengths:
        draft.arguments[role.lengths] = f"[item.nbytes for item in {c}] or ffi.NULL"


def properties(draft: Draft, role: roles.Properties) -> None:
    pairs, held = [], variable(role)
    if role.handles:
        draft.add(Step.CHECK, f"{held}: list[object] = []")
    for key, parameter in zip(role.keys, role.parameters, strict=True):
        name, named = parameter.name, f'"{parameter.name}"'
        accepts, check = py.accepts(key.type), py.check(key.type, name, named)
        checker = py.checker(key.type)
        if isinstance(key.type, HandleValue):
            used = f"rt.address(rt.held_pointer({held}, rt.use({{}}, {accepts}, {{}}, lib)))"
            check = used.format(name, named)
            checker = f"lambda item, name: {used.format('item', 'name')}"
        if key.is_list:
            accepts, check = f"Sequence[{accepts}]", f"rt.items({name}, {named}, {checker})"
        draft.inputs[parameter] = typed(parameter, accepts)
        draft.add(Step.CHECK, f"c_{name}_key = None if {name} is None else {check}")
        pairs.append(f"Lib.{key.c_name}, c_{name}_key")
    pairs += ["is_never_null=True"] if role.is_never_null else []
    draft.arguments[role.c_name] = f"rt.property_list({', '.join(pairs)})"
    draft.checked[role.c_name] = draft.arguments[role.c_name]


def callback(draft: Draft, role: roles.Callback) -> None:
    c = variable(role)
    draft.take(role, python_callbacks.annotation(role.signature))
    options = [f"optional={role.is_optional}", *["is_for_call=True"] * role.is_for_call]
    made = python_callbacks.wrapped(role.signature, role.name, label(role), *options)
    draft.add(Step.PREPARE, f"{c} = {made}")
    draft.arguments[role.c_name], draft.checked[role.c_name] = f"{c}.function", role.name
    if role.user_data:
        draft.arguments[role.user_data] = f"{c}.user_data"
    if role.is_for_call:
        draft.finish.append(f"{c}.finish()")


def item_count(draft: Draft, role: roles.ItemCount) -> None:
    first, *others = map(draft.call.role, role.measures)
    draft.add(Step.COUNT, f"{role.name} = len({variable(first)})")
    for other in others:
        given = variable(other) + " or None" * (other.is_optional and not first.is_optional)
        both = f"{given}, {label(other)}, {variable(first)}, {label(first)}"
        draft.add(Step.COUNT, f"rt.same_length({both})")
    draft.checked[role.c_name] = role.name
    draft.arguments[role.c_name] = f"[{role.name}]" if role.is_by_pointer else role.name


def byte_count(draft: Draft, role: roles.ByteCount) -> None:
    measured = list(map(draft.call.role, role.measures))
    draft.take(role, "int")
    if role.parameters or measured[1:]:
        each = ", ".join(f"{other.name}={variable(other)}" for other in measured)
        size = f"rt.byte_count({role.name if role.parameters else None}, {label(role)}, {each})"
    else:
        span = variable(measured[0])
        size = f"0 if {span} is None else " * measured[0].is_optional + f"{span}.nbytes"
    draft.add(Step.MEASURE, f"{role.name} = {size}")
    draft.arguments[role.c_name] = draft.checked[role.c_name] = role.name
