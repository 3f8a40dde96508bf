import os

import pytest

from kernelbind import native
from support import machine


def test_the_extension_serves_unless_it_is_switched_off():
    """A failed compile leaves a package that works, so no other test would notice it."""
    is_wanted = os.environ.get("KERNELBIND_NATIVE") != "0"
    if is_wanted and not native.is_in_use and not machine.drivers_required:
        pytest.skip(native.why_not)
    assert native.is_in_use is is_wanted, native.why_not
