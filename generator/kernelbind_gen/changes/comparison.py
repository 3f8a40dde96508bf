"""Puts a whole report together."""

import json
from collections.abc import Iterator

from kernelbind_gen.changes import abi, python
from kernelbind_gen.changes.model import Change, Report, Waiting
from kernelbind_gen.emitters.entries import PackageEntry
from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.importers.imported import Entry
from kernelbind_gen.spec import staleness
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.slips import PLACEHOLDER


def compare(old_apis: list[Api], new_apis: list[Api], inferred: Entry | None = None) -> Report:
    """Two single APIs are compared whatever their names, and several by their names."""
    report = Report()
    old, new = ({api.manifest.name: api for api in apis} for apis in (old_apis, new_apis))
    if len(old) == len(new) == 1:
        _compare(old_apis[0], new_apis[0], report, inferred or {})
        return report
    for name in sorted(old | new):
        if name in old and name in new:
            _compare(old[name], new[name], report, {})
        elif name in old:
            report.changes.append(Change(name, "the whole API is removed", "python"))
        else:
            report.changes.append(Change(name, "new API"))
    return report


def _compare(old: Api, new: Api, report: Report, inferred: Entry) -> None:
    old_plans, new_plans = emit_packages(old), emit_packages(new)
    report.titles.append(f"{new.manifest.title} {old.manifest.version} to {new.manifest.version}")
    found = {*abi.compare(old, new), *python.compare(old, old_plans, new, new_plans)}
    told = {change.symbol for change in found}
    report.changes += sorted(found | {c for c in _other_facts(old, new) if c.symbol not in told})
    report.changes_files |= old.manifest != new.manifest or old.definitions != new.definitions
    report.waiting += _waiting(old, new, new_plans, inferred.get("functions", {}))
    report.stale += new.stale
    for path in staleness.supplied(old, new):
        report.stale.append(new.sources.problem(path, "upstream now says this itself"))
    for path, fact in staleness.contradicted(old, new):
        problem = new.sources.problem(path, f"upstream says {fact}; delete this key")
        report.changes.append(Change(str(path[1]), f"the overlay is wrong at {problem}", "abi"))


def _other_facts(old: Api, new: Api) -> Iterator[Change]:
    """What neither C nor Python would notice, such as an extension, or the version of an entry."""
    for kind, entries in new.facts.items():
        before = old.facts[kind]
        for name in before.keys() - entries.keys():
            yield Change(name, f"the import no longer has this {kind[:-1]}")
        for name, entry in entries.items():
            if name not in before:
                is_ours = name in getattr(old.definitions, kind)
                yield Change(name, "is now imported" if is_ours else f"new {kind[:-1]}")
            elif entry != before[name]:
                was = before[name]
                added = entry.get("members", {}).keys() - was.get("members", {}).keys()
                keys = sorted(key for key in was | entry if was.get(key) != entry.get(key))
                yield from (Change(name, f"new member {member}") for member in added)
                yield from [Change(name, f"the import changes its {', '.join(keys)}")] * (not added)


def _waiting(old: Api, new: Api, plans: list[PackageEntry], inferred: Entry) -> Iterator[Waiting]:
    groups = (group for plan in plans for group in plan.raw_only)
    reasons = {symbol: group.reason for group in groups for symbol in group.symbols}
    for name, function in new.definitions.functions.items():
        is_described = name in new.annotated or name in new.drafts["functions"]
        if name in old.definitions.functions or is_described:
            continue
        guess = inferred.get(name, {})
        reason = guess.get("unconfirmed") or reasons.get(
            name, "The conventions alone would type it."
        )
        lines = [f"  {name}:", f"    unconfirmed: {json.dumps(reason)}"]
        lines += [f"    summary: {PLACEHOLDER}"] * (not function.summary)
        if not new.is_typed(function):
            lines.append(f"    # It stays raw until extensions.{function.extension} says 'typed'.")
        params = dict.fromkeys(guess.get("params", ()), "{dir: out}")
        for key, param in function.params.items() if name in reasons else ():
            if new.resolve(param.type).stars and not (
                param.len or param.role or param.dir == "out"
            ):
                params.setdefault(key, f"{{}}  # {param.type}: say len, dir or unsafe")
        lines += ["    params:"] * bool(params) + [
            f"      {k}: {text}" for k, text in params.items()
        ]
        yield Waiting(name, reason, "\n".join(lines))
