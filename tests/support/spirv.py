"""Compiles OpenCL C to SPIR-V, with the tools that come with PoCL."""

import functools
import subprocess
import tempfile
from pathlib import Path

from support.machine import driver_file


@functools.cache
def compile_spirv(source, records_types=True, level=2):
    clang, translator = driver_file("pocl/bin/clang-19"), driver_file("pocl/bin/llvm-spirv-19")
    options = ["-target", "spir64", "-cl-std=CL2.0", f"-O{level}", "-fno-discard-value-names"]
    with tempfile.TemporaryDirectory() as scratch:
        bitcode, module = Path(scratch, "k.bc"), Path(scratch, "k.spv")
        command = [clang, *options, "-x", "cl", "-c", "-emit-llvm", "-o", bitcode, "-"]
        subprocess.run(command, input=source.encode(), check=True)
        record = ["--preserve-ocl-kernel-arg-type-metadata-through-string"] * records_types
        command = [translator, "--spirv-max-version=1.2", *record, bitcode, "-o", module]
        subprocess.run(command, check=True)
        return module.read_bytes()
