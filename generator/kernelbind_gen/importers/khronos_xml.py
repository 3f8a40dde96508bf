"""Imports Khronos's OpenCL registry, cl.xml."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from kernelbind_gen.importers import c_values
from kernelbind_gen.importers.imported import Entry, Imported, Options
from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.schema import FORMAT
from kernelbind_gen.spec.syntax import parse_c_type, version_key

_STATUS = "cl_status"
# Other headers' types that are passed by value. The rest are only pointed to.
_FOREIGN = {
    "UINT": "unsigned int",
    "HANDLE": "void*",
    "D3DFORMAT": "int",
    "DXGI_FORMAT": "int",
    "VASurfaceID": "unsigned int",
}
_FUNCTION_POINTER = re.compile(r"(.+?)\(\s*\w*\s*\*\s*(\w+)\s*\)\s*\((.*)\)")


def import_registry(source: Path, options: Options) -> Imported:
    version = options.version
    try:
        root = ElementTree.parse(source).getroot()
    except ElementTree.ParseError as failure:
        raise input_error(source, f"not valid XML: {failure}", failure.position[0]) from None
    features = [feature for feature in root.findall("feature") if feature.get("api") == "opencl"]
    if not features:
        raise input_error(source, "this is not an OpenCL registry: it has no OpenCL <feature>")
    try:
        newest = max((feature.get("number", "") for feature in features), key=version_key)
        if version and version_key(version)[:2] != version_key(newest):
            raise ValueError(f"it describes OpenCL {newest}, but --version says {version}")
        return _Registry(root, _manifest(version or newest)).read()
    except ValueError as failure:
        raise input_error(source, str(failure)) from None


def _manifest(version: str) -> Entry:
    target = "{}{}0".format(*version.split("."))
    return {
        "format": FORMAT,
        "name": "cl",
        "title": "OpenCL",
        "version": version,
        "origin": {"importer": "khronos-xml", "source": "cl.xml (Apache-2.0)"},
        "library": {
            "linux": ["libOpenCL.so.1", "libOpenCL.so"],
            "macos": ["/System/Library/Frameworks/OpenCL.framework/OpenCL"],
            "windows": ["OpenCL.dll"],
            "install": "Install an OpenCL loader and a driver for your device.",
        },
        "headers": {
            "include": ["CL/opencl.h", "CL/cl_egl.h"],
            "define": {"CL_TARGET_OPENCL_VERSION": int(target), "CL_ENABLE_BETA_EXTENSIONS": 1},
        },
        "naming": {"prefix": "cl", "words": ["IDs", "IL", "ND", "SVM", "KHR", "EXT", "INTEL"]},
        "status": {"type": "cl_int", "enum": _STATUS, "success": "CL_SUCCESS"},
        "dispatch": {
            "scope": "cl_platform_id",
            "resolver": "clGetExtensionFunctionAddressForPlatform",
        },
        "conventions": [{"param": "errcode_ret", "set": {"role": "status"}}],
    }


def _text(element: Element | None) -> str:
    if element is None:
        raise ValueError("a <command> has no <proto>")
    return " ".join("".join(element.itertext()).replace("\\\n", " ").split())


def _declaration(text: str) -> tuple[str, str]:
    """Splits ``char name[8]`` into its name and its type. ``name[]`` is a pointer."""
    match = re.fullmatch(r"(.*[ *])(\w+)\s*((?:\[\w*\])*)", text.strip())
    if match is None:
        return "", str(parse_c_type(text))
    return match[2], str(parse_c_type(match[1] + match[3].replace("[]", "*")))


class _Registry:
    def __init__(self, root: Element, manifest: Entry) -> None:
        self.root = root
        self.imported = Imported(manifest)
        # The first feature or extension that requires each name.
        self.origins: dict[str, Entry] = {}
        self.aliases: dict[str, str] = {}
        self.expressions: dict[str, str] = {}
        self.functions: dict[str, Entry] = {}

    def read(self) -> Imported:
        self.read_origins()
        self.read_deprecations()
        self.read_functions()
        self.read_types()
        self.read_constants_and_aliases()
        return self.imported

    def add(self, kind: str, name: str, entry: Entry, beside: str = "") -> None:
        origin = self.origins.get(beside or name, {})
        self.imported.add(_topic(origin), kind, name, origin | entry)

    def read_origins(self) -> None:
        for part in (*self.root.findall("feature"), *self.root.findall("extensions/extension")):
            name = part.get("name", "")
            origin = {"since": part.get("number")} if part.tag == "feature" else {"extension": name}
            for required in part.findall("require/*"):
                self.origins.setdefault(required.get("name", ""), origin)
            if part.tag == "extension":
                self.imported.add(_topic(origin), "extensions", name, {})

    def read_deprecations(self) -> None:
        """A group's comment names the version that deprecated it, and the spec the one before."""
        versions = [feature.get("number") for feature in self.root.findall("feature")]
        previous = {later: earlier for earlier, later in itertools.pairwise(versions)}
        for group in self.root.findall("feature/require"):
            if said := re.search(r"deprecated in OpenCL (\d+\.\d+)", group.get("comment", "")):
                for name in (required.get("name", "") for required in group):
                    self.origins[name] = self.origins[name] | {"deprecated": previous.get(said[1])}

    def read_functions(self) -> None:
        for command in self.root.findall("commands/command"):
            name, returns = _declaration(_text(command.find("proto")))
            params = dict(self.parameter(name, _text(p)) for p in command.findall("param"))
            last = re.search(r"VERSION_(\d)_(\d)_DEPRECATED", command.get("suffix", ""))
            self.functions[name] = {
                "deprecated": ".".join(last.groups()) if last else None,
                "returns": None if returns == "void" else returns,
                "params": params,
            }
            self.add("functions", name, self.functions[name])

    def parameter(self, function: str, text: str) -> tuple[str, Entry]:
        pointer = _FUNCTION_POINTER.fullmatch(text)
        if pointer is None:
            name, c_type = _declaration(text)
            return name, {"type": c_type}
        returns, name, inner = pointer.groups()
        declared = enumerate(map(_declaration, inner.split(",")))
        callback = {
            "undeclared": True,
            "returns": None if returns.strip() == "void" else returns.strip(),
            "params": {key or f"arg{index}": {"type": c_type} for index, (key, c_type) in declared},
        }
        self.add("callbacks", f"{function}_{name}", callback, beside=function)
        return name, {"type": f"{function}_{name}"}

    def read_types(self) -> None:
        for element in self.root.findall("types/type"):
            name, text = element.get("name") or element.findtext("name") or "", _text(element)
            typedef = re.fullmatch(r"typedef (.+?)(?: __attribute__.*)?;", text)
            # Of alternatives under #if, the last is the one for 64-bit machines.
            macros = re.findall(rf"#define {re.escape(name)} ([^#]+)", text)
            if element.get("category") == "struct":
                self.add("structs", name, {"fields": dict(_fields(element))})
            elif typedef:
                self.aliases[name] = _declaration(typedef[1])[1]
            elif macros:
                self.expressions[name] = macros[-1]
            elif element.get("category") == "include" and not text:
                foreign = {"type": _FOREIGN.get(name, f"struct {name}"), "foreign": True}
                self.imported.add("foreign", "typedefs", name, foreign)

    def read_constants_and_aliases(self) -> None:
        for constant in self.root.findall("enums/enum"):
            expression = constant.get("value") or f"1ULL << {constant.get('bitpos')}"
            self.expressions[constant.get("name", "")] = expression
        values = c_values.numbers(self.expressions, self.aliases)
        for name in self.expressions.keys() - values.keys():
            raise ValueError(f"{name} is not a constant")
        groups = self.groups()
        for name, c_type in self.aliases.items():
            if name in groups:
                self.add_enum(name, {"type": c_type, "flags": self.is_bits(name)}, groups, values)
            elif re.fullmatch(r"struct _cl_\w+\*", c_type):
                self.add("handles", name, {"type": c_type, **self.lifetime(name)})
            else:
                self.add(
                    "typedefs",
                    name,
                    {"type": c_type, "python": "bool" if name == "cl_bool" else None},
                )
        self.add_enum(_STATUS, {"type": "cl_int", "undeclared": True}, groups, values)
        grouped = {name for members in groups.values() for name in members}
        for name, value in values.items():
            if name not in grouped:
                self.add("constants", name, {"value": value})

    def add_enum(
        self, name: str, entry: Entry, groups: dict[str, list[str]], values: Entry
    ) -> None:
        members = {key: {"value": values[key], **self.origins.get(key, {})} for key in groups[name]}
        self.add("enums", name, {**entry, "members": members})

    def is_bits(self, name: str) -> bool:
        return self.aliases[name] == "cl_bitfield"

    def groups(self) -> dict[str, list[str]]:
        """Finds each type's constants. The registry names the type in a group or in a comment."""
        groups: dict[str, dict[str, None]] = {_STATUS: {}}
        for group in (*self.root.iter("require"), *self.root.findall("enums")):
            title = group.get("comment" if group.tag == "require" else "name", "").strip()
            if group.tag == "enums" and title.startswith("ErrorCodes"):
                owners = [_STATUS]
            elif group.tag == "enums":
                # A group with a range is a block of numbers, shared by unrelated types.
                owners = [] if group.get("start") else [title]
            else:
                owners = re.findall(r"\bcl_\w+", title) if not title.startswith("cl_uint") else []
            for owner in owners:
                if owner == _STATUS or self.can_have_members(owner):
                    names = [constant.get("name", "") for constant in group.findall("enum")]
                    known = [name for name in names if name in self.expressions]
                    groups.setdefault(owner, {}).update(dict.fromkeys(known))
        return {name: list(members) for name, members in groups.items() if members}

    def can_have_members(self, name: str) -> bool:
        target = self.aliases.get(name, "")
        return name != "cl_bool" and target.startswith(("cl_", "intptr_t"))

    def lifetime(self, handle: str) -> Entry:
        def find(verb: str) -> str | None:
            takers = [
                name
                for name, function in self.functions.items()
                if name.startswith(verb) and list(function["params"].values()) == [{"type": handle}]
            ]
            return min(takers, key=len, default=None)

        return {"retain": find("clRetain"), "destroy": find("clRelease")}


def _topic(origin: Entry) -> str:
    extension = origin.get("extension")
    return extension.split("_")[1].lower() if extension else "core"


def _fields(struct: Element) -> Iterator[tuple[str, Entry]]:
    for index, member in enumerate(struct.findall("member")):
        union = re.fullmatch(r"union \{(.*);\s*\}", _text(member))
        for text in union[1].split(";") if union else [_text(member)]:
            name, c_type = _declaration(text)
            yield name, {"type": c_type, "union": index if union else None}
