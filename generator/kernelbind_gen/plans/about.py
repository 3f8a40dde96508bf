"""What the docs say of any definition."""

from dataclasses import dataclass

from kernelbind_gen.spec.merging import pattern
from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Definition


@dataclass(frozen=True)
class About:
    c_name: str
    summary: str
    topic: str
    since: str | None = None
    extension: str | None = None
    deprecated: str | None = None
    unsafe: str = ""
    url: str = ""
    as_of: str = ""
    """The version that a spec describes which has no upstream to tell when things came."""


def about(api: Api, c_name: str, definition: Definition, unsafe: str = "") -> About:
    return About(
        c_name,
        definition.meaning or f"Wraps {c_name}.",
        api.topic_of.get(c_name, ""),
        definition.since,
        definition.extension,
        definition.deprecated,
        unsafe,
        _url(api, c_name, definition),
        "" if api.manifest.origin.importer else api.manifest.version,
    )


def _url(api: Api, c_name: str, definition: Definition) -> str:
    extension, anchor = definition.extension or "", c_name.lower().replace("_", "-")
    for page in api.manifest.origin.pages:
        in_extension = page.extension is None or pattern(page.extension).match(extension)
        if in_extension and pattern(page.name).match(c_name):
            url = page.url.replace("{name}", c_name).replace("{anchor}", anchor)
            return url.replace("{extension}", extension).replace("{version}", api.manifest.version)
    return ""
