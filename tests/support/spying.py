"""Watches calls as they reach the real driver, and interrupts Python between its steps."""

import dis
import sys

# The fast path remembers a function's address for good.
_spies = []


def spy(ffi, lib, name, seen):
    """``seen`` gets the arguments of each call of a function that has succeeded."""
    real = getattr(lib, name)

    def through(*arguments):
        result = real(*arguments)
        if not result:
            seen(*arguments)
        return result

    _spies.append(ffi.callback(ffi.typeof(real), through))
    setattr(lib, name, _spies[-1])


def _is_ours(frame):
    return "/kernelbind/" in frame.f_code.co_filename


def _is_in_a_finaliser(frame):
    """Python reports an exception there, as in a spy, and goes on."""
    while frame and frame.f_code.co_name not in ("__del__", "through"):
        frame = frame.f_back
    return frame is not None


def interrupted(step, action, everywhere=False):
    """Raises KeyboardInterrupt at one step of the package's code. Tells whether it came to that.

    Python handles a signal when a function starts, after a call, and when a loop goes round.
    ``everywhere`` makes each instruction a step.
    """
    left, after = [step], {}

    def trace(frame, event, argument):
        if event == "call" and (not _is_ours(frame) or _is_in_a_finaliser(frame)):
            return None
        frame.f_trace_opcodes = True
        if event == "opcode":
            before = after.get(id(frame), "RESUME")
            after[id(frame)] = dis.opname[frame.f_code.co_code[frame.f_lasti]]
            if everywhere or before.startswith(("RESUME", "CALL", "JUMP_BACKWARD")):
                left[0] -= 1
                if left[0] == -1:
                    raise KeyboardInterrupt
        elif event == "exception":
            # No signal is handled after a call that has raised. An exception at the first
            # instruction of a handler would leave that one current for good, with its frames.
            after[id(frame)] = "RAISE"
        elif event == "return":
            after.pop(id(frame), None)
        return trace

    # Python 3.12 traces instructions only if some frame has asked for that beforehand.
    sys._getframe().f_trace_opcodes = True
    sys.settrace(trace)
    try:
        action()
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(None)
    return left[0] < 0
