import os
import re

import pytest

from support import machine
from support.spirv import compile_spirv

DOCS = machine.ROOT / "docs"
BLOCK = re.compile(r"^```python\n(.*?)^```", re.M | re.S)
PAGES = [
    page
    for page in [machine.ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
    if BLOCK.search(page.read_text())
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_its_code_runs_in_order(page, tmp_path):
    if page.stem == "loomc" and not os.environ.get("KERNELBIND_LOOMC_LIBRARY"):
        pytest.skip("KERNELBIND_LOOMC_LIBRARY names no library")
    (tmp_path / "saxpy.spv").write_bytes(compile_spirv((DOCS / "examples/saxpy.cl").read_text()))
    program = "".join(BLOCK.findall(page.read_text()))
    assert machine.run_python(f"{program}print('the end')", cwd=tmp_path).endswith("the end")
