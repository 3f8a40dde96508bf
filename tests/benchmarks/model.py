"""docs/examples/transformer.py end to end, against PyTorch. Usage: model.py [MODEL_OR_FOLDER]"""

import copy
import runpy
import sys

import torch
import transformers

from benchmarks.products import timed
from benchmarks.timing import race, report
from support import machine

example = runpy.run_path(str(machine.ROOT / "docs/examples/transformer.py"))
loaded = transformers.AutoModel.from_pretrained(sys.argv[1] if sys.argv[1:] else example["MODEL"])
for label, dtype in ("f32", torch.float32), ("bf16", torch.bfloat16):
    theirs = copy.deepcopy(loaded).to(dtype).eval()
    example["swap_layers"](ours := copy.deepcopy(theirs))
    for shape in (1, 32), (16, 128):
        tokens = torch.randint(1000, 20000, shape, generator=torch.Generator().manual_seed(0))
        runs = {"ours": lambda m=ours, t=tokens: m(t), "theirs": lambda m=theirs, t=tokens: m(t)}
        with torch.inference_mode():
            times = race(21, **{name: timed(run) for name, run in runs.items()})
        report(f"MiniLM: {label}, {shape[0]} x {shape[1]} tokens", *times.values(), 1.0, "speed")
