"""Plans an API's whole typed layer, sorted into topics."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kernelbind_gen.plans.about import about
from kernelbind_gen.plans.calls import plan_call
from kernelbind_gen.plans.clashes import clashes
from kernelbind_gen.plans.enums import plan_enum, plan_errors
from kernelbind_gen.plans.model import (
    About,
    CallPlan,
    ExportPlan,
    HandlePlan,
    Output,
    PackagePlan,
    RawOnly,
    StructPlan,
    TopicPlan,
)
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.plans.selectors import plan_selectors, selector_enum
from kernelbind_gen.plans.structs import plan_struct
from kernelbind_gen.plans.values import NoTypedForm, Values
from kernelbind_gen.problems import InputError
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Function

_NOT_DESCRIBED = "The overlay does not describe this extension."


def plan_package(api: Api) -> PackagePlan:
    plan = _Planner(api).plan()
    if problems := list(clashes(api, plan)):
        raise InputError(problems)
    return plan


class _Planner:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.definitions = api.definitions
        self.names = Names(api)
        self.calls: list[CallPlan] = []
        self.structs: dict[str, StructPlan] = {}
        self.used: set[str] = set()
        self.answered: set[str] = set()
        self.raw_only: dict[tuple[str, str], list[str]] = defaultdict(list)
        self.topics: dict[str, TopicPlan] = {}

    def plan(self) -> PackagePlan:
        self.plan_functions()
        self.list_untyped_selectors()
        self.plan_types()
        status = self.api.manifest.status
        errors = tuple(plan_errors(self.names))
        topics = tuple(self.topics[name] for name in sorted(self.topics))
        homes = {"raw": ".raw", "Error": "._errors"} | {e.name: "._errors" for e in errors}
        for topic in topics:
            homes |= {item.name: f"._{topic.name}" for item in topic.functions}
            homes |= {item.name: f"._{topic.name}" for item in topic.handles}
            homes |= {item.name: "._structs" for item in topic.structs}
            homes |= {item.name: "._enums" for item in topic.enums}
            homes |= {item.name: item.module for item in topic.exports}
        return PackagePlan(
            self.names.package,
            topics,
            errors,
            self.names.reference(status.enum) if status else "int",
            tuple(RawOnly(*key, tuple(symbols)) for key, symbols in sorted(self.raw_only.items())),
            dict(sorted(homes.items())),
        )

    def topic(self, name: str) -> TopicPlan:
        if name not in self.topics:
            heading = self.api.topics[name]
            title = heading.title or name.replace("_", " ").capitalize()
            self.topics[name] = TopicPlan(name, title, heading.summary)
        return self.topics[name]

    def plan_functions(self) -> None:
        handles = self.definitions.handles
        creates = {handle.create: name for name, handle in handles.items()}
        lifetime = {name for handle in handles.values() for name in (handle.destroy, handle.retain)}
        for c_name, function in self.definitions.functions.items():
            if c_name in lifetime and self.api.is_typed(function):
                continue
            try:
                if function.raw_only or not self.api.is_typed(function):
                    raise NoTypedForm(
                        function.raw_only or self.extension_reason(function.extension)
                    )
                self.plan_function(c_name, function, creates.get(c_name))
            except NoTypedForm as reason:
                self.leave_raw(c_name, function.extension, str(reason))

    def list_untyped_selectors(self) -> None:
        for name, enum in self.definitions.enums.items():
            for c_name, member in enum.members.items() if name in self.answered else ():
                if c_name not in self.answered:
                    reason = "The overlay gives this selector no result type."
                    if not self.api.is_typed(member):
                        reason = self.extension_reason(member.extension)
                    self.leave_raw(c_name, member.extension, reason)

    def plan_function(self, c_name: str, function: Function, creates: str | None) -> None:
        values = Values(self.api, self.names)
        first = plan_call(values, c_name, function, creates)
        calls = [first, *(plan_call(values, c_name, f, None) for f in function.forms.values())]
        enum = selector_enum(values, function)
        selectors = list(plan_selectors(values, function, first, enum not in self.answered))
        self.require(values)
        self.calls += calls + selectors
        self.answered |= {plan.about.c_name for plan in selectors} | ({enum} if enum else set())

    def require(self, values: Values) -> None:
        """Plans the structs that ``values`` has used, and those that they use in turn."""
        structs: dict[str, StructPlan] = {}
        while waiting := [
            name
            for name in values.used
            if name in self.definitions.structs and name not in structs | self.structs
        ]:
            structs |= {name: plan_struct(values, name) for name in waiting}
        self.structs |= structs
        self.used.update(values.used)

    def extension_reason(self, name: str | None) -> str:
        extension = self.definitions.extensions.get(name or "")
        return extension.raw_only if extension and extension.raw_only else _NOT_DESCRIBED

    def leave_raw(self, c_name: str, extension: str | None, reason: str) -> None:
        sentence = reason[0].upper() + reason[1:].rstrip(".") + "."
        self.raw_only[extension or "Core", sentence].append(c_name)

    def plan_types(self) -> None:
        api, definitions = self.api, self.definitions
        for c_name, struct in definitions.structs.items():
            if api.is_typed(struct) and c_name not in self.used:
                values = Values(api, self.names)
                values.reference(c_name)
                try:
                    self.require(values)
                except NoTypedForm as reason:
                    self.leave_raw(c_name, struct.extension, str(reason))
        members = defaultdict(list)
        for call in self.calls:
            members[call.owner].append(call)
        for call in members[None]:
            self.topic(call.about.topic).functions.append(call)
        for c_name, handle in definitions.handles.items():
            if api.is_typed(handle) or c_name in self.used:
                plan = self.plan_handle(c_name, members[c_name])
                self.topic(plan.about.topic).handles.append(plan)
        for c_name in filter(self.structs.__contains__, definitions.structs):
            self.topic(api.topic_of[c_name]).structs.append(self.structs[c_name])
        for c_name, enum in definitions.enums.items():
            if api.is_typed(enum) or c_name in self.used:
                self.topic(api.topic_of[c_name]).enums.append(plan_enum(self.names, c_name))
        for name, export in definitions.exports.items():
            topic = api.topic_of[name]
            self.topic(topic).exports.append(ExportPlan(name, export.module, topic))

    def plan_handle(self, c_name: str, calls: Iterable[CallPlan]) -> HandlePlan:
        handle = self.definitions.handles[c_name]
        calls = [*calls, *self.accessors(c_name)]
        return HandlePlan(
            about(self.api, c_name, handle),
            self.names.class_name(c_name),
            handle.destroy or "",
            handle.retain or "",
            next((call for call in calls if call.kind == "constructor"), None),
            tuple(
                sorted(
                    (call for call in calls if call.kind != "constructor"),
                    key=lambda call: (call.kind == "property", call.name),
                )
            ),
        )

    def accessors(self, c_name: str) -> Iterator[CallPlan]:
        values = Values(self.api, self.names)
        for name, accessor in self.definitions.handles[c_name].accessors.items():
            result = Output(f"extras.{accessor.hook}(self)", values.annotation(accessor.python))
            described = About("", accessor.summary, self.api.topic_of[c_name])
            body = (f"return {result.expression}",)
            yield CallPlan(
                described, self.names.safe(name), "property", c_name, (), (result,), body
            )
