"""Plans an API's whole typed layer, sorted into packages and topics."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from kernelbind_gen.plans.call import parameters
from kernelbind_gen.plans.calls import plan_call
from kernelbind_gen.plans.clashes import OF_EVERY_HANDLE, clashes
from kernelbind_gen.plans.endings import is_offered
from kernelbind_gen.plans.enums import plan_enum
from kernelbind_gen.plans.failures import plan_errors
from kernelbind_gen.plans.handles import plan_handle
from kernelbind_gen.plans.model import (
    CallPlan,
    EnumPlan,
    ExportPlan,
    HandlePlan,
    PackagePlan,
    RawOnly,
    StructPlan,
    TopicPlan,
)
from kernelbind_gen.plans.naming import OF_EVERY_PACKAGE, Names
from kernelbind_gen.plans.resolver import NoTypedForm, Resolver
from kernelbind_gen.plans.selectors import plan_selectors, selector_enum
from kernelbind_gen.plans.structs import plan_struct
from kernelbind_gen.problems import InputError, Problem
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Function, Topic

_T = TypeVar("_T")
_NOT_DESCRIBED = "The overlay does not describe this extension."


@functools.lru_cache(8)
def plan_packages(api: Api) -> list[PackagePlan]:
    """The API's own package comes first."""
    plans = _Planner(api).plan()
    if problems := [problem for plan in plans for problem in clashes(api, plan)]:
        raise InputError(problems)
    return plans


def coverage(api: Api) -> str:
    """Says how many functions are typed, and the commonest reasons why others are not."""
    functions, reasons = api.definitions.functions, Counter[str]()
    for group in (group for plan in plan_packages(api) for group in plan.raw_only):
        general = re.sub(
            r"\b(pointer|items of|type|tag|size|array) (?!(?:that|has) ).+? (?=ha[sv]|is )",
            r"\1 ... ",
            group.reason,
        )
        reasons[general] += len(functions.keys() & group.symbols)
    raw = reasons.total()
    lines = [f"{api.manifest.name}: {len(functions) - raw} functions are typed, and {raw} raw."]
    return "\n".join(lines + [f"  {count:4} {text}" for text, count in (+reasons).most_common(3)])


def unmeant_raw(api: Api) -> Iterator[Problem]:
    """The functions that the overlay describes, and that still get no typed form."""
    for group in (group for plan in plan_packages(api) for group in plan.raw_only):
        for name in filter(api.annotated.__contains__, group.symbols):
            function = api.definitions.functions.get(name)
            if (
                function
                and not (function.raw_only or function.unconfirmed)
                and api.is_typed(function)
            ):
                yield api.sources.problem(("functions", name), f"it stays raw. {group.reason}")


