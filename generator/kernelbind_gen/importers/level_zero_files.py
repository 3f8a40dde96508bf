"""Reads the files of a Level Zero release, as of one version."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.syntax import version_key
from kernelbind_gen.spec.yaml_reader import MAX_FILE_BYTES

_SECTIONS = {"core": "ze", "tools": "zet", "sysman": "zes", "runtime": "zer"}
_TAGS = {"x": "ze", "t": "zet", "s": "zes", "r": "zer"}
_TAG = re.compile(r"\$\{?(?!OneApi)([xtsrXTSR])\}?")
_DEPRECATED = re.compile(r"\[DEPRECATED\]|Deprecated, use|function is deprecated")
_VERSION = re.compile(r"[0-9]+\.[0-9]+")


@dataclass(frozen=True)
class Item:
    """One YAML document."""

    file: Path
    section: str
    data: dict[str, Any]
    file_ordinal: int
    file_version: str
    release: tuple[int, ...] = ()

    @property
    def kind(self) -> str:
        return str(self.data.get("type"))

    @property
    def version(self) -> str:
        """The version by which upstream orders its dispatch tables."""
        return str(self.data.get("version", "1.0"))

    @property
    def since(self) -> str:
        """An item that states no version came with the extension whose file it is in."""
        return str(self.data.get("version", self.file_version))

    @property
    def name(self) -> str:
        name = str(self.data.get("name", ""))
        return self.data.get("class", self.section) + name if self.kind == "function" else name

    @property
    def topic(self) -> str:
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[^A-Za-z0-9]+", "_", self.file.stem)
        return f"{self.section}_{words.lower()}"

    @property
    def table(self) -> str:
        """A class has one dispatch table, and a second for its experimental functions."""
        owner = self.data.get("class", self.section).removeprefix(self.section) or "Global"
        is_experimental = re.search(r"Exp\d*$", self.name) and not owner.endswith("Exp")
        return f"{self.section}{owner}{'Exp' * bool(is_experimental)}"

    @property
    def ordinals(self) -> tuple[int, int]:
        return int(self.data.get("ordinal", 100)), self.file_ordinal

    def is_released(self, part: dict[str, Any]) -> bool:
        return version_key(str(part.get("version", "1.0")))[:2] <= self.release

    def deprecated_after(self, part: dict[str, Any]) -> str | None:
        """The version before the one that deprecated the item, or one of its enumerators."""
        versions = (version_key(version) for version in _deprecations(part))
        major, minor, *_ = min((v for v in versions if v[:2] <= self.release), default=(0, 0))
        return f"{major}.{minor - 1}" if minor else None

    def parts(self, key: str) -> list[dict[str, Any]]:
        return list(filter(self.is_released, self.data.get(key) or ()))

    def enumerators(self) -> Iterator[tuple[str, dict[str, Any]]]:
        prefix = re.sub("_FLAGS$", "_FLAG", self.name.removesuffix("_t").upper())
        return ((f"{prefix}_{etor['name'].upper()}", etor) for etor in self.parts("etors"))

    def text(self, description: Any) -> str:
        """A description may be a list, or a mapping from versions to their wording."""
        if isinstance(description, dict):
            versions = sorted(filter(_VERSION.fullmatch, description), key=version_key)
            # Later wordings of deprecated things drop the brackets, so the first follows.
            current = [key for key in versions if version_key(key) <= self.release]
            texts = [self.text(description[key]) for key in current[-1:] + versions[:1]]
            return next((text for text in texts if "DEPRECATED" not in text), " ".join(texts))
        return (
            " ".join(map(str, description)) if isinstance(description, list) else description or ""
        )


def _deprecations(part: dict[str, Any]) -> Iterator[str]:
    """Upstream names the version in its sentence, or files the sentence under that version."""
    details = part.get("details", [])
    for each in part.get("desc", ""), *(details if isinstance(details, list) else [details]):
        for version, text in each.items() if isinstance(each, dict) else [("", each)]:
            if stated := re.search(r"@deprecated since (\d+\.\d+)", str(text)):
                yield stated[1]
            elif _VERSION.fullmatch(version) and _DEPRECATED.search(str(text)):
                yield version


def read_release(source: Path, version: str | None) -> tuple[str, list[Item]]:
    """Returns the release's version and its items. Those of later versions are left out."""
    scripts = source / "scripts" if (source / "scripts").is_dir() else source
    items = [
        item
        for folder, section in _SECTIONS.items()
        for file in sorted((scripts / folder).glob("*.yml"), key=lambda path: path.name)
        for item in _read_file(file, section)
    ]
    if not any(item.name == "ze_api_version_t" for item in items):
        raise input_error(source, "this is not a Level Zero release: it lacks ze_api_version_t")
    newest = max((item.version for item in items if item.version.startswith("1.")), key=version_key)
    # Before 1.10 the files don't say which release they are, and may run ahead of it.
    macros = (item.data.get("value") for item in items if item.name == "ZE_API_VERSION_CURRENT_M")
    stated = ".".join(re.findall(r"\d+", str(next(macros, newest))))
    release = version_key(version or stated)[:2]
    if release[0] != 1 or release > max(version_key(newest), version_key(stated)):
        raise input_error(source, f"it describes Level Zero {stated}, but --version says {version}")
    items = [replace(item, release=release) for item in items]
    return stated, [item for item in items if item.is_released(item.data)]


def _read_file(file: Path, section: str) -> Iterator[Item]:
    if file.stat().st_size > MAX_FILE_BYTES:
        raise input_error(file, f"the file is larger than {MAX_FILE_BYTES:,} bytes")
    text = _TAG.sub(_prefix, file.read_text(encoding="utf-8-sig", errors="replace"))
    try:
        documents = [data for data in yaml.load_all(text, yaml.CBaseLoader) if data]
    except yaml.YAMLError as failure:
        raise input_error(file, f"not valid YAML: {' '.join(str(failure).split())}") from None
    ordinal, version = 1000, "1.0"
    for data in documents:
        numbers = [data.get(key, "1") for key in ("version", "ordinal") if isinstance(data, dict)]
        if not numbers or not all(re.fullmatch(r"\d+(\.\d+)*", str(n)) for n in numbers):
            raise input_error(file, "each document must be a mapping, with a numeric version")
        if data.get("type") == "header":
            ordinal, version = int(data.get("ordinal", 1000)), data.get("version", "1.0")
        else:
            yield Item(file, section, data, ordinal, version)


def _prefix(tag: re.Match[str]) -> str:
    prefix = _TAGS[tag[1].lower()]
    return prefix.upper() if tag[1].isupper() else prefix
