"""What the docs say of any definition."""

from kernelbind_gen.plans.model import About
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Definition


def about(api: Api, c_name: str, definition: Definition, unsafe: str = "") -> About:
    notes = []
    if definition.since:
        notes.append(f"Added in {api.manifest.title} {definition.since}.")
    if definition.extension:
        notes.append(f"Part of {definition.extension}.")
    if definition.deprecated:
        notes.append(f"Deprecated after {definition.deprecated}.")
    summary = definition.summary or f"Wraps {c_name}."
    return About(c_name, summary, api.topic_of.get(c_name, ""), " ".join(notes), unsafe)
