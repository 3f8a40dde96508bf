"""The Python for the roles through which C answers, and for the return value."""

from dataclasses import replace
from typing import assert_never

from kernelbind_gen.emitters import python_types as py
from kernelbind_gen.emitters.entries import Output
from kernelbind_gen.emitters.python_draft import RESULT, Draft, Step, label, variable
from kernelbind_gen.plans import call, roles


def allocate(draft: Draft, role: roles.Output, length: object = None) -> str:
    c = draft.arguments[role.c_name] = draft.written[role.c_name] = variable(role)
    memory = f'"{role.c_item} *"' if length is None else f'"{role.c_item}[]", {length}'
    draft.add(Step.PREPARE, f"{c} = ffi.new({memory})")
    return c


def _parents(draft: Draft, parents: tuple[roles.Parent, ...]) -> list[str]:
    forms = {"itself": "{}", "parents": "{}.parents", "handles": "rt.handles_in({})"}
    return [forms[each.part].format(draft.variable_of(each.c_name)) for each in parents]


def _decoded(draft: Draft, answer: roles.Answer, c: str) -> tuple[str, str]:
    """Returns the Python value for ``c``, and its annotation."""
    match answer:
        case roles.Owned():
            rest = _parents(draft, answer.parents)
            rest += [f'destroy="{answer.destroy}"'] * bool(answer.destroy)
            expression = f"{answer.cls}._own({', '.join([c, 'lib', *rest])})"
        case roles.Borrowed():
            expression = (
                f"{answer.cls}._borrow({', '.join([c, 'lib', *_parents(draft, answer.parents)])})"
            )
        case _:
            return py.decode(answer, c), py.gives(answer)
    if answer.is_optional:
        return f"{expression} if {c} else None", f"{answer.cls} | None"
    return expression, answer.cls


def _attach(draft: Draft, answer: roles.Constructed, c: str) -> str:
    draft.add(Step.OWN, f"self._attach({', '.join([c, 'lib', *_parents(draft, answer.parents)])})")
    return "self"


def _tagged(draft: Draft, role: roles.Output, answer: roles.Tagged, count: object = None) -> str:
    """Returns the memory for one tagged struct, or for ``count``."""
    draft.take(role, "Iterable[rt.Struct]")
    arguments = [answer.cls, "lib", *(parameter.name for parameter in role.parameters)]
    return f"rt.StructOutput({', '.join(arguments + [f'count={count}'] * (count is not None))})"


def _settle_extensions(draft: Draft, role: roles.Output) -> None:
    """For when they are gone through more than once."""
    for name in (parameter.name for parameter in role.parameters):
        draft.add(Step.CHECK, f'{name} = rt.items({name}, "{name}")')


def single(draft: Draft, role: roles.Single) -> None:
    c, answer = variable(role), role.answer
    if role.despite_failure:
        draft.undo += [
            f"if {c}[0]:",
            f"    {_decoded(draft, role.despite_failure, f'{c}[0]')[0]}.close()",
        ]
    if isinstance(answer, roles.Tagged):
        draft.add(Step.PREPARE, f"{c} = {_tagged(draft, role, answer)}")
        if any("next" in guard.arguments for guard in draft.call.guards):
            _settle_extensions(draft, role)
        draft.arguments[role.c_name], draft.written[role.c_name] = f"{c}.pointer", c
        draft.give(role, f"{c}.read()[0]", answer.cls)
    elif isinstance(answer, roles.Owned) and role.c_name == draft.call.event:
        # The tracker has the memory for the event, and makes its handle.
        draft.give(role, role.name, answer.cls)
    elif isinstance(answer, roles.Constructed):
        draft.checked[role.c_name] = _attach(draft, answer, f"{allocate(draft, role)}[0]")
    else:
        expression, annotation = _decoded(draft, answer, f"{allocate(draft, role)}[0]")
        if isinstance(answer, (roles.Owned, roles.Borrowed)):
            # Owned at once, so that a later failure can't leak it.
            draft.add(Step.OWN, f"{role.name} = {expression}")
            expression = role.name
        draft.give(role, expression, annotation)


def updated(draft: Draft, role: roles.Updated) -> None:
    c = f"{allocate(draft, role)}[0]"
    draft.take(role, py.accepts(role.type), role.type)
    draft.add(Step.PREPARE, f"{c} = {py.check(role.type, role.name, label(role))}")
    draft.give(role, py.decode(role.type, c), py.gives(role.type))


def text(draft: Draft, role: roles.TextOut) -> None:
    draft.give(role, f"rt.decode({allocate(draft, role, role.length)})", "str")


def _give_list(draft: Draft, role: roles.Output, answer: roles.Answer) -> None:
    expression, annotation = _decoded(draft, answer, "item")
    draft.add(Step.OWN, f"{role.name} = [{expression} for item in {variable(role)}]")
    draft.give(role, role.name, f"list[{annotation}]")


