"""Matrix products for each member of a stack, by whichever kernel is quickest for their shape.
All of them give left × right + plus, to within rounding."""

import os
from functools import partial

import torch
from torch import Tensor

from gradarium.engine.activations import Operation

# torch multiplies with Intel's MKL, which leaves AVX-512 unused on AMD's processors. oneDNN,
# which torch also carries, uses it, and is twice as fast once a product is large enough.
_CPU = torch.cpu.get_capabilities()
_HAS_ONEDNN = hasattr(torch.ops.mkldnn, "_linear_pointwise")
PREFERS_ONEDNN = _HAS_ONEDNN and "AMD" in _CPU.get("cpu_name", "") and _CPU.get("avx512_f", False)
_ONEDNN_WORK, _ONEDNN_INNER, _ONEDNN_COLUMNS = 2_000_000, 32, 8
# It keeps a compiled kernel of 0.6 MB for each shape that it has met, up to 1,024 unless told.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "96")


def bound_product(
    left: Tensor, right: Tensor, out: Tensor, plus: Tensor | None = None
) -> Operation:
    """For a training step, which writes into the same buffers each time."""
    members, _, inner = left.shape
    if _suits_onednn(left, right):
        return lambda: out.copy_(_by_onednn(left, right, plus))
    if members == 1 and plus is None:
        return partial(torch.mm, left[0], right[0], out=out[0])
    if members == 1 and plus is not None:
        return partial(torch.addmm, plus[0], left[0], right[0], out=out[0])
    if inner == 1 and plus is None:  # A column times a row needs no sums.
        return partial(torch.mul, left, right, out=out)
    if _gives_one_column(right):
        left, right, out = _as_row(right), left.mT, _as_row(out)
    if plus is None:
        return partial(torch.bmm, left, right, out=out)
    return partial(torch.baddbmm, plus, left, right, out=out)


def product(left: Tensor, right: Tensor, plus: Tensor) -> Tensor:
    """For scoring and drawing, on any number of rows."""
    if _suits_onednn(left, right):
        return _by_onednn(left, right, plus)
    if _gives_one_column(right):
        return torch.baddbmm(plus, _as_row(right), left.mT).mT
    return torch.baddbmm(plus, left, right)


def _gives_one_column(right: Tensor) -> bool:
    """A stack makes a row ten times faster than a column, and (A b)ᵀ = bᵀ Aᵀ."""
    return right.shape[2] == 1 and len(right) > 1


def _as_row(column: Tensor) -> Tensor:
    return column.view(len(column), 1, -1)


def _suits_onednn(left: Tensor, right: Tensor) -> bool:
    members, inner, columns = right.shape
    is_large = left.shape[1] * inner * columns >= _ONEDNN_WORK
    is_thick = inner >= _ONEDNN_INNER and columns >= _ONEDNN_COLUMNS
    return PREFERS_ONEDNN and is_large and is_thick and members == 1 and left.is_cpu


def _by_onednn(left: Tensor, right: Tensor, plus: Tensor | None) -> Tensor:
    bias = None if plus is None else plus[0, 0]
    result: Tensor = torch.ops.mkldnn._linear_pointwise(left[0], right[0].T, bias, "none", [], "")
    return result[None]
