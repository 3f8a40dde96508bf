"""Imports any 1.x release of Level Zero's YAML specification."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from kernelbind_gen.importers import c_values
from kernelbind_gen.importers.imported import Entry, Imported, Options
from kernelbind_gen.importers.level_zero_files import Item, read_release
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.model import PRIMITIVES
from kernelbind_gen.spec.schema import FORMAT
from kernelbind_gen.spec.syntax import parse_c_type, version_key

_EXTENSION_NAME = re.compile(r"_EX[TP]_NAME$")
_SUFFIX = re.compile(r"_ex[tp]_|_EX[TP]_|Ex[tp]\d*$")
_RESULT = "ze_result_t"
_PACKAGES = {"zes": "Level Zero Sysman", "zet": "Level Zero Tools", "zer": "Level Zero Runtime"}
_DESTROYS = re.compile(r"(Destroy|Detach)(Ex[pt])?$")


def import_specification(source: Path, options: Options) -> Imported:
    release, items = read_release(source, options.version)
    sections = sorted({item.section for item in items})
    importer = _Importer(items, Imported(_manifest(options.version or release, sections)))
    for item in items:
        try:
            importer.take(item)
        except (AttributeError, KeyError, TypeError, ValueError) as failure:
            cause = f"it has no {failure}" if isinstance(failure, KeyError) else str(failure)
            raise input_error(item.file, f"{item.kind} {item.name}: {cause}") from None
    return importer.finish()


def _manifest(version: str, sections: list[str]) -> Entry:
    return {
        "format": FORMAT,
        "name": "ze",
        "title": "Level Zero",
        "version": version,
        "packages": {name: {"title": _PACKAGES[name]} for name in _PACKAGES if name in sections},
        "origin": {"importer": "level-zero", "source": "level-zero-spec (MIT)"},
        "library": {
            "linux": ["libze_loader.so.1", "libze_loader.so"],
            "windows": ["ze_loader.dll"],
            "install": "Install the Level Zero loader and a driver for your device.",
        },
        "headers": {"include": [f"level_zero/{name}_api.h" for name in sections]},
        "naming": {
            "prefix": "ze",
            "words": ["P2P", "RTAS", "VF", "EUs"],
            "hungarian": ["h", "p", "pfn", "ph", "pp"],
        },
        "status": {"type": _RESULT, "enum": _RESULT, "success": "ZE_RESULT_SUCCESS"},
        "conventions": [
            {"function": "*Get*|*Query*", "param": "*", "dir": "inout", "set": {"dir": "out"}},
            {
                "function": "*Get*",
                "param": "*",
                "dir": "out",
                "set": {"handle": {"borrowed": True}},
            },
            {"function": "*Get*", "set": {"result": {"borrowed": True}}},
            {"param": "*", "type": "char[*]|uint8_t[*]", "set": {"len": "pSize"}},
            {
                "param": "*",
                "type": "char[*][*]",
                "set": {"len": "pSize", "array": {"indirect": True}},
            },
            {"function": "*Append*", "param": "dstptr|srcptr|ptr", "set": {"len": "size"}},
            {"function": "*Append*|*Execute*", "set": {"holds": "self"}},
        ],
    }


def _expanded(expression: str) -> str:
    """Writes out upstream's function-like macros."""
    expression = re.sub(r"ZE_BIT\(([^)]*)\)", r"(1ULL << \1)", expression)
    return re.sub(r"ZE_MAKE_VERSION\(([^,]*),([^)]*)\)", r"(\1 << 16 | \2)", expression)


def _enumerators(enum: Item) -> dict[str, str]:
    """One that states no value follows the one before it."""
    is_flags, found = enum.name.endswith("_flags_t"), dict[str, str]()
    following = str(int(is_flags))
    for name, etor in enum.enumerators():
        found[name] = _expanded(etor["value"]) if "value" in etor else following
        following = f"{name} * 2" if is_flags else f"{name} + 1"
    return found