def array(draft: Draft, role: roles.ArrayOut) -> None:
    c = variable(role)
    if role.length_field:
        role = replace(role, length=f"c_{role.length}.pointer.{role.length_field}")
    if isinstance(role.answer, roles.Tagged):
        draft.add(Step.PREPARE, f"{c} = {_tagged(draft, role, role.answer, role.length)}")
        draft.arguments[role.c_name] = f"{c}.pointer"
        draft.give(role, f"{c}.read()", f"list[{role.answer.cls}]")
        return
    allocate(draft, role, role.length)
    _give_list(draft, role, role.answer)
    if role.is_indirect:
        draft.arguments[role.c_name] = f"[{c} + index for index in range({role.length})]"


def listing(draft: Draft, role: roles.Listing) -> None:
    c, answer = variable(role), role.answer
    if isinstance(answer, roles.Tagged):
        memory = _tagged(draft, role, answer, "count")
        _settle_extensions(draft, role)
        draft.give(role, c, f"list[{answer.cls}]")
    elif isinstance(answer, roles.Blob):
        memory, joined = f'rt.BytesOutput(ffi, "{role.c_item}", count)', f'b"".join({c})'
        draft.give(
            role, *((f"rt.decode({joined})", "str") if answer.is_text else (joined, "bytes"))
        )
    else:
        memory = f'rt.ArrayOutput(ffi, "{role.c_item}", count)'
        _give_list(draft, role, answer)
    options = ", asks_again=True" * role.asks_again + ", takes_null=False" * (not role.is_optional)
    counter = f'ffi.new("{role.count_type} *")'
    draft.repeated += ["c_count", "c_items"]
    draft.repeater = f"{c} = rt.listing(call, {counter}, lambda count: {memory}{options})"
    items = "[c_items] if c_items else ffi.NULL" if role.is_indirect else "c_items"
    draft.arguments |= {role.count: "c_count", role.c_name: items}


def enumeration(draft: Draft, role: roles.Enumeration) -> None:
    statuses = draft.call.statuses
    empty = "".join(f"{py.status(statuses, c)}, " for c in statuses.empty) if statuses else ""
    arguments = f'"{role.c_item}", "{role.count_type}"' + f", empty=({empty})" * bool(empty)
    draft.repeated += ["c_capacity", "c_items", "c_count"]
    draft.repeater = f"{variable(role)} = rt.enumeration(call, ffi, {arguments})"
    draft.arguments |= {role.capacity: "c_capacity", role.c_name: "c_items", role.count: "c_count"}
    _give_list(draft, role, role.answer)


def query(draft: Draft, role: roles.Query) -> None:
    draft.repeated += ["c_size", "c_answer", "c_answered"]
    draft.repeater = "result = rt.query(call, size)"
    draft.arguments |= {role.size: "c_size", role.c_name: "c_answer", role.size_ret: "c_answered"}
    draft.checked[role.size] = "size"
    draft.take(role, "int")
    draft.give(role, "result", "bytes")


def manual(draft: Draft, role: roles.Manual) -> None:
    draft.take(role, role.annotation)
    if role.parameters:
        draft.checked[role.c_name] = role.name
    draft.repeated.append(variable(role))
    draft.arguments[role.c_name] = variable(role)


def _allocated(draft: Draft, new: call.Allocated) -> str:
    address = draft.checked[new.address] if new.address else "rt.address(result)"
    # A descriptor may name memory that the driver imports.
    structs = [variable(role) for role in draft.call.roles if isinstance(role, roles.Struct)]
    parents = ", ".join(dict.fromkeys([*_parents(draft, new.parents), *structs]))
    options = (
        f", free={new.free!r}" * bool(new.free) + ", free_takes_size=True" * new.free_takes_size
    )
    options += f", viewable={draft.condition(new.viewable)}" * bool(new.viewable)
    return f"rt.allocated(api, {address}, {draft.checked[new.size]}, {parents}{options})"


def result(
    draft: Draft, returned: call.Returned | call.Pointee | call.Hooked | call.Allocated
) -> None:
    draft.checked[RESULT] = "result"
    match returned:
        case call.Hooked(annotation="None"):
            draft.add(Step.OWN, draft.hook(returned.hook))
            return
        case call.Hooked():
            draft.add(Step.OWN, f"wrapped = {draft.hook(returned.hook)}")
            expression, annotation = "wrapped", returned.annotation
        case call.Allocated():
            draft.add(Step.OWN, f"wrapped = {_allocated(draft, returned)}")
            expression, annotation = "wrapped", returned.annotation
        case call.Pointee():
            expression = py.decode(returned.type, "result[0]")
            expression += " if result else None" * returned.is_optional
            annotation = py.gives(returned.type) + " | None" * returned.is_optional
        case call.Returned():
            if isinstance(returned.answer, roles.Constructed):
                draft.checked[RESULT] = _attach(draft, returned.answer, "result")
                return
            expression, annotation = _decoded(draft, returned.answer, "result")
            if isinstance(returned.answer, roles.Owned):
                draft.add(Step.OWN, f"created = {expression}")
                expression = "created"
        case _:
            assert_never(returned)
    draft.checked[RESULT] = expression
    draft.outputs[RESULT] = Output(expression, annotation, returned.summary)
