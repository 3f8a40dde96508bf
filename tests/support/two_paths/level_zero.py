"""Level Zero on the stand-in driver, and on Intel's."""

import re

import numpy as np

from kernelbind import errors, ze, zer, zes, zet
from kernelbind import runtime as rt
from kernelbind_gen.plans.naming import Names
from support.two_paths.world import World
from support.ze_fuzz import AVOID
from support.ze_samples import Samples, UnreachableError
from support.ze_sweep import Sweep, plans_by_c_name

R = ze.Result
# Their answers differ between runs. Intel's driver leaves its last register set uninitialised.
_VARYING = r"timestamp|Driver\.get_properties|Mem\.get_state|register_set_properties"


class LevelZero(World):
    packages, status_type = (ze, zes, zet, zer), "ze_result_t"
    failures = int(R.ERROR_INVALID_ARGUMENT), int(R.ERROR_UNSUPPORTED_FEATURE)


class Intel(LevelZero):
    """It runs nothing without a GPU, and has no objects for many functions."""

    ends_commands_by_itself = True
    # A build is slow, and the inside of a binary is trusted. So is an `unchecked` cache region,
    # on which the driver aborts.
    fragile = r"ze\.Module\.__init__|set_cache_advice_ext"

    def __init__(self):
        super().__init__()
        self.samples = Samples(plans_by_c_name(self.api), Names(self.api))
        rig = self.samples.rig
        self.shared += [rig.context, rig.driver, rig.device, rig.module]

    def valid(self, function, dice, is_full):
        name = function.c_names[0]
        is_avoided = any(re.search(pattern, function.name) for pattern in [*AVOID, _VARYING])
        plan = self.samples.plans.get(name)
        if is_avoided or plan is None or plan.name != function.key:
            raise UnreachableError(function.name)
        try:
            owner, arguments = self.samples.for_call(name)
        except (errors.Error, ValueError) as failure:
            raise UnreachableError(function.name) from failure
        is_method = "self" in function.parameters
        given = {"self": owner or self.samples.of_class(function.holder)} if is_method else {}
        return given | {key: arguments[key] for key in arguments if key in function.parameters}

    def settle(self):
        """The device takes its time, and what a running command uses is still held."""
        rt.api_of(self.shared[0]).pending.drain(lambda thing: True)


class StandIn(LevelZero):
    """It has every function, and makes its answers up."""

    def __init__(self):
        self.sweep = Sweep()
        super().__init__(self.sweep.api)
        # The spy has the record, so the driver need not write one.
        self.sweep.recorder.go_idle()
        ze.drivers(), zes.drivers()
        kinds = ze.Context, ze.Driver, ze.Device, zes.Driver, zes.Device, zet.Device, zet.Context
        self.shared += map(self.sweep.handle, kinds)
        self.other = ze.Context(self.shared[1])

    def valid(self, function, dice, is_full):
        self.sweep.numbers = iter(lambda: dice.randrange(100), None)
        self.sweep.recorder.next_count(2, 2)
        self._restart_numbers()
        return super().valid(function, dice, is_full)

    def _restart_numbers(self):
        """The driver's answers count up, so one difference would show in all later cases."""
        number, context = ze.raw.ffi.new("size_t *"), rt.resource(self.shared[0])
        device = rt.resource(self.shared[2]).pointer
        ask = ze.raw.library._open().zeVirtualMemQueryPageSize
        while number[0] != 3:
            ask(context.pointer, device, 1, number)

    def forward(self, name, real, arguments):
        result = real(*arguments)
        if name == "zeMemGetAddressRange" and all(arguments):
            # A size is worked out from the base, which the driver makes up.
            arguments[2][0] = arguments[1]
        return result

    def instance(self, cls, function):
        if "CloseIpc" in function.c_names[0] and "Mem" not in function.c_names[0]:
            return self.sweep.call(function.c_names[0].replace("Close", "Open"))[2]
        return self.sweep.handle(cls)

    def special(self, function, owner):
        name = function.c_names[0]
        found = self.sweep.special_arguments(name, owner)
        if function.key.endswith("_unchecked"):
            found["arg_value"] = np.int32(7)
        if function.key == "set_argument_values":
            found["values"] = [None if each.kind == "global" else 7 for each in owner.arguments]
        return {f"{key}!": lambda value=value: value for key, value in found.items()}

    def of_annotation(self, annotation, function):
        if annotation == "Iterable[rt.Struct]":
            return self.sweep.extensions(self.sweep.chain_host(function.c_names[0]))
        return self.sweep.value(annotation)

    def foreign(self, handle):
        self.sweep.recorder.next_count(2, 2)
        own, self.sweep.shared[ze.Context] = self.sweep.shared[ze.Context], self.other
        try:
            if isinstance(handle, rt.Allocation):
                return self.other.mem_alloc_host(4096)
            return self.sweep.handle(type(handle))
        except ValueError:
            # Its maker would mix it with a shared object of the first context.
            return handle
        finally:
            self.sweep.shared[ze.Context] = own

    def vary(self, dice):
        self.sweep.recorder.next_count(*dice.choice([(2, 2), (0, 0), (1, 3), (3, 1), (40, 40)]))
