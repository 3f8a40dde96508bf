"""From NumPy arrays to results, on OpenCL, Level Zero, oneDNN and loomc."""

from typing import TYPE_CHECKING

# This comes first, since it puts the compiled modules in place of their sources.
import kernelbind.native  # noqa: F401

# isort: split
from kernelbind.compute.devices.buffers import Buffer, Transfer
from kernelbind.compute.devices.commands import Command
from kernelbind.compute.devices.device import Device, Program, devices, open_device
from kernelbind.compute.devices.events import Event
from kernelbind.compute.devices.images import Image, Sampler
from kernelbind.compute.devices.kernel import Kernel
from kernelbind.compute.devices.profiles import Profile
from kernelbind.compute.devices.streams import Stream
from kernelbind.compute.loom import LoomKernel
from kernelbind.kernels import LocalMemory
from kernelbind.runtime.api import INTERFACE, lazy_exports
from kernelbind.runtime.library_lock import serialise_module

serialise_module(globals(), __name__)

# These load on first use, so that a program that only runs kernels starts sooner.
if TYPE_CHECKING:
    from kernelbind.compute.matmul.brgemm import Brgemm, PackedBatch
    from kernelbind.compute.matmul.linear import matmul
    from kernelbind.compute.matmul.weights import Weights, pack
else:
    # The first import of the subpackage binds the name `matmul`, which belongs to the function.
    # Importing it here and unbinding it means that no later import binds the name again.
    from kernelbind.compute import matmul

    del matmul
    __getattr__, __dir__ = lazy_exports(
        __name__,
        dict.fromkeys(["Brgemm", "PackedBatch"], ".matmul.brgemm")
        | dict.fromkeys(["Weights", "pack"], ".matmul.weights")
        | {"matmul": ".matmul.linear"},
        INTERFACE,
    )

__all__ = [
    "Brgemm",
    "Buffer",
    "Command",
    "Device",
    "Event",
    "Image",
    "Kernel",
    "LocalMemory",
    "LoomKernel",
    "PackedBatch",
    "Profile",
    "Program",
    "Sampler",
    "Stream",
    "Transfer",
    "Weights",
    "devices",
    "matmul",
    "open_device",
    "pack",
]
