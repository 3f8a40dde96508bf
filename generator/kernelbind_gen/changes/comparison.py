"""Puts a whole report together."""

from collections.abc import Iterator

from kernelbind_gen.changes import abi, python
from kernelbind_gen.changes.model import Change, Report, Waiting
from kernelbind_gen.emitters.entries import PackageEntry
from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.spec import staleness
from kernelbind_gen.spec.model import Api


def compare(old_apis: list[Api], new_apis: list[Api]) -> Report:
    """Two single APIs are compared whatever their names, and several by their names."""
    report = Report()
    old, new = ({api.manifest.name: api for api in apis} for apis in (old_apis, new_apis))
    if len(old) == len(new) == 1:
        _compare(old_apis[0], new_apis[0], report)
        return report
    for name in sorted(old | new):
        if name in old and name in new:
            _compare(old[name], new[name], report)
        elif name in old:
            report.changes.append(Change(name, "the whole API is removed", "python"))
        else:
            report.changes.append(Change(name, "new API"))
    return report


def _compare(old: Api, new: Api, report: Report) -> None:
    old_plans, new_plans = emit_packages(old), emit_packages(new)
    report.titles.append(f"{new.manifest.title} {old.manifest.version} to {new.manifest.version}")
    report.changes += sorted(
        {*abi.compare(old, new), *python.compare(old, old_plans, new, new_plans)}
    )
    report.waiting += _waiting(old, new, new_plans)
    report.stale += new.stale
    for path in staleness.supplied(old, new):
        report.stale.append(new.sources.problem(path, "upstream now says this itself"))


def _waiting(old: Api, new: Api, plans: list[PackageEntry]) -> Iterator[Waiting]:
    groups = (group for plan in plans for group in plan.raw_only)
    reasons = {symbol: group.reason for group in groups for symbol in group.symbols}
    for name, function in new.definitions.functions.items():
        if name in old.definitions.functions or name in new.annotated:
            continue
        lines = [f"  {name}:", "    summary: Say what it does."]
        if not new.is_typed(function):
            lines.append(f"    # It stays raw until extensions.{function.extension} says 'typed'.")
        pointers = {
            key: param
            for key, param in function.params.items()
            if name in reasons and new.resolve(param.type).stars
            if not (
                param.len or param.role == "status" or param.role == "chain" or param.dir == "out"
            )
        }
        lines += ["    params:"] * bool(pointers)
        for key, param in pointers.items():
            lines.append(f"      {key}: {{}}  # {param.type}: say len, dir or unsafe")
        reason = reasons.get(name, "It has a typed form by the conventions alone.")
        yield Waiting(name, reason, "\n".join(lines))
