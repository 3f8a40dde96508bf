"""Tells whether the system may refuse this process memory that the machine could hold."""

import os
import sys

if sys.platform == "linux":
    from resource import RLIM_INFINITY, RLIMIT_AS, RLIMIT_DATA, getrlimit

    _POLICY, _IS_STRICT = "/proc/sys/vm/overcommit_memory", True
    if os.access(_POLICY, os.R_OK):
        with open(_POLICY, "rb") as _file:
            # Under the other policies, Linux supplies each page only when that is first used.
            _IS_STRICT = _file.read().strip() == b"2"

    def may_refuse_memory() -> bool:
        """A program may set its limits at any time, so they are read for each call."""
        is_limited = getrlimit(RLIMIT_AS)[0] != RLIM_INFINITY
        return _IS_STRICT or is_limited or getrlimit(RLIMIT_DATA)[0] != RLIM_INFINITY

else:

    def may_refuse_memory() -> bool:
        return True
