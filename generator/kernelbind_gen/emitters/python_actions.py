"""The Python for each kind of callable."""

from typing import assert_never

from kernelbind_gen.emitters import python_types as py
from kernelbind_gen.emitters.entries import Code, Input, Output
from kernelbind_gen.emitters.python_calls import write_call
from kernelbind_gen.emitters.python_draft import indented, typed
from kernelbind_gen.plans import call


def write_action(action: call.Action) -> Code:
    match action:
        case call.Call():
            return write_call(action)
        case call.ByVersion():
            return _by_version(action)
        case call.Selector():
            return _selector(action)
        case call.Replaced():
            return _replaced(action)
        case call.Ending():
            return Code((), (), (f'self._end_with("{action.c_name}")',))
        case call.Accessor():
            return _accessor(action)
        case call.Alias():
            name = action.parameter.name
            body = f'self._register(rt.use({name}, {action.cls}, "{name}"))'
            return Code(
                (typed(action.parameter, action.cls),),
                (),
                ("if not self._is_built():", f"    {body}"),
            )
    assert_never(action)


def _accessor(action: call.Accessor) -> Code:
    inputs = (Input("*values", action.takes, "The values, in order."),) if action.takes else ()
    expression = f"hooks.{action.result.hook.target}({'self, values' if inputs else 'self'})"
    if action.result.annotation == "None":
        return Code(inputs, (), (expression,))
    return Code(inputs, (Output(expression, action.result.annotation),), (f"return {expression}",))


def _by_version(action: call.ByVersion) -> Code:
    *newer, (_, oldest) = [(version, write_call(made)) for version, made in action.calls]
    body = []
    for version, code in newer:
        lines = [*code.body, *["return"] * (not code.outputs)]
        body += [f"if hooks.{action.ask}() >= {version}:", *indented(lines)]
    return Code(oldest.inputs, oldest.outputs, (*body, *oldest.body))


def _replaced(action: call.Replaced) -> Code:
    inputs = tuple(typed(parameter, py.accepts(value)) for parameter, value in action.inputs)
    names = {action.owner: "self"} | {item.c_name: item.name for item in inputs}
    hook, annotation = action.result.hook, action.result.annotation
    made = f"hooks.{hook.target}({', '.join(names.get(key, key) for key in hook.arguments)})"
    if annotation == "None":
        return Code(inputs, (), (made,))
    return Code(inputs, (Output(made, annotation, action.result.summary),), (f"return {made}",))


def _selector(action: call.Selector) -> Code:
    general, (key, word), answer = write_call(action.query), action.selector, action.answer
    chosen, kept = py.constant(word), {parameter.name for parameter in call.parameters(action)}
    passed = [item for item in general.inputs if item.name not in (action.payload, "size")]
    inputs = [item for item in passed if item.name in kept]
    arguments = [f"{i.name}=" * i.keyword + (chosen if i.name == key else i.name) for i in passed]
    body = []
    if given := action.input:
        name, accepts = given.parameter.name, py.accepts(given.type)
        inputs.append(typed(given.parameter, f"Sequence[{accepts}]" if given.is_list else accepts))
        items = f"[{py.check(given.type, name, repr(name))}]"
        if given.is_list:
            items = f'rt.items({name}, "{name}", {py.checker(given.type)}, at_least=1)'
        body.append(f'packed = rt.packed(ffi, "{given.c_item}", {items})')
        arguments.append(f"{action.payload}=packed")
    if action.length:
        inputs.append(typed(action.length, "int"))

    if isinstance(answer, call.Hooked):
        made = f"hooks.{answer.hook.target}({', '.join(['self', *(i.name for i in inputs)])})"
        output = Output(made, answer.annotation)
    elif action.is_direct:
        asked = f'"{action.query.c_name}", {chosen}, ffi, "{answer.c_item}", self.{action.method}'
        body.append(f"answer = rt.scalar(self, {asked})")
        output = Output(py.decode(answer.type, "answer"), py.gives(answer.type))
    else:
        body.append(f"answer = self.{action.method}({', '.join(arguments + _size(answer))})")
        output = _decoded(answer)
        if py.needs_lib(answer.type):
            body[:0] = ["resource = self._use()", "lib = resource.lib"]
    return Code(tuple(inputs), (output,), (*body, f"return {output.expression}"))


def _size(answer: call.SelectorAnswer) -> list[str]:
    """The argument for the answer's size, if that is known."""
    each, count = f'ffi.sizeof("{answer.c_item}")', answer.count
    if answer.shape == "one":
        return [f"size={each}"]
    count = f'rt.uint8({count}, "{count}")' if isinstance(count, str) else count
    return [f"size={count} * {each}"] if count else []


def _decoded(answer: call.SelectorAnswer) -> Output:
    match answer.shape:
        case "one":
            value = f'rt.one(ffi, "{answer.c_item}", answer)'
            return Output(py.decode(answer.type, value), py.gives(answer.type))
        case "list":
            items = f'rt.many(ffi, "{answer.c_item}", answer)'
            decoded = f"[{py.decode(answer.type, 'item')} for item in {items}]"
            return Output(decoded, f"list[{py.gives(answer.type)}]")
        case "text":
            return Output("rt.decode(answer)", "str")
        case "bytes":
            return Output("answer", "bytes")
    assert_never(answer.shape)
