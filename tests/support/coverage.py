"""Records which typed callables the tests themselves have called, for the meta-tests.

A call counts if it comes straight from a test file, returns, and its test passes.
"""

import contextlib
import functools
import inspect
import sys
from collections import defaultdict

from kernelbind import runtime as rt

succeeded = defaultdict(set)
current_target = None
_this_test = []
# The C functions whose failures have reached the running test.
refused = set()


def typed_callables(package):
    """Yields the dotted name, the holder and the attribute's name of each."""
    for name in package.__all__:
        value = getattr(package, name)
        if inspect.isroutine(value):
            yield name, package, name
        elif inspect.isclass(value) and issubclass(value, rt.Handle):
            own = [key for key in vars(value) if key == "__init__" or not key.startswith("_")]
            own = [key for key in own if key != "close"]
            own += ["close"] * bool(value._destroy) + ["from_address"] * bool(value._retain)
            yield from ((f"{name}.{key}", value, key) for key in dict.fromkeys(own))


def in_python(holder, key):
    """Returns a callable's Python wrapper, in whose place the runner may stand."""
    found = getattr(holder, key)
    return inspect.unwrap(getattr(found, "fget", found))


@functools.cache
def instrument(package):
    for dotted, holder, key in list(typed_callables(package)):
        found = inspect.getattr_static(holder, key)
        if isinstance(found, property):
            setattr(holder, key, property(_recorded(dotted, found.fget, found.__get__)))
        elif isinstance(found, (classmethod, staticmethod)):
            setattr(holder, key, type(found)(_recorded(dotted, found.__func__)))
        else:
            setattr(holder, key, _recorded(dotted, found))


def _is_from_a_test():
    return sys._getframe(2).f_globals["__name__"].rpartition(".")[2].startswith("test_")


def _recorded(dotted, function, in_its_place=None):
    @functools.wraps(function)
    def call(*arguments, **keywords):
        try:
            result = (in_its_place or function)(*arguments, **keywords)
        except Exception as failure:
            failure.typed_callable = dotted
            if _is_from_a_test():
                refused.add(getattr(failure, "function", None))
            raise
        if _is_from_a_test():
            _this_test.append(dotted)
        return result

    if hasattr(type(function), "hooks") and any(word in dotted for word in ("_arg", "nd_range")):
        # Compiled code stands in for these methods only if it can see their hooks.
        call.hooks = function.hooks
    return call


@contextlib.contextmanager
def recording():
    _this_test.clear()
    refused.clear()
    yield
    succeeded[current_target].update(_this_test)
