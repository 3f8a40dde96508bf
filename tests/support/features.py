"""What an OpenCL device can do, as it says itself, and the faults that are known of its driver.

These are the two reasons for which a test may be skipped on a driver.
"""

import re
import threading

import pytest

from kernelbind import cl

_DRIVERS = {
    "Intel(R) OpenCL": "intel",
    "Portable Computing Language": "pocl",
    "rusticl": "rusticl",
    "Oclgrind": "oclgrind",
    "NVIDIA": "nvidia",
}


def driver_of(device):
    names = (name for start, name in _DRIVERS.items() if device.platform.name.startswith(start))
    return next(names, "")


def _version(text):
    return tuple(map(int, re.search(r"(\d+)\.(\d+)", text).groups()))


def _since(major, minor):
    return lambda device: _version(device.version) >= (major, minor)


def _in_opencl_c(feature):
    """OpenCL 2 had these features, and OpenCL 3 has made them optional."""

    def has_it(device):
        if _version(device.version) < (3, 0):
            return _version(device.version) >= (2, 0)
        return f"__opencl_c_{feature}" in [each.name for each in device.opencl_c_features]

    return has_it


_FEATURES = {
    "OpenCL 2.0": _since(2, 0),
    "OpenCL 2.1": _since(2, 1),
    "OpenCL 3.0": _since(3, 0),
    "doubles": lambda device: bool(device.double_fp_config),
    "SPIR-V": lambda device: _since(2, 1)(device) and "SPIR-V" in device.il_version,
    "subgroups": lambda device: _since(2, 1)(device) and device.max_num_sub_groups > 0,
    "sub-devices": lambda device: device.partition_max_sub_devices > 1,
    "SVM": lambda device: _since(2, 0)(device) and bool(device.svm_capabilities),
    "system SVM": lambda device: (
        _since(2, 0)(device)
        and cl.DeviceSVMCapabilities.FINE_GRAIN_SYSTEM in device.svm_capabilities
    ),
    "program-scope variables": _in_opencl_c("program_scope_global_variables"),
}
FLUSH_WAITS = "clFlush runs the commands itself, where Ctrl-C or a user event can't reach it"
NO_CANCELLING = "it hangs or crashes after a failed user event has cancelled a command"
STATUS_WAITS = "asked for a running command's status, it waits until the command has ended"
NO_THREADS = "it is not safe for threads"
# For each fault, the drivers that have it, and the range of their major versions that do.
_ALL = 0, 1000
_FAULTS = {
    STATUS_WAITS: {"rusticl": _ALL},
    NO_CANCELLING: {"pocl": (0, 7)},
    "an object with kernels can't be linked from its binary": {"rusticl": (26, 1000)},
    "it refuses the device type CUSTOM": {"nvidia": _ALL},
    "CL_MEM_MAP_COUNT is always 0": {"rusticl": _ALL, "oclgrind": _ALL},
    "an event has times without profiling": {"rusticl": _ALL, "oclgrind": _ALL},
    FLUSH_WAITS: {"oclgrind": _ALL},
    NO_THREADS: {"oclgrind": _ALL},
    "a new image ignores its pitches": {"oclgrind": _ALL},
    "a kernel's attributes are garbage": {"oclgrind": _ALL},
    "it aborts if the host has no memory left": {"oclgrind": _ALL},
    "a link succeeds with a function missing": {"oclgrind": _ALL},
    "it ignores -cl-fast-relaxed-math": {"oclgrind": _ALL},
    "its printf buffer is too small for the full profile": {"oclgrind": _ALL},
    "a failed command ends its queue": {"rusticl": _ALL},
    "a kernel's own local memory counts as 0 bytes": {"pocl": (0, 7)},
    "a buffer on a part of SVM is not known as one": {"pocl": (0, 6)},
    "a kernel is said to have no subgroups": {"pocl": (0, 7)},
}


def has(device, feature):
    """``feature`` is a key of the table above, or an extension."""
    if feature.startswith("cl_"):
        return feature in device.extensions.split()
    return _FEATURES[feature](device)


def require(device, *features):
    for feature in features:
        if not has(device, feature):
            pytest.skip(f"the device lacks {feature}")


def has_fault(device, fault):
    versions = _FAULTS[fault].get(driver_of(device))
    return versions is not None and _version(device.driver_version)[0] in range(*versions)


def skip_for(device, fault):
    if has_fault(device, fault):
        pytest.skip(f"a fault of {driver_of(device)} {device.driver_version}: {fault}")


def most_items(device):
    """Oclgrind interprets each instruction, and llvmpipe is slow with many small work-groups."""
    return {"oclgrind": 1 << 12, "rusticl": 1 << 19}.get(driver_of(device), 1 << 32)


def skip_on_reaching_a_fault(device, request, monkeypatch):
    """These faults concern so many tests that each is skipped when it comes to them."""
    if "ctrl_c" in request.node.name:
        skip_for(device, FLUSH_WAITS)
    if has_fault(device, NO_CANCELLING) and "would_crash" not in request.node.name:
        set_status = cl.Event.set_user_event_status

        def unless_it_fails(event, execution_status=0):
            if execution_status < 0:
                skip_for(device, NO_CANCELLING)
            set_status(event, execution_status)

        monkeypatch.setattr(cl.Event, "set_user_event_status", unless_it_fails)
    for fault, holder, name in [
        (FLUSH_WAITS, cl.Context, "create_user_event"),
        (NO_THREADS, threading.Thread, "start"),
    ]:
        if has_fault(device, fault):
            monkeypatch.setattr(holder, name, lambda *_, fault=fault: skip_for(device, fault))
