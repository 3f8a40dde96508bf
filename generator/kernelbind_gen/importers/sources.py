"""Finds what an importer reads in the SOURCE of a bump, and says what to get if it isn't there."""

import contextlib
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from kernelbind_gen.problems import input_error
from kernelbind_gen.spec.schema import Manifest

_REGISTRY = "cl.xml"


def advice(manifest: Manifest) -> str:
    """Says which source a bump of this API takes, and where its releases are."""
    header = f"the header {manifest.headers.include[0]}" if manifest.headers.include else "a header"
    wanted = {
        "level-zero": "the specification's folder that holds scripts/core/*.yml",
        "khronos-xml": f"the registry {_REGISTRY}, or a folder that holds it",
        "c-header": f"{header}, or a folder that holds it",
    }[manifest.origin.importer]
    return f"For {manifest.title}, SOURCE is {wanted}. {manifest.origin.releases}".strip()


def main_file(source: Path, manifest: Manifest) -> Path:
    """A release is usually at hand as a folder, with the file somewhere inside it."""
    by_importer = {"khronos-xml": (_REGISTRY,), "c-header": manifest.headers.include}
    names = by_importer.get(manifest.origin.importer)
    if not (names and source.is_dir()):
        return source
    name = Path(names[0])
    nearby = [path for path in (source / name, source / name.name) if path.is_file()]
    found = nearby[:1] or sorted(source.rglob(name.as_posix()))
    if not found:
        raise input_error(source, f"this folder holds no {name.as_posix()}")
    if len(found) > 1:
        raise input_error(source, f"name one of these: {', '.join(map(str, found))}")
    return found[0]


def include_folder(header: Path, manifest: Manifest) -> Path | None:
    """The folder that the names in ``headers.include`` start from, if ``header`` is the first."""
    header = header.resolve()
    for name in manifest.headers.include[:1]:
        if header.match(name):
            return header.parents[len(Path(name).parts) - 1]
    return None


@contextlib.contextmanager
def umbrella(includes: Sequence[str]) -> Iterator[Path]:
    """Yields a header of these lines, since libclang is given one header at a time."""
    with tempfile.TemporaryDirectory() as folder:
        header = Path(folder, "kernelbind_all.h")
        header.write_text("".join(f"{line}\n" for line in includes), encoding="utf-8")
        yield header
