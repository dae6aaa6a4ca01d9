"""Writes src/test/resources/layers.safetensors: weights and inputs of small PyTorch layers, with their results.

LayersTest only reads the result. Run this by hand, with torch, to add a case.
"""

from pathlib import Path
from typing import Any

import torch
from safetensors.numpy import save_file
from torch import nn

arrays: dict[str, Any] = {}


def keep(case: str, **tensors: Any) -> None:
    arrays.update({f"{case}.{name}": tensor.contiguous().numpy() for name, tensor in tensors.items()})


def randomised(case: str, layer: Any) -> Any:
    weights = {name: weight for name, weight in layer.state_dict().items() if weight.is_floating_point()}
    for name, weight in weights.items():
        weight.uniform_(0.1 if name == "running_var" else -1, 1)
    keep(case, **weights)
    return layer.eval()


def plain(case: str, layer: Any, *shape: int) -> None:
    x = torch.randn(shape)
    keep(case, x=x, y=randomised(case, layer)(x))


def recurrent(case: str, layer: Any, lengths: list[int], from_zeros: bool) -> None:
    x = torch.randn(2, 5, 3)
    first = torch.randn(2, layer.num_layers * (1 + layer.bidirectional), 2, 4) * (not from_zeros)
    packed = nn.utils.rnn.pack_padded_sequence(x, lengths, batch_first=True, enforce_sorted=False)
    has_cell = isinstance(layer, nn.LSTM)
    y, last = randomised(case, layer)(packed, tuple(first) if has_cell else first[0])
    padded, _ = nn.utils.rnn.pad_packed_sequence(y, batch_first=True)
    keep(case, x=x, y=padded, h0=first[0], c0=first[1], last=torch.cat(last) if has_cell else last)


def attention() -> None:
    q, k, v = torch.randn(2, 4, 3, 8), torch.randn(2, 2, 5, 8), torch.randn(2, 2, 5, 8)
    real = torch.tensor([[1, 1, 1, 1, 1], [0, 0, 0, 1, 1]])
    mask = torch.ones(3, 5).tril(2).bool() & real.bool()[:, None, None]
    attend = nn.functional.scaled_dot_product_attention
    keep("attention", x=q, k=k, v=v, real=real, y=attend(q, k, v, enable_gqa=True))
    keep("attention", masked=attend(q, k, v, mask, scale=0.3, enable_gqa=True))


if __name__ == "__main__":
    torch.set_grad_enabled(False)
    torch.manual_seed(0)
    plain("conv1d", nn.Conv1d(2, 3, 3, dilation=2, bias=False), 2, 2, 9)
    plain("conv2d", nn.Conv2d(2, 3, (3, 2), stride=(2, 1), padding=(1, 0)), 2, 2, 5, 4)
    plain("conv3d", nn.Conv3d(1, 2, 2), 1, 1, 3, 3, 4)
    plain("grouped", nn.Conv2d(4, 6, 3, padding=1, groups=2), 1, 4, 4, 3)
    plain("depthwise", nn.Conv2d(3, 3, 3, stride=2, groups=3), 1, 3, 5, 5)
    plain("transposed", nn.ConvTranspose2d(2, 3, 3, stride=2, padding=1, output_padding=(1, 0)), 1, 2, 3, 3)
    plain("transposedGroups", nn.ConvTranspose1d(4, 6, 3, stride=2, dilation=2, groups=2), 2, 4, 3)
    plain("maxPool", nn.MaxPool2d(3, stride=2, padding=1), 1, 2, 6, 5)
    plain("avgPool", nn.AvgPool2d(3, stride=2, padding=1), 1, 2, 6, 5)
    plain("adaptiveAvgPool", nn.AdaptiveAvgPool2d((4, 2)), 1, 2, 6, 5)
    plain("globalAvgPool", nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Flatten()), 2, 2, 3, 3)
    plain("batchNorm", nn.BatchNorm2d(3, eps=0.01), 2, 3, 2, 2)
    plain("groupNorm", nn.GroupNorm(2, 6, eps=0.01), 2, 6, 2, 2)
    plain("layerNorm", nn.LayerNorm(6, eps=0.01), 2, 3, 6)
    plain("rmsNorm", nn.RMSNorm(6, eps=0.01), 2, 3, 6)
    recurrent("lstm", nn.LSTM(3, 4, bias=False), [5, 5], from_zeros=True)
    recurrent("deepLstm", nn.LSTM(3, 4, 2, bidirectional=True), [3, 5], from_zeros=False)
    recurrent("gru", nn.GRU(3, 4), [5, 5], from_zeros=True)
    recurrent("deepGru", nn.GRU(3, 4, 2, bidirectional=True), [3, 5], from_zeros=False)
    attention()
    save_file(arrays, Path(__file__).parents[1] / "resources/layers.safetensors")