def _notes(description: str) -> list[str]:
    """The brackets at the start of a description, such as ``[in][range(0, n)]``."""
    leading = re.match(r"(?:\s*\[[^\]]*\])*", description)
    return re.findall(r"\[([^\]]*)\]", leading[0].replace(" ", "")) if leading else []


class _Importer:
    def __init__(self, items: list[Item], imported: Imported) -> None:
        self.items = items
        self.imported = imported
        self.by_name = {item.name: item for item in items if item.kind != "class"}
        macros = (item for item in items if item.kind == "macro")
        self.expressions = {item.name: _expanded(item.data.get("value", "")) for item in macros}
        for item in items:
            self.expressions |= _enumerators(item) if item.kind == "enum" else {}
        self.values = c_values.numbers(self.expressions, {})
        self.entries: dict[str, Entry] = {}
        self.mentioned: set[str] = set()
        self.conditions: dict[str, list[str]] = {}
        self.tags = self.find_tags()

    def add(self, item: Item, kind: str, entry: Entry, name: str = "") -> None:
        versions = {"since": item.since, "deprecated": item.deprecated_after(item.data)}
        self.entries[name or item.name] = entry = versions | entry
        self.imported.add(item.topic, kind, name or item.name, entry)

    def take(self, item: Item) -> None:
        data = item.data
        if item.kind == "macro" and "condition" not in data and item.name.isidentifier():
            self.macro(item)
        elif item.kind == "typedef":
            is_bool = item.name.endswith("_bool_t")
            self.add(
                item,
                "typedefs",
                {"type": self.c_type(data["value"]), "python": "bool" if is_bool else None},
            )
        elif item.kind == "handle":
            target = data.get("alias") or f"struct _{item.name}*"
            self.add(item, "handles", {"type": target, "prefix": data.get("class")})
        elif item.kind == "enum":
            self.enum(item)
        elif item.kind in ("struct", "union"):
            self.add(item, "structs", {"union": item.kind == "union", "fields": self.fields(item)})
        elif item.kind == "callback":
            returns = data.get("returntype", _RESULT)
            entry = {"returns": None if returns == "void" else self.c_type(returns)}
            self.add(item, "callbacks", entry | {"params": self.slots(item, "params")})
        elif item.kind == "function":
            self.function(item)

    def c_type(self, text: str) -> str:
        parsed = parse_c_type(text)
        self.mentioned.add(parsed.base)
        return str(parsed)

    def macro(self, item: Item) -> None:
        if text := re.fullmatch(r'"([^"\\]*)"', item.data["value"]):
            self.add(item, "constants", {"text": text[1]})
        elif item.name in self.values:
            self.add(item, "constants", {"value": self.values[item.name]})

    def enum(self, item: Item) -> None:
        is_flags = item.name.endswith("_flags_t")
        members: Entry = {}
        value = None
        for name, etor in item.enumerators():
            if name not in self.values:
                raise ValueError(f"{name} is not a constant")
            value = int(self.values[name])
            members[name] = {"value": value, "since": etor.get("version")}
            members[name]["deprecated"] = item.deprecated_after(etor)
        if item.name.endswith("_version_t") and members:
            members.setdefault(f"{item.name[:-2].upper()}_CURRENT", {"value": value})
        stored = "uint32_t" if is_flags else None
        self.add(
            item, "enums", {"type": stored, "flags": is_flags, "closed": True, "members": members}
        )
        if is_flags:
            self.add(item, "typedefs", {"type": item.name}, f"{item.name[:-3]}_t")

    def find_tags(self) -> dict[str, str]:
        """A tag's description names its struct, where the struct's name doesn't give the tag."""
        named: dict[str, str] = {}
        derived: dict[str, str] = {}
        for item in self.items:
            for tag, etor in item.enumerators() if item.name.endswith("_structure_type_t") else ():
                derived[f"{tag.replace('_STRUCTURE_TYPE', '').lower()}_t"] = tag
                for name in re.findall(r"\bze\w*_t\b", item.text(etor.get("desc")))[:1]:
                    alias = self.by_name.get(name)
                    is_alias = alias is not None and alias.kind == "typedef"
                    named.setdefault(alias.data["value"] if alias and is_alias else name, tag)
        return named | derived

    def fields(self, item: Item) -> Entry:
        if "base" not in item.data:
            return self.slots(item, "members")
        tag, link = self.slots(self.by_name[item.data["base"]], "members").values()
        return {
            "stype": {"type": tag["type"], "fixed": self.tags.get(item.name)},
            "pNext": {"type": link["type"], "role": "chain"},
            **self.slots(item, "members"),
        }

    def slots(self, item: Item, key: str) -> Entry:
        parts = item.parts(key)
        siblings = {part["name"] for part in parts}
        sizes = [part["name"] for part in parts if part["type"] == "size_t"]
        found = {}
        for part in parts:
            name, bracket, lengths = part["name"].partition("[")
            c_type = self.c_type(part["type"] + bracket + lengths)
            notes = _notes(item.text(part.get("desc")))
            ways = {way for note in notes for way in note.split(",")} & {"in", "out"}
            entry: Entry = {"type": c_type}
            if "*" in c_type:
                is_written = "out" in ways and (c_type.count("*") > 1 or "const" not in c_type)
                entry["dir"] = ("inout" if "in" in ways else "out") if is_written else None
                entry["len"] = next(iter(self.lengths(notes, siblings)), None)
            if c_type == "const uint8_t*" and not entry["len"] and len(sizes) == 1:
                entry["len"] = sizes[0]
            entry["optional"] = "optional" in notes and bool(re.search(r"\*|_handle_t$", c_type))
            entry["handle"] = (
                {"releases": True} if "release" in notes and "*" not in c_type else None
            )
            if c_type.startswith("char[") and re.fullmatch(r"ze_ipc_\w+_handle_t", item.name):
                entry["as"] = c_type.replace("char", "uint8_t", 1)
            found[name] = entry
        return found

    def lengths(self, notes: list[str], siblings: set[str]) -> Iterator[str]:
        """Only a range from 0 to a sibling is a length that this call states."""
        for note in notes:
            end = re.fullmatch(r"range\(0,`?\*?(\w+)`?\)", note)
            if end and end[1] in siblings:
                yield end[1]

    def function(self, item: Item) -> None:
        # Upstream's key is mistyped here and there.
        outcomes = [value for key, value in item.data.items() if re.match("re(turn|sult)s", key)]
        stated = outcomes[0] if outcomes else []
        returns = stated["type"] if isinstance(stated, dict) and "type" in stated else _RESULT
        codes = dict.fromkeys(re.findall(r"\bZE_RESULT_\w+", str(item.data)))
        success = [code for code in codes if not re.search("ERROR|SUCCESS", code)]
        entry = {
            "returns": self.c_type(returns),
            "statuses": {
                "success": success,
                "truth": next((code for code in success if code.endswith("_TRUE")), None),
                "errors": list(dict.fromkeys(re.findall(r"\bZE_RESULT_ERROR\w+", str(stated)))),
            },
            "params": self.slots(item, "params"),
        }
        self.add(item, "functions", entry)
        self.conditions[item.name] = re.findall(r"`([^`]*)`", str(stated))

    def finish(self) -> Imported:
        functions = [item for item in self.items if item.kind == "function"]
        self.list_tables(functions)
        self.date_handles(functions)
        self.list_extensions()
        for item in functions:
            self.note_lifetime(item)
            self.note_conditions(item.name)
            statuses = self.entries[item.name]["statuses"]
            for key in "success", "errors":
                statuses[key] = [code for code in statuses[key] if code in self.expressions] or None
            statuses["truth"] = statuses["success"] and statuses["truth"]
            self.entries[item.name]["statuses"] = statuses if any(statuses.values()) else None
        for name in sorted(self.mentioned - self.entries.keys() - PRIMITIVES.keys()):
            entry = {"type": f"struct _{name}", "foreign": True}
            self.imported.add("ze_foreign", "typedefs", name, entry)
        return self.imported

    def date_handles(self, functions: list[Item]) -> None:
        """An extension's handle may stand among the core's with no version, as a graph's does."""
        uses = defaultdict(list)
        for function in functions:
            for param in self.entries[function.name]["params"].values():
                uses[parse_c_type(param["type"]).base].append(function.since)
        for item in self.items:
            if item.kind == "handle" and not item.data.keys() & {"version", "alias"}:
                first_use = min(uses[item.name], key=version_key, default=item.since)
                self.entries[item.name]["since"] = first_use

    def list_extensions(self) -> None:
        """An extension is a macro with its name, and the items that follow that in its file."""
        for _, grouped in itertools.groupby(self.items, lambda item: item.file):
            items = [item for item in grouped if item.name in self.entries]
            adds: list[str] = []
            for item in items:
                name = self.entries[item.name].get("text")
                if name and _EXTENSION_NAME.search(item.name):
                    adds = []
                    entry = {"since": item.since, "adds": adds}
                    self.imported.add(item.topic, "extensions", name, entry)
                elif not (_EXTENSION_NAME.search(items[0].name) or _SUFFIX.search(item.name)):
                    # This file is the core's, which goes on after an extension that stands in it.
                    adds = []
                adds.append(item.name)

    def list_tables(self, functions: list[Item]) -> None:
        tables = defaultdict(list)
        for item in functions:
            tables[item.table].append(item)
        for table, members in sorted(tables.items()):
            members.sort(key=lambda item: (version_key(item.version), item.ordinals))
            self.imported.tables[table] = [item.name for item in members]

    def note_conditions(self, function: str) -> None:
        """Upstream lists, as C expressions, the arguments for which a call must fail."""
        params = self.entries[function]["params"]
        # It also lists a null pointer for any array that is not optional, and an empty one is null.
        for array in params.values():
            is_required = array.get("len") and not (array["optional"] or array["dir"])
            if (
                is_required
                and "uint8_t" not in array["type"]
                and "*" not in params[array["len"]]["type"]
            ):
                _require(params[array["len"]], nonzero=True)
        for condition in (text.replace(" ", "") for text in self.conditions[function]):
            if found := re.fullmatch(r"0==(\w+)->(\w+)", condition):
                struct = parse_c_type(params.get(found[1], {}).get("type", "void")).base
                slot = self.entries.get(struct, {}).get("fields", {}).get(found[2], {})
                _require(slot, nonzero=True)
            elif found := re.fullmatch(r"0==(\w+)", condition):
                _require(params.get(found[1], {}), nonzero=True)
            elif found := re.fullmatch(r"0!=\((\w+)&\(\1-1\)\)", condition):
                _require(params.get(found[1], {}), power_of_two=True)
            elif (found := re.fullmatch(r"(\w+)%(\w+)!=0", condition)) and found[2] in params:
                _require(params.get(found[1], {}), multiple_of=found[2])

    def note_lifetime(self, function: Item) -> None:
        params = list(self.entries[function.name]["params"].values())
        last = self.by_name.get(params[-1]["type"]) if params else None
        # [release] is missing here and there, so the name counts too.
        if last and last.kind == "handle":
            is_named_so = _DESTROYS.search(function.name) is not None
            if is_named_so or params[-1]["handle"]:
                params[-1]["handle"] = {"releases": True}
                if is_named_so or "destroy" not in self.entries[last.name]:
                    self.entries[last.name]["destroy"] = function.name
        if re.fullmatch(r"Create(Ex[pt])?", function.data["name"]):
            made = (self.by_name.get(p["type"].removesuffix("*")) for p in params if p.get("dir"))
            for handle in filter(None, made):
                if handle.kind == "handle" and handle.data.get("class") == function.data["class"]:
                    self.entries[handle.name].setdefault("create", function.name)


def _require(slot: Entry, **conditions: object) -> None:
    slot.setdefault("valid", {}).update(conditions)
