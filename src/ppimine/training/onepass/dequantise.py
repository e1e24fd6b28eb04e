"""The bundled int8 scorer as a float network again, to be fine-tuned."""

import onnx
import torch
from torch import Tensor, nn
from transformers import BertConfig, BertModel

from ppimine.models import NETWORK
from ppimine.relations.onepass.scorer import BUNDLED
from ppimine.training.onepass.network import OnePassNetwork

HEAD_WIDTH = 32  # of attention, as in MiniLM


def bundled_network() -> OnePassNetwork:
    graph = onnx.load(BUNDLED / NETWORK).graph
    saved = {x.name: torch.tensor(onnx.numpy_helper.to_array(x)) for x in graph.initializer}
    words, width = saved["encoder.embeddings.word_embeddings.weight"].shape
    widenings = [x for name, x in saved.items() if name.endswith("intermediate.dense.bias")]
    config = BertConfig(
        vocab_size=words,
        hidden_size=width,
        num_hidden_layers=len(widenings),
        num_attention_heads=width // HEAD_WIDTH,
        intermediate_size=len(widenings[0]),
        attention_probs_dropout_prob=0.0,
    )
    network = OnePassNetwork(BertModel(config, add_pooling_layer=False))
    network.encoder.set_attn_implementation("eager")  # the fused attention is slow to train
    for name, parameter in network.named_parameters():
        path = name.rpartition(".")[0]
        if path != "guideline":  # only the first training had that output
            parameter.data = _restored(saved[name], network.get_submodule(path), path, saved)
    return network.eval()


def _restored(weight: Tensor, layer: nn.Module, path: str, saved: dict[str, Tensor]) -> Tensor:
    if weight.is_floating_point():
        return weight
    rows = weight.T if isinstance(layer, nn.Linear) else weight
    # The exporter folds the scales of a small table into a column, which loses their name.
    columns = (x for x in saved.values() if x.shape == (len(rows), 1))
    scale = saved[f"{path}.scale"][:, None] if f"{path}.scale" in saved else next(columns)
    return (rows * scale).contiguous()
