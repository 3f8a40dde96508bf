"""Plans an API's whole typed layer, sorted into packages and topics."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kernelbind_gen.plans.calls import plan_call
from kernelbind_gen.plans.clashes import OF_EVERY_HANDLE, clashes
from kernelbind_gen.plans.enums import plan_enum, plan_errors
from kernelbind_gen.plans.handles import plan_handle
from kernelbind_gen.plans.model import (
    CallPlan,
    ExportPlan,
    PackagePlan,
    RawOnly,
    StructPlan,
    TopicPlan,
)
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.plans.selectors import plan_selectors, selector_enum
from kernelbind_gen.plans.structs import plan_struct
from kernelbind_gen.plans.values import NoTypedForm, Values
from kernelbind_gen.problems import InputError, Problem
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Function, Package

_NOT_DESCRIBED = "The overlay does not describe this extension."


@functools.lru_cache(8)
def plan_packages(api: Api) -> list[PackagePlan]:
    """The API's own package comes first."""
    plans = _Planner(api).plan()
    if problems := [problem for plan in plans for problem in clashes(api, plan)]:
        raise InputError(problems)
    return plans


def unmeant_raw(api: Api) -> Iterator[Problem]:
    """The functions that the overlay describes, and that still get no typed form."""
    for group in (group for plan in plan_packages(api) for group in plan.raw_only):
        for name in filter(api.annotated.__contains__, group.symbols):
            function = api.definitions.functions.get(name)
            if function and not function.raw_only and api.is_typed(function):
                yield api.sources.problem(("functions", name), f"it stays raw. {group.reason}")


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
        self.topics: dict[str, dict[str, TopicPlan]] = defaultdict(dict)

    def plan(self) -> list[PackagePlan]:
        manifest = self.api.manifest
        self.plan_functions()
        self.drop_unannotated_clashes()
        self.list_untyped_selectors()
        self.plan_types()
        own = Package(title=manifest.title, summary=manifest.summary)
        return [self.package(*item) for item in ({manifest.name: own} | manifest.packages).items()]

    def package(self, name: str, heading: Package) -> PackagePlan:
        status, names = self.api.manifest.status, self.names
        errors = tuple(plan_errors(names))
        topics = tuple(topic for _, topic in sorted(self.topics[name].items()))
        errors_home = "._errors" if name == names.package else names.module(names.package)
        homes = {"raw": ".raw"} | dict.fromkeys(["Error", *(e.name for e in errors)], errors_home)
        for topic in topics:
            homes |= {item.name: f"._{topic.name}" for item in topic.functions}
            homes |= {item.name: f"._{topic.name}" for item in topic.handles}
            homes |= {item.name: "._structs" for item in topic.structs}
            homes |= {item.name: "._enums" for item in topic.enums}
            homes |= {item.name: item.module for item in topic.exports}
        raw_only = (
            RawOnly(*key, tuple(symbol for symbol in symbols if names.package_of(symbol) == name))
            for key, symbols in sorted(self.raw_only.items())
        )
        return PackagePlan(
            name,
            names.module(name),
            heading.title,
            heading.summary,
            topics,
            errors,
            names.reference(status.enum) if status else "int",
            tuple(group for group in raw_only if group.symbols),
            dict(sorted(homes.items())),
        )

    def topic(self, c_name: str) -> TopicPlan:
        """A file's name may start with its package's, to tell it from another package's."""
        package, file = self.names.package_of(c_name), self.api.topic_of[c_name]
        name, heading = file.removeprefix(f"{package}_"), self.api.topics[file]
        if name not in self.topics[package]:
            title = heading.title or name.replace("_", " ").capitalize()
            self.topics[package][name] = TopicPlan(name, title, heading.summary, heading.guide)
        return self.topics[package][name]

    def drop_unannotated_clashes(self) -> None:
        """A function that a bump brings must not stop it, or take a name that is in use."""
        functions, annotated = self.definitions.functions, self.api.annotated
        taken: set[tuple[str | None, str]] = set()
        for call in sorted(self.calls, key=lambda call: call.about.c_name not in annotated):
            c_name = call.about.c_name
            key = call.owner or self.names.package_of(c_name), call.name
            names = [item.name for item in call.inputs]
            is_taken = key in taken or (call.owner is not None and call.name in OF_EVERY_HANDLE)
            is_unclear = is_taken or len(set(names)) < len(names)
            if is_unclear and c_name in functions and c_name not in annotated:
                self.calls.remove(call)
                reason = "a Python name of it is taken, and the overlay gives it no other"
                self.leave_raw(c_name, functions[c_name].extension, reason)
            taken.add(key)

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
        forms = (plan_call(values, c_name, form, None) for form in function.forms.values())
        calls = [first, *(replace(form, is_further_form=True) for form in forms)]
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
            if name in self.definitions.structs and name not in structs and name not in self.structs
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
            if api.is_typed(struct) and c_name not in self.used and not struct.view:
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
            self.topic(call.about.c_name).functions.append(call)
        for c_name, handle in definitions.handles.items():
            if api.is_typed(handle) or c_name in self.used:
                self.topic(c_name).handles.append(plan_handle(self.names, c_name, members[c_name]))
        for c_name in filter(self.structs.__contains__, definitions.structs):
            self.topic(c_name).structs.append(self.structs[c_name])
        for c_name, enum in definitions.enums.items():
            if api.is_typed(enum) or c_name in self.used:
                self.topic(c_name).enums.append(plan_enum(self.names, c_name))
        for name, export in definitions.exports.items():
            self.topic(name).exports.append(
                ExportPlan(self.names.export(name), export.module, name)
            )
