"""Sums an array with one atomic addition for each subgroup."""

import numpy as np

from kernelbind import compute

SOURCE = """
kernel void total(global const int *x, global int *sum) {
    int part = sub_group_reduce_add(x[get_global_id(0)]);
    if (get_sub_group_local_id() == 0) atomic_add(sum, part);
}"""

kernel = compute.open_device("cl").program(SOURCE).kernel("total")
x, total = np.arange(4096, dtype=np.int32), np.zeros(1, np.int32)
kernel(x, total, global_size=x.size, local_size=64)

assert total[0] == x.sum()
print(
    f"{total[0]}, from {kernel.subgroup_count(64)} subgroups of {kernel.subgroup_size(64)} a group"
)
