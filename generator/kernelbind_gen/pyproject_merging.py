"""Brings a project's pyproject.toml up to date, and keeps all that its user has written there."""

from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from kernelbind_gen.output import MARKER, PROJECT_RECORD
from kernelbind_gen.problems import input_error


def merged(file: Path, generated: str) -> str:
    """Returns the text of ``file`` with what has changed in ``generated`` since the last run."""
    if not file.is_file():
        return generated
    document, record = _read(file), file.with_name(PROJECT_RECORD)
    before, text = document.unwrap(), document.as_string()
    is_marked = text.startswith(f"# {MARKER}")
    earlier = _read(record).unwrap() if record.is_file() else _of_0_1(before) if is_marked else {}
    wanted = tomlkit.parse(generated).unwrap()
    project = before.get("project")
    for key in project.get("dynamic", ()) if isinstance(project, dict) else ():
        wanted["project"].pop(key, None)
    _merge(document, earlier, wanted)
    if not is_marked and document.unwrap() == before:
        return file.read_bytes().decode()
    return document.as_string().removeprefix(f"# {MARKER}").lstrip()


def _read(file: Path) -> tomlkit.TOMLDocument:
    try:
        return tomlkit.parse(file.read_bytes().decode("utf-8-sig"))
    except (TOMLKitError, UnicodeDecodeError) as failure:
        raise input_error(file, f"this is not valid TOML: {failure}") from None


def _of_0_1(present: dict[str, Any]) -> dict[str, Any]:
    """Release 0.1 kept no record. What must follow the spec is taken to be as it wrote that."""
    project = present.get("project", {})
    ours = [name for name in project.get("dependencies", ()) if name.startswith("kernelbind~=")]
    return {"project": {"version": project.get("version"), "dependencies": ours}}


def _merge(own: MutableMapping[str, Any], old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    """A key follows the spec unless the user has changed it, and so does each item of a list."""
    for key in {**old, **new}:
        present, was, wanted = own.get(key), old.get(key), new.get(key)
        if was == wanted:
            continue
        if isinstance(present, MutableMapping) and isinstance(wanted or was, dict):
            _merge(present, was if isinstance(was, dict) else {}, wanted or {})
        elif isinstance(present, list) and isinstance(wanted or was, list):
            was, wanted = was or [], wanted or []
            for item in (item for item in was if item not in wanted and item in present):
                present.remove(item)
            present.extend([item for item in wanted if item not in was and item not in present])
        elif present == was and wanted is None:
            del own[key]
        elif present == was:
            own[key] = wanted
