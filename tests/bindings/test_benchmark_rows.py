"""The benchmark against PyOpenCL leaves no typed callable out."""

import pytest

from benchmarks.opencl_rows import rows_and_reasons
from kernelbind import cl
from support.coverage import typed_callables


def test_every_typed_opencl_callable_has_a_row_or_a_reason():
    listed = {name for name, entry in rows_and_reasons().items() if entry}
    assert listed == {name for name, _, _ in typed_callables(cl)}


def test_a_new_callable_is_noticed(monkeypatch):
    monkeypatch.setattr(cl, "__all__", [*cl.__all__, "brew_tea"])
    monkeypatch.setattr(cl, "brew_tea", lambda: None, raising=False)
    with pytest.raises(LookupError, match="neither a row nor a reason: brew_tea"):
        rows_and_reasons()
