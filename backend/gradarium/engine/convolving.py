"""PyTorch's convolution and its two gradients, called in whichever way is quickest for the shape.

Images are [row, channel, height, width] and kernels [out, in, side, side].
"""

import torch
from torch import Tensor
from torch.nn.functional import conv2d, pad
from torch.nn.grad import conv2d_input, conv2d_weight

# With AVX-512 a convolution makes 16 channels at once, however few it is asked for.
_CHANNELS_AT_ONCE = 16 if torch.cpu.get_capabilities().get("avx512_f") else 8


def convolve(images: Tensor, kernels: Tensor, bias: Tensor, margin: int, out: Tensor) -> None:
    if _suits_pairs(out):
        paired = torch.cat([pad(kernels, (0, 1)), pad(kernels, (1, 0))])
        _as_pairs(out).copy_(conv2d(images, paired, bias.repeat(2), (1, 2), margin))
    else:
        out.copy_(conv2d(images, kernels, bias, padding=margin))


def kernel_gradient(images: Tensor, delta: Tensor, margin: int, out: Tensor) -> None:
    shape, stride = out.shape, (1, 1)
    if in_pairs := _suits_pairs(delta):
        channels, inputs, side, _ = shape
        shape, stride = torch.Size([2 * channels, inputs, side, side + 1]), (1, 2)
        delta = _as_pairs(delta)
    found = conv2d_weight(images, shape, delta, stride, margin)  # type: ignore[no-untyped-call]
    out.copy_(found[:channels, ..., :-1] + found[channels:, ..., 1:] if in_pairs else found)


def image_gradient(shape: torch.Size, kernels: Tensor, delta: Tensor, margin: int) -> Tensor:
    # With a large kernel, this one is quicker where each channel's pixels lie side by side.
    layout = torch.contiguous_format if kernels.shape[-1] > 3 else torch.channels_last
    kernels = kernels.contiguous(memory_format=layout)
    delta = delta.contiguous(memory_format=layout)
    found: Tensor = conv2d_input(shape, kernels, delta, 1, margin)  # type: ignore[no-untyped-call]
    return found


def _suits_pairs(output: Tensor) -> bool:
    """With few channels, two neighbouring pixels are made at once, as twice the channels. Their
    kernels are one column wider, with zeros on the right for one and on the left for the other."""
    _, channels, _, width = output.shape
    return output.is_cpu and 2 * channels <= _CHANNELS_AT_ONCE and width % 2 == 0


def _as_pairs(output: Tensor) -> Tensor:
    """A view as [row, 2 × channel, height, width / 2]. A pixel's channels lie side by side."""
    rows, channels, height, width = output.shape
    return output.movedim(1, -1).view(rows, height, width // 2, 2 * channels).movedim(-1, 1)
