"""Runs the emitters over an API's plans."""

import contextlib
import functools
import re
from dataclasses import replace

from kernelbind_gen.emitters import entries, prose
from kernelbind_gen.emitters.python_actions import write_action
from kernelbind_gen.emitters.python_structs import write_struct
from kernelbind_gen.emitters.runner_calls import write_plan
from kernelbind_gen.emitters.runner_draft import Data, LeftToPython
from kernelbind_gen.emitters.runner_structs import write_struct_plan
from kernelbind_gen.plans import model
from kernelbind_gen.plans.failures import NOT_AVAILABLE
from kernelbind_gen.plans.package import plan_packages
from kernelbind_gen.spec.model import Api


@functools.lru_cache(8)
def emit_packages(api: Api) -> list[entries.PackageEntry]:
    """The API's own package comes first."""
    plans = plan_packages(api)
    return [_Emitter(api, plans).package(plan) for plan in plans]


class _Emitter:
    def __init__(self, api: Api, plans: list[model.PackagePlan]) -> None:
        self.api, self.main = api, plans[0]
        self.summaries = {
            f"{plan.name}.{cls.name}": cls.about.summary
            for plan in plans
            for topic in plan.topics
            for classes in (topic.handles, topic.structs, topic.enums)
            for cls in classes
        }

    def package(self, plan: model.PackagePlan) -> entries.PackageEntry:
        errors_home = "._errors" if plan is self.main else self.main.module
        homes = dict.fromkeys(["Error", *(error.name for error in plan.errors)], errors_home)
        shared = [NOT_AVAILABLE, *(name for error in plan.errors for name in error.shared)]
        homes |= dict.fromkeys(shared, "kernelbind.errors") | {"raw": ".raw"}
        for topic in plan.topics:
            for items in topic.functions, topic.handles, topic.structs, topic.enums:
                homes |= {item.name: f"._{topic.name}" for item in items}
            homes |= {item.name: item.module for item in topic.exports}
        package, _, status = plan.status_enum.partition(".")
        # Every topic needs the exceptions, and those need the statuses.
        homes |= {status: "._errors"} if package == plan.name else {}
        return entries.PackageEntry(
            plan.name,
            plan.module,
            plan.title,
            plan.summary,
            tuple(self.topic(topic, plan.name) for topic in plan.topics),
            tuple(
                entries.ErrorEntry(
                    e.name, e.summary, repr(e.status), e.shared, e.c_name, e.is_common
                )
                for e in plan.errors
            ),
            plan.status_enum,
            plan.raw_only,
            dict(sorted(homes.items())),
        )

    def topic(self, plan: model.TopicPlan, package: str) -> entries.TopicEntry:
        return entries.TopicEntry(
            plan.name,
            plan.title,
            plan.summary,
            plan.guide,
            tuple(map(self.call, plan.functions)),
            tuple(map(self.handle, plan.handles)),
            tuple(map(write_struct, plan.structs)),
            tuple(map(_enum, plan.enums)),
            plan.exports,
            _runner_plans(plan, package),
        )

    def handle(self, plan: model.HandlePlan) -> entries.HandleEntry:
        is_usual = [argument.kind for argument in plan.destroy_takes] == ["self"]
        settings = {
            "_c_type": plan.c_type,
            "_retain": plan.retain,
            "_destroy": plan.destroy,
            "_destroy_takes": None if is_usual else tuple(map(tuple, plan.destroy_takes)),
            "_isolates": plan.isolates,
            "_is_shared": plan.is_shared,
            "_states": plan.states,
            "_closed_hint": plan.closed_hint,
            "_label": plan.label,
        }
        literals = {name: repr(value) for name, value in settings.items() if value}
        literals |= {} if plan.destroy_reports else {"_destroy_reports": "False"}
        return entries.HandleEntry(
            prose.describe(plan.about),
            plan.name,
            plan.destroy,
            plan.retain,
            literals | ({"_alias_of": plan.alias_of} if plan.alias_of else {}),
            self.call(plan.constructor) if plan.constructor else None,
            tuple(map(self.call, plan.members)),
        )

    def call(self, plan: model.CallPlan) -> entries.CallEntry:
        code, notes = write_action(plan.action), prose.notes(plan.action)
        inputs = tuple(
            replace(item, summary=f"{item.summary} {notes[item.name]}".strip())
            if item.name in notes
            else item
            for item in code.inputs
        )
        return entries.CallEntry(
            prose.describe_call(plan, inputs, self.main.module),
            plan.name,
            plan.kind,
            plan.owner,
            replace(code, inputs=inputs),
            plan.prototype,
            plan.is_further_form,
            self.returns(plan, code.outputs),
        )

    def returns(self, plan: model.CallPlan, outputs: tuple[entries.Output, ...]) -> str:
        """An output that the spec doesn't describe is what its class is."""
        said = [plan.returns, *(output.summary for output in outputs)]
        is_own = not plan.returns and plan.kind != "property"
        for index, output in enumerate(outputs if is_own else (), 1):
            cls = re.search(r"\w+\.\w+", output.annotation)
            if not output.summary and cls and (summary := self.summaries.get(cls[0])):
                is_list = output.annotation.startswith("list")
                said[index] = f"Each item: {summary}" if is_list else summary
        return " ".join(dict.fromkeys(filter(None, said)))


def _runner_plans(topic: model.TopicPlan, package: str) -> dict[str, Data]:
    plans = {}
    for struct in topic.structs:
        with contextlib.suppress(LeftToPython):
            plans[struct.name] = write_struct_plan(struct)
    owned = [(h.name, call) for h in topic.handles for call in (h.constructor, *h.members) if call]
    for owner, call in [*(("", call) for call in topic.functions), *owned]:
        with contextlib.suppress(LeftToPython):
            name = f"{owner}.{call.name}" if owner else call.name
            plans[name] = write_plan(call.action, f"{package}.{owner}")
    return plans


def _enum(plan: model.EnumPlan) -> entries.EnumEntry:
    def member(each: model.MemberPlan) -> entries.MemberEntry:
        literal = entries.number_literal(each.value, plan.is_flags)
        return entries.MemberEntry(prose.describe(each.about), each.name, literal)

    base = "OpenFlags" if plan.is_flags else "OpenEnum"
    return entries.EnumEntry(
        prose.describe(plan.about), plan.name, base, tuple(map(member, plan.members))
    )
