import os

import numpy as np
import pytest

from kernelbind import compute, loomc
from kernelbind.errors import NotAvailableError
from support import features, machine

SOURCE = """
kernel void count(global int *groups) {
    if (!(get_local_id(0) | get_local_id(1))) atomic_inc(groups + get_group_id(2));
}
kernel void staged(global int *out, local int *tile) {
    local int own[16];
    own[get_local_id(0)] = tile[get_local_id(0)] = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = own[15 - get_local_id(0)] + tile[get_local_id(0) ^ 1];
}
kernel void two(local int *a, local int *b) { a[0] = b[0]; }
"""
SUBGROUPS = """
kernel void plain(global int *out) { out[get_global_id(0)] = 1; }
int helper(int x) { return sub_group_reduce_add(x); }
kernel __attribute__((intel_reqd_sub_group_size(8))) void eight(global int *out) { out[0] = 8; }
"""
USING = """
kernel void plain(global int *out) { out[get_global_id(0)] = 1; }
kernel void sums(global int *out) { out[get_global_id(0)] = sub_group_reduce_add(1); }
"""


def config(count=(2, 1, 1), size=(16, 1, 1), cluster=(1, 1, 1), **rest):
    return loomc.LaunchConfig(
        workgroup_count=count, workgroup_size=size, workgroup_cluster_size=cluster, **rest
    )


@pytest.mark.parametrize(("count", "expected"), [((5, 3, 2), [15, 15]), ((5, 0, 2), [0, 0])])
@pytest.mark.executes
def test_count_and_size_become_the_geometry(target, count, expected):
    groups = np.zeros(2, np.int32)
    target.kernel(SOURCE, "count").configure(config(count, (8, 4, 1)))(groups)
    assert groups.tolist() == expected


@pytest.mark.executes
def test_the_static_share_comes_off_the_storage(target):
    if target.device.api == "cl":
        features.skip_for(target.device.handle, "a kernel's own local memory counts as 0 bytes")
    kernel, out = target.kernel(SOURCE, "staged"), target.device.buffer(np.zeros(32, np.int32))
    for total in (4096, 1024):
        kernel.set_arg("out", out).configure(config(workgroup_storage_bytes=total)).dispatch()
        static = total - kernel._values[1].nbytes
        assert 64 <= static <= 256
    out.read()
    assert out.array.tolist() == [15 - i + (i ^ 1) for i in range(16)] * 2
    with pytest.raises(ValueError, match="leaves none"):
        kernel.configure(config(workgroup_storage_bytes=static))
    with pytest.raises(ValueError, match="the device has"):
        kernel.configure(config(workgroup_storage_bytes=2**40))


def test_among_several_local_arguments_one_is_named(target):
    kernel, wanted = target.kernel(SOURCE, "two"), config(workgroup_storage_bytes=1024)
    with pytest.raises(ValueError, match="local_argument"):
        kernel.configure(wanted)
    kernel.set_arg("a", compute.LocalMemory(256)).configure(wanted, "b").dispatch().finish()
    assert kernel._values[1].nbytes == 768 - kernel._definition.facts.static_local_memory


@pytest.mark.executes
def test_a_refused_config_changes_nothing(target):
    kernel, groups = target.kernel(SOURCE, "count").configure(config()), np.zeros(1, np.int32)
    with pytest.raises(NotAvailableError, match="clusters"):
        kernel.configure(config((8, 6, 1), cluster=(2, 3, 1)))
    with pytest.raises(ValueError, match="at most"):
        kernel.configure(config(size=(2**20, 1, 1)))
    kernel(groups)
    assert groups[0] == 2


def test_a_fixed_subgroup_size_is_held_against_the_kernel(target):
    if target.device.api == "cl":
        features.require(target.device.handle, "subgroups")
    eight, sums = target.kernel(SUBGROUPS, "eight"), target.kernel(USING, "sums")
    eight.configure(config(subgroup_size=8))
    with pytest.raises(ValueError, match="is 16, and eight's is 8"):
        eight.configure(config(subgroup_size=16))
    own = sums.subgroup_size(16)
    sums.configure(config(subgroup_size=own))
    with pytest.raises(ValueError, match=f"sums's is {own}"):
        sums.configure(config(subgroup_size=2 * own))
    plain = target.kernel(USING, "plain").configure(config(subgroup_size=32))
    if target.device.api == "cl":
        features.require(target.device.handle, "cl_intel_required_subgroup_size")
    with pytest.raises(ValueError, match="subgroup size is 100000"):
        plain.configure(config(subgroup_size=100_000))


@pytest.mark.skipif(not os.environ.get("KERNELBIND_LOOMC_LIBRARY"), reason="it needs libloomc")
@pytest.mark.executes
def test_from_loom_source_to_a_launch(target):
    source = (machine.ROOT / "tests/bindings/loomc/kernels/tiles.loom").read_text()
    tiles = compute.LoomKernel(source, "tiles", target="amdgpu:gfx1100")
    found, groups = tiles.launch_config(1920, 1080, 3), np.zeros(3, np.int32)
    assert tuple(found.workgroup_count) == (40, 270, 3)
    target.kernel(SOURCE, "count").configure(found)(groups)
    assert groups.tolist() == [40 * 270] * 3
    assert repr(tiles) == "<LoomKernel tiles(width, height, planes) for amdgpu:gfx1100>"
