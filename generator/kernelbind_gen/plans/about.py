"""What the docs say of any definition."""

from kernelbind_gen.plans.model import About
from kernelbind_gen.spec.merging import pattern
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Definition


def about(api: Api, c_name: str, definition: Definition, unsafe: str = "") -> About:
    notes = []
    if definition.since:
        notes.append(f"Added in version {definition.since}.")
    if definition.extension:
        notes.append(f"Part of {definition.extension}.")
    if definition.deprecated:
        notes.append(f"Deprecated after {definition.deprecated}.")
    summary, url = definition.summary or f"Wraps {c_name}.", _url(api, c_name, definition)
    return About(c_name, summary, api.topic_of.get(c_name, ""), " ".join(notes), unsafe, url)


def _url(api: Api, c_name: str, definition: Definition) -> str:
    extension, anchor = definition.extension or "", c_name.lower().replace("_", "-")
    for page in api.manifest.origin.pages:
        in_extension = page.extension is None or pattern(page.extension).match(extension)
        if in_extension and pattern(page.name).match(c_name):
            url = page.url.replace("{name}", c_name).replace("{anchor}", anchor)
            return url.replace("{extension}", extension)
    return ""
