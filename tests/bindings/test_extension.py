import importlib
import os

import pytest

from kernelbind import native
from support import machine

APIS = sorted(path.parent.name for path in machine.ROOT.glob("generated/kernelbind/*/_fast.h"))


@pytest.mark.parametrize("api", APIS)
def test_the_fast_path_serves_unless_it_is_switched_off(api):
    """A failed compile leaves a package that works, so no other test would notice it."""
    is_wanted = os.environ.get("KERNELBIND_NATIVE") != "0"
    if is_wanted and not native.extension and not machine.drivers_required:
        pytest.skip(native.why_not)
    state = importlib.import_module(f"kernelbind.{api}._api").api
    assert state.is_fast is is_wanted, native.why_not
