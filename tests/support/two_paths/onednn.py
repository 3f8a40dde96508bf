"""oneDNN's real library."""

import numpy as np

from kernelbind import dnnl
from support import onednn
from support.two_paths.world import World

F32 = dnnl.DataType.F32


class OneDNN(World):
    packages, status_type = (dnnl,), "dnnl_status_t"
    failures = int(dnnl.Status.INVALID_ARGUMENTS), int(dnnl.Status.UNIMPLEMENTED)
    fragile = "set_max_cpu_isa"

    def __init__(self):
        super().__init__()
        self.shared.append(dnnl.PostOps())

    def instance(self, cls, function):
        if cls is dnnl.Brgemm:
            steps = [["set_post_ops", 16, F32, self.relu()]] * ("postops" in function.key)
            if function.key == "generate":
                return onednn.small_gemm(["finalize"])
            is_early = function.key == "finalize" or function.key.endswith(("scales", "_c", "_ops"))
            return onednn.small_gemm() if is_early else onednn.ready(*steps)
        if cls is dnnl.Transform:
            transform = dnnl.Transform(8, 16, dnnl.PackType.NO_TRANS, 16, 16, F32, F32)
            if function.key != "generate":
                transform.generate()
            return transform
        return dnnl.MemoryDesc((1, 16), F32) if cls is dnnl.MemoryDesc else cls()

    def relu(self):
        post_ops = dnnl.PostOps()
        post_ops.append_eltwise(dnnl.AlgKind.ELTWISE_RELU)
        return post_ops

    def of_annotation(self, annotation, function):
        if annotation.startswith("Buffer"):
            return np.arange(1024, dtype="f4")
        if annotation.startswith("dnnl.DataType"):
            return F32
        return super().of_annotation(annotation, function)

    def special(self, function, owner):
        kinds = dnnl.AlgKind
        found = dict.fromkeys(["n", "ldb", "ldc", "ldd", "in_ld", "out_ld"], 16)
        found |= {"m": 4, "k": 8, "lda": 8, "batch_size": 2, "dims": [2, 16], "strides": [16, 1]}
        found |= {"byte_offsets": [(0, 0), (128, 512)], "in_pack_type": dnnl.PackType.NO_TRANS}
        found["alg_kind"] = kinds.BINARY_ADD if "binary" in function.key else kinds.ELTWISE_RELU
        return {name: lambda value=value: value for name, value in found.items()}
