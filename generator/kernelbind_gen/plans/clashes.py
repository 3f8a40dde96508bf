"""Finds names that differ in C but would be the same in Python."""

from collections.abc import Iterable, Iterator

from kernelbind_gen.plans import field_roles
from kernelbind_gen.plans.call import parameters
from kernelbind_gen.plans.model import CallPlan, PackagePlan
from kernelbind_gen.problems import Problem
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.yaml_reader import KeyPath

OF_EVERY_HANDLE = ("close", "closed", "from_address")
OWN_MODULES = ("api", "enums", "errors", "ffi", "structs", "index", "raw", "raw_only")


def clashes(api: Api, plan: PackagePlan) -> Iterator[Problem]:
    def among(scope: str, named: Iterable[tuple[str, str]], *taken: str) -> Iterator[Problem]:
        seen = dict.fromkeys(taken, "kernelbind itself")
        for name, c_name in named:
            if name in seen:
                message = f"{scope}{name} is also the Python name of {seen[name]}; set a 'name'"
                yield api.sources.problem(_path(api, c_name), message)
            seen.setdefault(name, c_name)

    def of_call(call: CallPlan) -> Iterator[Problem]:
        named = [(item.name, call.about.c_name) for item in parameters(call.action)]
        return among("the parameter ", named)

    public: list[tuple[str, str]] = []
    for topic in plan.topics:
        if topic.name in OWN_MODULES:
            c_name = next(key for key, value in api.topic_of.items() if value.endswith(topic.name))
            message = f"the topic '{topic.name}' is one of kernelbind's own; rename this file"
            yield api.sources.problem(_path(api, c_name), message)
        public += [(export.name, export.key) for export in topic.exports]
        for call in topic.functions:
            public.append((call.name, call.about.c_name))
            yield from of_call(call)
        for handle in topic.handles:
            public.append((handle.name, handle.about.c_name))
            named = [(call.name, call.about.c_name) for call in handle.members]
            yield from among(f"{handle.name}.", named, *OF_EVERY_HANDLE)
            for call in filter(None, [handle.constructor, *handle.members]):
                yield from of_call(call)
        for struct in topic.structs:
            public.append((struct.name, struct.about.c_name))
            named = [
                ("next" if isinstance(field, field_roles.Link) else field.name, struct.about.c_name)
                for field in struct.fields
                if not isinstance(field, field_roles.Tag)
            ]
            yield from among(f"{struct.name}.", named)
        for enum in topic.enums:
            public.append((enum.name, enum.about.c_name))
            yield from among(f"{enum.name}.", [(m.name, m.about.c_name) for m in enum.members])
    status = api.manifest.status.enum if api.manifest.status else ""
    public += [(error.name, status) for error in plan.errors]
    yield from among(f"{plan.name}.", public, "raw", "Error")


def _path(api: Api, c_name: str) -> KeyPath:
    definitions = api.definitions
    for name, enum in definitions.enums.items():
        if c_name in enum.members:
            return "enums", name, "members", c_name
    kind = "exports" if c_name in definitions.exports else "functions"
    return api.kind_of.get(c_name, kind), c_name
