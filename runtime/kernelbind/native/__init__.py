"""Loads the compiled fast path, if there is one that fits the rest of the package."""

import importlib
import os
import zlib
from typing import Any

FOLDER = os.path.dirname(__file__)


def digest() -> int:
    """That of the hand-written sources. Each API has its own, for what was generated."""
    found = 0
    for name in sorted(name for name in os.listdir(FOLDER) if name.endswith((".c", ".h"))):
        with open(os.path.join(FOLDER, name), "rb") as file:
            found = zlib.crc32(file.read(), found)
    return found


def _load() -> tuple[Any, str]:
    if os.environ.get("KERNELBIND_NATIVE") == "0":
        return None, "KERNELBIND_NATIVE is 0"
    if os.environ.get("KERNELBIND_TRACE") == "1":
        return None, "KERNELBIND_TRACE is 1"
    try:
        module = importlib.import_module("kernelbind.native._fast")
    except ImportError:
        return None, "the extension was not built; that needs a C compiler and Python's headers"
    if module.digest != digest():
        return None, "the extension is older than its sources; run make"
    return module, ""


extension, why_not = _load()


def serves(api: str, api_digest: str) -> bool:
    return extension is not None and extension.digests.get(api) == api_digest
