"""Runs a pretrained transformer with our matmul in place of its linear layers.

It needs torch and transformers. Usage: python transformer.py [MODEL_NAME_OR_FOLDER]
"""

import sys

import torch
import transformers

from kernelbind import compute

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class Linear(torch.nn.Module):
    """For inference: it has no gradient."""

    def __init__(self, layer: torch.nn.Linear, activation: str | None = None) -> None:
        super().__init__()
        self.weights = compute.pack(layer.weight, transposed=True)
        self.bias = None if layer.bias is None else layer.bias.detach().float().numpy()
        self.activation = activation

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        out = x.new_empty((*x.shape[:-1], self.weights.shape[1]))
        compute.matmul(x, self.weights, bias=self.bias, activation=self.activation, out=out)
        return out


def swap_layers(model: torch.nn.Module) -> None:
    for module in list(model.modules()):
        # In BERT's family, GELU follows the first layer of each feed-forward block.
        if hasattr(module, "intermediate_act_fn") and model.config.hidden_act == "gelu":
            module.dense = Linear(module.dense, "gelu_erf")
            module.intermediate_act_fn = torch.nn.Identity()
        for name, child in module.named_children():
            if isinstance(child, torch.nn.Linear):
                setattr(module, name, Linear(child))


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else MODEL
    model = transformers.AutoModel.from_pretrained(name).eval()
    sentences = ["A cat sat on the mat.", "A kitten lay on the rug.", "Interest rates rose."]
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    tokens = tokenizer(sentences, padding=True, return_tensors="pt")
    with torch.inference_mode():
        theirs = model(**tokens).last_hidden_state
        swap_layers(model)
        ours = model(**tokens).last_hidden_state
    print(f"The largest difference from PyTorch is {(ours - theirs).abs().max():.1e}")