@dataclass
class _Contents:
    heading: Topic
    functions: list[CallPlan] = field(default_factory=list)
    handles: list[HandlePlan] = field(default_factory=list)
    structs: list[StructPlan] = field(default_factory=list)
    enums: list[EnumPlan] = field(default_factory=list)
    exports: list[ExportPlan] = field(default_factory=list)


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
        self.topics: dict[str, dict[str, _Contents]] = defaultdict(dict)

    def plan(self) -> list[PackagePlan]:
        manifest = self.api.manifest
        self.plan_functions()
        self.drop_clashing_keywords()
        self.rename_clashes()
        self.list_untyped_selectors()
        self.plan_types()
        own = Topic(title=manifest.title, summary=manifest.summary)
        return [self.package(*item) for item in ({manifest.name: own} | manifest.packages).items()]

    def package(self, name: str, heading: Topic) -> PackagePlan:
        status, names = self.api.manifest.status, self.names
        errors = plan_errors(names)
        topics = tuple(self.topic(*item) for item in sorted(self.topics[name].items()))
        raw_only = (
            RawOnly(*key, tuple(symbol for symbol in symbols if names.package_of(symbol) == name))
            for key, symbols in sorted(self.raw_only.items())
        )
        return PackagePlan(
            name,
            names.module(name),
            heading.title or name,
            heading.summary,
            topics,
            errors,
            names.reference(status.enum) if status else "int",
            tuple(group for group in raw_only if group.symbols),
        )

    def topic(self, name: str, found: _Contents) -> TopicPlan:
        return TopicPlan(
            name,
            found.heading.title or name.replace("_", " ").capitalize(),
            found.heading.summary,
            found.heading.guide,
            tuple(found.functions),
            tuple(found.handles),
            tuple(found.structs),
            tuple(found.enums),
            tuple(found.exports),
        )

    def home(self, c_name: str) -> _Contents:
        """A file's name may start with its package's, to tell it from another package's."""
        package, file = self.names.package_of(c_name), self.api.topic_of[c_name]
        blank = _Contents(self.api.topics[file])
        return self.topics[package].setdefault(file.removeprefix(f"{package}_"), blank)

    def drop_clashing_keywords(self) -> None:
        """A role may add a keyword, such as ``next``, that a parameter has for its name too."""
        functions = self.definitions.functions
        for call in list(self.calls):
            c_name, names = call.about.c_name, [item.name for item in parameters(call.action)]
            is_imported = c_name in functions and c_name not in self.api.annotated
            if is_imported and len(set(names)) < len(names):
                self.calls.remove(call)
                reason = "a Python name of it is taken, and the overlay gives it no other"
                self.leave_raw(c_name, functions[c_name].extension, reason)

    def rename_clashes(self) -> None:
        """A function that an import brings must not stop it, or take a name that is in use."""
        functions, annotated, names = self.definitions.functions, self.api.annotated, self.names
        classes = [*self.definitions.handles, *self.definitions.enums, *self.definitions.structs]
        taken: dict[str, set[str]] = defaultdict(set)
        for c_name in classes:
            taken[names.package_of(c_name)] |= {names.class_name(c_name), *OF_EVERY_PACKAGE}
        for index, call in sorted(
            enumerate(self.calls), key=lambda item: item[1].about.c_name not in annotated
        ):
            c_name, own = call.about.c_name, OF_EVERY_HANDLE if call.owner else OF_EVERY_PACKAGE
            scope = taken[f"{call.owner}." if call.owner else names.package_of(c_name)]
            scope.update(own)
            if call.name in scope and c_name in functions and not functions[c_name].name:
                usual = {other.name for other in self.calls if other.owner == call.owner}
                name = names.unused(c_name, (scope | usual).__contains__)
                call = self.calls[index] = replace(call, name=name)
            scope.add(call.name)

    def plan_functions(self) -> None:
        handles = self.definitions.handles
        creates = {handle.create: name for name, handle in handles.items()}
        lifetime = {name for handle in handles.values() for name in (handle.destroy, handle.retain)}
        for c_name, function in self.definitions.functions.items():
            if (
                c_name in lifetime
                and self.api.is_typed(function)
                and not is_offered(self.api, c_name)
            ):
                continue
            try:
                if function.unconfirmed:
                    raise NoTypedForm(f"its entry is unconfirmed. {function.unconfirmed}")
                if function.raw_only or not self.api.is_typed(function):
                    raise NoTypedForm(
                        function.raw_only or self.extension_reason(function.extension)
                    )
                self.require_an_end(creates.get(c_name))
                self.plan_function(c_name, function, creates.get(c_name))
            except NoTypedForm as reason:
                self.leave_raw(c_name, function.extension, str(reason))

    def require_an_end(self, created: str | None) -> None:
        """A constructor that was only inferred would leak each handle, in silence."""
        is_inferred = created in self.api.drafts["handles"] and created not in self.api.annotated
        if is_inferred and not self.definitions.handles[str(created)].destroy:
            raise NoTypedForm("nothing says what destroys the handle that it creates")

    def list_untyped_selectors(self) -> None:
        for name, enum in self.definitions.enums.items():
            for c_name, member in enum.members.items() if name in self.answered else ():
                if c_name not in self.answered:
                    reason = "The overlay gives this selector no result type."
                    if not self.api.is_typed(member):
                        reason = self.extension_reason(member.extension)
                    self.leave_raw(c_name, member.extension, reason)

    def plan_function(self, c_name: str, function: Function, creates: str | None) -> None:
        resolver = Resolver(self.api, self.names)
        shapes = [*function.forms.values()]
        if function.variadic and not shapes:
            raise NoTypedForm("it takes a variable number of arguments, and has no 'forms'")
        # A variadic function has no form of its own, since nothing says what follows.
        main, *others = shapes if function.variadic else [function, *shapes]
        first = plan_call(resolver, c_name, main, creates)
        forms = (plan_call(resolver, c_name, form, None) for form in others)
        calls = [first, *(replace(form, is_further_form=True) for form in forms)]
        enum = selector_enum(resolver, function)
        selectors = list(plan_selectors(resolver, function, first, enum not in self.answered))
        self.require(resolver)
        self.calls += calls + selectors
        self.answered |= {plan.about.c_name for plan in selectors} | ({enum} if enum else set())

    def require(self, resolver: Resolver) -> None:
        """Plans the structs that ``resolver`` has used, and those that they use in turn."""
        structs: dict[str, StructPlan] = {}
        while waiting := [
            name
            for name in resolver.used
            if name in self.definitions.structs and name not in structs and name not in self.structs
        ]:
            structs |= {name: plan_struct(resolver, name) for name in waiting}
        self.structs |= structs
        self.used.update(resolver.used)

    def extension_reason(self, name: str | None) -> str:
        extension = self.definitions.extensions.get(name or "")
        return extension.raw_only if extension and extension.raw_only else _NOT_DESCRIBED

    def leave_raw(self, c_name: str, extension: str | None, reason: str) -> None:
        sentence = reason[0].upper() + reason[1:].rstrip(".") + "."
        self.raw_only[extension or "Core", sentence].append(c_name)

    def own(self, types: Mapping[str, _T]) -> Iterator[tuple[str, _T]]:
        """Those whose classes are no other package's."""
        return (item for item in types.items() if item[0] not in self.api.uses.owners)

    def plan_types(self) -> None:
        api, definitions = self.api, self.definitions
        for c_name, struct in self.own(definitions.structs):
            if api.is_typed(struct) and c_name not in self.used and not struct.view:
                resolver = Resolver(api, self.names)
                resolver.reference(c_name)
                try:
                    self.require(resolver)
                except NoTypedForm as reason:
                    self.leave_raw(c_name, struct.extension, str(reason))
        members = defaultdict(list)
        for call in self.calls:
            members[call.owner].append(call)
        for call in members[None]:
            self.home(call.about.c_name).functions.append(call)
        for c_name, handle in self.own(definitions.handles):
            if api.is_typed(handle) or c_name in self.used:
                self.home(c_name).handles.append(plan_handle(self.names, c_name, members[c_name]))
        for c_name in filter(self.structs.__contains__, definitions.structs):
            self.home(c_name).structs.append(self.structs[c_name])
        for c_name, enum in self.own(definitions.enums):
            if api.is_typed(enum) or c_name in self.used:
                self.home(c_name).enums.append(plan_enum(self.names, c_name))
        for name, export in definitions.exports.items():
            self.home(name).exports.append(ExportPlan(self.names.export(name), export.module, name))
