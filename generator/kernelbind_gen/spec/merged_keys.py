"""Rewrites the keys of formats 1 and 2 that format 3 has merged into others, or dropped."""

from kernelbind_gen.spec import gains
from kernelbind_gen.spec.format_1 import TRUE
from kernelbind_gen.spec.gains import Entry, entries


def migrate_manifest(manifest: Entry) -> None:
    library, origin = manifest.get("library"), manifest.get("origin")
    if isinstance(library, dict):
        refusal = library.pop("refusal", "")
        if isinstance(library.get("probe"), str):
            library["probe"] = {library["probe"]: refusal}
    if isinstance(origin, dict) and (name := origin.pop("license", "")) and origin.get("source"):
        origin["source"] = f"{origin['source']} ({name})"


def migrate_definitions(merged: Entry) -> None:
    """After a bump the old keys lie over facts that have the new ones."""
    for _, typedef in entries(merged, "typedefs"):
        said = typedef.pop("boolean", None)
        if str(said).lower() in TRUE:
            typedef.pop("decode", None)
            typedef["python"] = "bool"
        elif said is not None and "decode" not in typedef:
            typedef.pop("python", None)
    for _, extension in entries(merged, "extensions"):
        extension.pop("revision", None)
    for _, function in gains.forms(merged, "functions"):
        if "static" in function:
            function["member_of"] = function.pop("static")
