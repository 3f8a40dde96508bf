"""Runs the fuzzer on an OpenCL runtime, with several contexts, sub-devices, maps and user events.

From the folder tests: `../.drivers/python -m support.cl_fuzz intel 0 200` tries 200 seeds.
"""

import argparse
import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from kernelbind import cl
from support.fuzz import Fuzzer, NoValueError

STEPS = 2500
_TESTS = Path(__file__).resolve().parents[1]
_START = """\
from support.cl_fuzz import KERNEL, WITNESS, check_view, check_context
from support.opencl import RGBA8, find_platform
COPIED = cl.MemFlags.READ_WRITE | cl.MemFlags.COPY_HOST_PTR"""
# It touches no memory, so that any arguments are safe.
KERNEL = "kernel void scale(global float *x, local int *y, float z) {}"
WITNESS = bytes(range(256))
_AVOID = [
    "Context.create_program_with_binary",  # A binary's contents are trusted.
    "Program.(build|compile)|Context.link_program",  # They take too long.
]
# A large launch would run for years, and PoCL compiles a kernel again for each local size.
_LAUNCH_SIZES = {"global_work_size": ["4", "[4]", "0", "[]", "-1"], "local_work_size": ["4", "3"]}
# Debian's rusticl 26 writes this whenever it starts.
_GREETING = re.compile(r"=== Rusticl warning: Patched Mesa libclc not detected.*\n")
_WAITS = {"finish", "wait", "wait_for_events", "mem_blocking_free_intel"}
_BLOCKS_BY_DEFAULT = ("_read_", "_write_", "map_buffer", "map_image", "svm_map", "enqueue_memcpy")
_BLOCKS_BY_DEFAULT += ("enqueue_svm_memcpy",)
_MAP_FLAGS = ["cl.MapFlags.READ", "cl.MapFlags.WRITE", "3", "cl.MapFlags.WRITE_INVALIDATE_REGION"]


def check_view(mapping, offset):
    seen = bytes(mapping.view())
    assert seen == WITNESS[offset : offset + len(seen)], f"a map at {offset} shows {seen.hex()}"


def check_context(context, device, witness):
    """Whatever has gone before, a new queue works, and a buffer that nothing wrote is intact."""
    found = bytearray(len(WITNESS))
    cl.CommandQueue(context, device).enqueue_read_buffer(witness, found)
    assert found == WITNESS, found.hex()


