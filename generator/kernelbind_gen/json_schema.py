"""The spec format as JSON Schema, for editors."""

from typing import Any

from kernelbind_gen.spec.merging import SHORTHANDS
from kernelbind_gen.spec.schema import Definitions, Manifest

_SCALAR = ["string", "number", "boolean"]


def schemas() -> dict[str, dict[str, Any]]:
    """An editor sees one file, with its shorthands, and with YAML's own idea of each scalar."""
    found = {"api": Manifest.model_json_schema(), "definitions": Definitions.model_json_schema()}
    for name, schema in found.items():
        for model in (schema, *schema["$defs"].values()):
            # An overlay says only what the import doesn't, and null takes something away.
            if name == "definitions":
                model.pop("required", None)
            properties = model["properties"].items()
            model["properties"] = {key: _as_typed(key, value) for key, value in properties}
        schema["$schema"] = "https://json-schema.org/draft/2020-12/schema"
    return found


def _as_typed(key: str, node: dict[str, Any]) -> dict[str, Any]:
    node = {word: value for word, value in node.items() if word not in ("title", "default")}
    if "anyOf" in node:
        return {"anyOf": [_as_typed(key, choice) for choice in node["anyOf"]]}
    for pattern, value in node.get("patternProperties", {}).items():
        short = [{"type": _SCALAR}] * (key in SHORTHANDS)
        node["patternProperties"] = {
            pattern: {"anyOf": [_as_typed("", value), *short, {"type": "null"}]}
        }
        node["additionalProperties"] = False
    if isinstance(node.get("items"), dict):
        node["items"] = _as_typed("", node["items"])
    if kind := node.get("type"):
        kinds = _SCALAR if kind == "string" and "enum" not in node else [kind]
        node["type"] = list(dict.fromkeys([*kinds, "null"]))
    return node
