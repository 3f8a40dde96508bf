"""From NumPy arrays to results, on OpenCL, Level Zero, oneDNN and loomc."""

from kernelbind.compute.brgemm import Brgemm, PackedBatch
from kernelbind.compute.buffers import Buffer, Transfer
from kernelbind.compute.device import Device, Program, devices, open_device
from kernelbind.compute.events import Event
from kernelbind.compute.kernel import Kernel
from kernelbind.compute.loom import LoomKernel
from kernelbind.compute.products import matmul
from kernelbind.compute.weights import Weights, pack
from kernelbind.runtime import LocalMemory

__all__ = [
    "Brgemm",
    "Buffer",
    "Device",
    "Event",
    "Kernel",
    "LocalMemory",
    "LoomKernel",
    "PackedBatch",
    "Program",
    "Transfer",
    "Weights",
    "devices",
    "matmul",
    "open_device",
    "pack",
]
