"""What the docs say of any definition."""

import functools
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
    listed_in: str | None = None
    """The extension whose ``adds`` has it. Unlike ``extension``, this changes no call."""


@functools.lru_cache(8)
def listing_extensions(api: Api) -> dict[str, str]:
    return {name: key for key, each in api.definitions.extensions.items() for name in each.adds}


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
        listing_extensions(api).get(c_name),
    )


def _url(api: Api, c_name: str, definition: Definition) -> str:
    extension, anchor = definition.extension or "", c_name.lower().replace("_", "-")
    for page in api.manifest.origin.pages:
        in_extension = page.extension is None or pattern(page.extension).match(extension)
        if in_extension and pattern(page.name).match(c_name):
            url = page.url.replace("{name}", c_name).replace("{anchor}", anchor)
            return url.replace("{extension}", extension).replace("{version}", api.manifest.version)
    return ""