class OpenCLFuzzer(Fuzzer):
    """A third of its steps are valid on purpose, to reach states that random calls seldom do.

    It ends every user event before a call that waits, so any hang is the product's or the driver's.
    """

    def __init__(self, platform, seed, log, variables):
        super().__init__([cl], seed, [], _AVOID, log=log, variables=variables)
        self.callables += [each for each in self.callables if "enqueue" in each[2]] * 2
        self.moves = [self.map] * 6 + [self.unmap, self.command] * 4 + [self.view] * 2
        self.moves += [self.user_event, self.end_user_event, self.queue, self.memory, self.forget]
        self.moves += [self.wait]
        # The user events that may be unset. For a mapping, what it maps, and its offset there.
        self.unset, self.sources = [], {}
        # For each context of the start, its devices, and a buffer that no random call is given.
        self.devices, self.witnesses = {}, {}
        self.execute(_START)
        root = self.lasting(f"{self.lasting(f'find_platform({platform!r})')}.devices()[0]")
        choices = [[root]]
        if self.variables[root].partition_max_sub_devices > 1:
            self.execute(f"parts = {root}.create_sub_devices(equally=1)")
            parts = [self.lasting(f"parts[{index}]") for index in range(2)]
            choices = [parts, parts[:1], parts[1:]]
        third = self.random.choice([[root], *choices])
        for devices in [[root], self.random.choice(choices), third]:
            self.furnish(devices)

    def lasting(self, expression):
        name = next(self.names)
        self.execute(f"{name} = {expression}")
        self.families[name] = self.family
        return name

    def furnish(self, devices):
        self.family = context = self.lasting(f"cl.Context([{', '.join(devices)}])")
        self.families[context] = context
        self.devices[context] = devices = [*map(self.lasting, devices)]
        self.witnesses[context] = witness = f"witness_{context}"
        self.execute(f"{witness} = {context}.create_buffer(COPIED, host_ptr=WITNESS)")
        device = self.variables[devices[0]]
        for properties in {0: 0, 1: int(device.queue_on_host_properties) & 1}.values():
            self.lasting(f"cl.CommandQueue({context}, {self.random.choice(devices)}, {properties})")
        program = self.lasting(f"{context}.create_program_with_source(KERNEL)")
        self.execute(f"{program}.build()")
        kernel = self.lasting(f"cl.Kernel({program}, 'scale')")
        buffer = self.lasting(f"{context}.create_buffer(COPIED, host_ptr=bytes(256))")
        for index, value in enumerate([buffer, "cl.LocalMemory(4)", 1.0]):
            self.execute(f"{kernel}.set_arg({index}, {value})")
        if device.image_support:
            self.lasting(f"{context}.create_image2d(COPIED, RGBA8, 4, 4, host_ptr=bytes(64))")
        for expression in self.allocations(context):
            self.evaluate(expression)

    def allocations(self, context):
        return [f"{context}.svm_alloc(0, 256)", f"{context}.host_mem_alloc_intel(256)"]

    def keep(self, name):
        super().keep(name)
        if isinstance(self.variables[name], cl.Context):
            self.families[name] = name
        found = self.variables[name]
        if (found.size if isinstance(found, cl.Mem) else getattr(found, "nbytes", 0)) > 1 << 20:
            # To fill or to map gigabytes takes seconds.
            self.drop(name)

    def step(self):
        if self.random.random() < 0.35:
            self.family = self.random.choice([*self.devices])
            return bool(self.random.choice(self.moves)())
        return super().step()

    def invoke(self, target, arguments):
        key = target.rpartition(".")[2]
        if "range_kernel" in key:
            for name in sorted(_LAUNCH_SIZES.keys() & arguments.keys()):
                arguments[name] = self.random.choice(_LAUNCH_SIZES[name])
        if self.unset and any(part in key for part in _BLOCKS_BY_DEFAULT):
            if self.random.random() < 0.9:
                arguments["blocking"] = "False"
            if arguments.get("blocking") != "False":
                self.end_user_events()
        elif key in _WAITS:
            self.prepare_to_wait()
        names = super().invoke(target, arguments)
        if names and key == "create_user_event":
            self.unset += names
        return names

    def prepare_to_wait(self):
        """Most waits are left out while a user event is unset, so that commands pile up."""
        if self.unset and self.random.random() < 0.7:
            raise NoValueError
        self.end_user_events()

    def end_user_events(self):
        while self.unset:
            self.end_user_event()

    def end_user_event(self):
        if not self.unset:
            return False
        event = self.unset.pop(self.random.randrange(len(self.unset)))
        way = self.random.choice(["set", "set", "fail", "close", "drop"])
        if event not in self.families:
            return False
        if way == "drop":
            self.drop(event)
        elif way == "close":
            self.attempt(f"{event}.close()")
        elif way == "set" or not self.attempt(f"{event}.set_user_event_status(-5)"):
            self.attempt(f"{event}.set_user_event_status()")
        return True

    def user_event(self):
        return self.invoke(f"{self.family}.create_user_event", {})

    def enqueue(self, key, **arguments):
        """Gives a command to some queue, often behind a user event or other commands."""
        unset = [name for name in self.unset if self.families.get(name) == self.family]
        if unset and self.random.random() < 0.5:
            arguments["event_wait_list"] = f"[{self.random.choice(unset)}]"
        elif self.random.random() < 0.3:
            arguments["event_wait_list"] = f"[{self.instance(cl.Event)}]"
        return self.invoke(f"{self.instance(cl.CommandQueue)}.enqueue_{key}", arguments)

    def queue(self):
        device = self.random.choice(self.devices[self.family])
        return self.evaluate(
            f"cl.CommandQueue({self.family}, {device}, {self.random.randrange(4)})"
        )

    def memory(self):
        context, region = self.family, f"origin={self.random.choice([0, 128])}, size=128"
        ways = [
            f"{context}.create_buffer(cl.MemFlags.READ_WRITE, 256)",
            f"{context}.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=np.zeros(256, 'u1'))",
            f"{self.instance(cl.Mem)}.create_sub_buffer(cl.BufferRegion({region}))",
            *self.allocations(context),
        ]
        if self.random.random() < 0.3:
            svm = self.instance(cl.Allocation)
            ways = [
                f"{context}.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr={svm})",
                f"{svm}.part({self.random.choice([0, 128])})",
            ]
        return self.evaluate(self.random.choice(ways))

    def map(self):
        """So few offsets make most maps overlap, and many share an address."""
        choose = self.random.choice
        flags, offset, size = choose(_MAP_FLAGS), choose([0, 0, 16, 128]), choose([16, 64, 128])
        kind, blocking = choose(["buffer", "buffer", "witness", "image", "svm"]), choose([0, 0, 1])
        options = {"blocking": str(bool(blocking))}
        if kind == "svm":
            source = self.instance(cl.Allocation)
            names = self.enqueue("svm_map", flags=flags, svm_ptr=source, size=size, **options)
        elif kind == "image":
            source = self.instance(cl.Mem)
            options |= {"origin": choose([[0, 0], [1, 1]]), "region": choose([[2, 2], [3, 1]])}
            names = self.enqueue("map_image", image=source, map_flags=flags, **options)
        else:
            source = self.instance(cl.Mem)
            if kind == "witness":
                source, flags = self.witnesses[self.family], "cl.MapFlags.READ"
            options |= {"offset": offset, "size": size}
            names = self.enqueue("map_buffer", buffer=source, map_flags=flags, **options)
        if names:
            self.sources[names[0]] = source, offset
        return names

    def view(self):
        mapping = self.instance(cl.Mapping)
        self.prepare_to_wait()
        source, offset = self.sources.get(mapping, ("", 0))
        if source in self.witnesses.values():
            return self.attempt(f"check_view({mapping}, {offset})")
        return self.attempt(f"view = {mapping}.view(); view[:] = bytes(view)[::-1]")

    def unmap(self):
        mapping = self.instance(cl.Mapping)
        source, _ = self.sources.get(mapping, ("", 0))
        if source not in self.variables or self.random.random() < 0.3:
            has_ended = self.random.random() < 0.5 or self.attempt(f"{mapping}.close()")
        elif isinstance(self.variables[source], cl.Allocation):
            has_ended = self.enqueue("svm_unmap", mapping=mapping)
        else:
            has_ended = self.enqueue("unmap_mem_object", memobj=source, mapping=mapping)
        if has_ended and mapping in self.spare and self.random.random() < 0.8:
            self.drop(mapping)
        return has_ended

    def command(self):
        buffer, host = self.instance(cl.Mem), "at_page_end(np.zeros(64, 'u1'))"
        blocking = self.random.choice(["False", "False", "True"])
        key, arguments = self.random.choice(
            [
                ("marker_with_wait_list", {}),
                ("barrier_with_wait_list", {}),
                ("fill_buffer", {"buffer": buffer, "pattern": "b'ab'"}),
                ("read_buffer", {"buffer": buffer, "ptr": host, "size": 64, "blocking": blocking}),
                ("write_buffer", {"buffer": buffer, "ptr": host, "size": 64, "blocking": blocking}),
                ("nd_range_kernel", {"kernel": self.instance(cl.Kernel), "global_work_size": 4}),
            ]
        )
        return self.enqueue(key, **arguments)

    def wait(self):
        return self.invoke(f"{self.instance(cl.CommandQueue)}.finish", {}) is not None

    def forget(self):
        name = self.instance(object, self.spare)
        if self.random.random() < 0.5:
            return self.attempt(f"{name}.close()")
        self.drop(name)
        return True

    def end(self):
        """Half of the programs exit with their commands still pending."""
        if self.random.random() < 0.5:
            self.end_user_events()
            for context, devices in self.devices.items():
                self.execute(f"check_context({context}, {devices[0]}, {self.witnesses[context]})")


