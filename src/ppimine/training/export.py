"""Networks as int8 ONNX, in model folders.

Scales are fixed from sample inputs, not found anew for each batch, so a text's result does not
depend on the texts around it. Weights keep to 7 bits: with 8, sums of products saturate on
processors without VNNI.
"""

import logging
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import onnx_ir.passes.common
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ppimine.models import NETWORK, write_manifest

Inputs = Mapping[str, NDArray[np.int64]]

SMALLEST = 16_000  # a layer with fewer weights stays in float32


def _rounded(weight: Tensor, levels: int) -> tuple[Tensor, Tensor]:
    """Integers, and the scale of each row."""
    scale = weight.detach().abs().amax(1).clamp(min=1e-8) / levels
    return (weight.detach() / scale[:, None]).round().to(torch.int8), scale


class Int8Embedding(nn.Module):
    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        self.weight, self.scale = map(nn.Buffer, _rounded(layer.weight, 127))

    def forward(self, rows: Tensor) -> Tensor:
        lookup = nn.functional.embedding
        return lookup(rows, self.weight).float() * lookup(rows, self.scale[:, None])


class Int8Linear(nn.Module):
    """Runs only in ONNX Runtime. `low` and `high` bound its inputs."""

    def __init__(self, layer: nn.Linear, low: float, high: float) -> None:
        super().__init__()
        weight, scale = _rounded(layer.weight, 63)
        self.weight, self.scale = nn.Buffer(weight.T.contiguous()), nn.Buffer(scale)
        self.bias = layer.bias
        step = (high - low) / 255
        self.step = nn.Buffer(torch.tensor(step))
        self.zero = nn.Buffer(torch.tensor(round(-low / step), dtype=torch.uint8))

    def forward(self, x: Tensor) -> Tensor:
        operator = torch.onnx.ops.symbolic
        bytes_ = operator(
            "QuantizeLinear", [x, self.step, self.zero], dtype=torch.uint8, shape=x.shape
        )
        return operator(
            "com.microsoft::MatMulIntegerToFloat",
            [bytes_, self.weight, self.step, self.scale, self.zero, None, self.bias],
            dtype=torch.float32,
            shape=(*x.shape[:-1], len(self.scale)),
            version=1,
        )


class Int8Lstm(nn.Module):
    """One bidirectional layer for ONNX Runtime, which turns its weights to float32 on loading."""

    def __init__(self, layer: nn.LSTM) -> None:
        super().__init__()
        self.width = layer.hidden_size

        def stacked(kind: str) -> Tensor:
            both = torch.stack([layer.get_parameter(f"{kind}_l0{way}") for way in ("", "_reverse")])
            i, f, g, o = both.chunk(4, 1)
            return torch.cat([i, o, f, g], 1).flatten(0, 1)  # ONNX's gate order

        weight, scale = _rounded(torch.cat([stacked("weight_ih"), stacked("weight_hh")], 1), 127)
        self.weight, self.scale = nn.Buffer(weight), nn.Buffer(scale[:, None])
        biases = [stacked(kind).detach().view(2, -1) for kind in ("bias_ih", "bias_hh")]
        self.bias = nn.Buffer(torch.cat(biases, 1))

    def forward(self, x: Tensor) -> tuple[Tensor]:
        weight = (self.weight.float() * self.scale).unflatten(0, (2, -1))
        states = torch.onnx.ops.symbolic(
            "LSTM",
            [x, weight[..., : -self.width], weight[..., -self.width :], self.bias],
            {"direction": "bidirectional", "hidden_size": self.width},
            dtype=torch.float32,
            shape=(x.shape[0], 2, x.shape[1], self.width),
        )
        return (states.transpose(1, 2).flatten(2),)


def tensors(inputs: Inputs) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in inputs.items()}


def _input_ranges(network: nn.Module, samples: Sequence[Inputs]) -> dict[nn.Module, list[float]]:
    """For each linear layer, the range that holds its input in nine batches of ten."""
    seen: dict[nn.Module, list[tuple[float, float]]] = defaultdict(list)

    def watch(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen[layer].append((min(inputs[0].min().item(), 0), inputs[0].max().item()))

    layers = [layer for layer in network.modules() if isinstance(layer, nn.Linear)]
    hooks = [layer.register_forward_pre_hook(watch) for layer in layers]
    with torch.no_grad():
        for sample in samples:
            network(**tensors(sample))
    for hook in hooks:
        hook.remove()
    return {
        layer: np.quantile(ranges, [0.1, 0.9], axis=0).diagonal().tolist()
        for layer, ranges in seen.items()
    }


def export(
    network: nn.Module,
    samples: Sequence[Inputs],
    varying: Mapping[str, Sequence[int]],
    folder: Path,
    method: str,
    documents: Iterable[str],
    **details: object,
) -> None:
    """`varying` has each input's axes of any length; `documents` are the IDs that it trained on."""
    network = deepcopy(network).eval()
    ranges = _input_ranges(network, samples)
    for name, layer in list(network.named_modules()):
        if isinstance(layer, nn.Embedding) and layer.weight.numel() >= SMALLEST:
            network.set_submodule(name, Int8Embedding(layer))
        elif isinstance(layer, nn.Linear) and layer.weight.numel() >= SMALLEST:
            network.set_submodule(name, Int8Linear(layer, *ranges[layer]))
        elif isinstance(layer, nn.LSTM):
            network.set_submodule(name, Int8Lstm(layer))
    shapes = {name: dict.fromkeys(axes, torch.export.Dim.DYNAMIC) for name, axes in varying.items()}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it warns of its own affairs
    with warnings.catch_warnings(action="ignore", category=FutureWarning):
        program = torch.onnx.export(
            network.eval(), kwargs=tensors(samples[0]), dynamic_shapes=shapes, verbose=False
        )
    assert program is not None
    onnx_ir.passes.common.ClearMetadataAndDocStringPass()(program.model)  # it holds local paths
    write_manifest(folder, method, documents, **details)
    program.save(folder / NETWORK, external_data=False)