def fuzz(platform, seed, path, variables, steps=STEPS):
    with open(path, "w") as log:
        fuzzer = OpenCLFuzzer(platform, seed, log, variables)
        print(fuzzer.run(steps))
        fuzzer.end()


def run_program(*arguments, seconds=120):
    """Returns what went wrong, if anything did, and what Python printed."""
    paths = os.pathsep.join(filter(None, [str(_TESTS), os.environ.get("PYTHONPATH")]))
    with subprocess.Popen(
        [sys.executable, "-X", "faulthandler", *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": paths, "OPENBLAS_NUM_THREADS": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    ) as child:
        try:
            printed, stderr = child.communicate(timeout=seconds)
        except subprocess.TimeoutExpired:
            # This signal makes faulthandler say where each thread is.
            child.send_signal(signal.SIGABRT)
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(10)
            child.kill()
            return f"It hung.\n{child.communicate()[1]}", ""
    if child.returncode or _GREETING.sub("", stderr):
        return f"It exited with {child.returncode}, and stderr had:\n{stderr}", printed
    return "", printed


def try_seed(platform, seed, folder, steps=STEPS, seconds=120, prelude=""):
    """Returns how many steps gave a result. A failure leaves its program in ``folder``."""
    path = Path(folder) / f"fuzz_{platform}_{seed}.py"
    source = f"from support.cl_fuzz import fuzz; fuzz({platform!r}, {seed}, {str(path)!r}"
    fault, printed = run_program("-c", f"{prelude}\n{source}, globals(), {steps})", seconds=seconds)
    if fault:
        native = os.environ.get("KERNELBIND_NATIVE", "1")
        command = f"KERNELBIND_NATIVE={native} PYTHONPATH={_TESTS} .drivers/python {path}"
        print(path.read_text() if path.exists() else "")
        raise AssertionError(f"Seed {seed} failed on {platform}. {fault}\nRun it again: {command}")
    path.unlink()
    return int(printed.split()[-1])


def main():
    parser = argparse.ArgumentParser(description="Tries seeds, and prints each failing program.")
    parser.add_argument("platform", help="intel, pocl, or a part of a platform's name")
    parser.add_argument("start", type=int, help="the first seed")
    parser.add_argument("stop", type=int, help="one more than the last seed")
    parser.add_argument("--seconds", type=float, default=120, help="when a seed counts as hung")
    parser.add_argument("--folder", help="where failing programs go; by default a temporary one")
    options = parser.parse_args()
    folder, failed = Path(options.folder or tempfile.mkdtemp(prefix="fuzz-")).resolve(), []
    folder.mkdir(parents=True, exist_ok=True)
    seeds = range(options.start, options.stop)
    for seed in seeds:
        try:
            try_seed(options.platform, seed, folder, seconds=options.seconds)
        except AssertionError as failure:
            failed.append(seed)
            print(failure, file=sys.stderr, flush=True)
    print(f"{len(seeds) - len(failed)} of {len(seeds)} seeds passed. Failed: {failed or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
