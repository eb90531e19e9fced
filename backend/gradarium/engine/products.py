"""Matrix products for each member of a stack, by whichever kernel is quickest for their shape.
All of them give left × right + plus, to within rounding."""

import os

import numpy as np
import torch

from gradarium.engine.buffer import Buffer

# torch multiplies with Intel's MKL, which leaves AVX-512 unused on AMD's processors. NumPy uses
# it, and so does oneDNN, which torch also carries. A call to oneDNN costs more, and pays off later.
_CPU = torch.cpu.get_capabilities()
_HAS_ONEDNN = hasattr(torch.ops.mkldnn, "_linear_pointwise")
PREFERS_ONEDNN = _HAS_ONEDNN and "AMD" in _CPU.get("cpu_name", "") and _CPU.get("avx512_f", False)
_ONEDNN_BEATS_MKL, _ONEDNN_BEATS_NUMPY = 2_000_000, 4_000_000  # From so many multiply-adds on.
_ONEDNN_INNER, _ONEDNN_COLUMNS = 32, 8
# It keeps a compiled kernel of 0.6 MB for each shape that it has met, up to 1,024 unless told.
for _cache in ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY"):
    os.environ.setdefault(_cache, "96")


def product(left: Buffer, right: Buffer, out: Buffer, plus: Buffer | None = None) -> None:
    """`plus` is one row, which is added to every row."""
    if left.small is not None and right.small is not None and out.small is not None:
        left.small.dot(right.small, out.small)
        if plus is not None:
            assert plus.small is not None  # It is no larger than `out`.
            # Repeating the row is quicker than broadcasting it.
            np.add(out.small, plus.small.repeat(out.rows, 0), out.small)
    elif out.members > 1:
        _of_a_stack(left, right, out, plus)
    else:
        _of_large_matrices(left, right, out, plus)


def _of_large_matrices(left: Buffer, right: Buffer, out: Buffer, plus: Buffer | None) -> None:
    work = left.rows * right.rows * right.columns
    a, b, result = left.numpy_matrix, right.numpy_matrix, out.numpy_matrix
    enough_for_onednn = _ONEDNN_BEATS_MKL if result is None else _ONEDNN_BEATS_NUMPY
    if work >= enough_for_onednn and _suits_onednn(right):
        _by_onednn(left, right, out, plus)
    elif a is not None and b is not None and result is not None:
        a.dot(b, result)
        if plus is not None:
            out.matrix.add_(plus.matrix)
    elif plus is None:
        torch.mm(left.matrix, right.matrix, out=out.matrix)
    else:
        torch.addmm(plus.matrix, left.matrix, right.matrix, out=out.matrix)


def _of_a_stack(left: Buffer, right: Buffer, out: Buffer, plus: Buffer | None) -> None:
    if right.rows == 1 and plus is None:  # A column times a row needs no sums.
        torch.mul(left.data, right.data, out=out.data)
        return
    if right.columns == 1:
        # A stack makes a row ten times faster than a column, and (A b)ᵀ = bᵀ Aᵀ.
        left, right, out = right.T, left.T, out.T
    if plus is None:
        torch.bmm(left.data, right.data, out=out.data)
    else:
        torch.baddbmm(plus.data, left.data, right.data, out=out.data)


def _suits_onednn(right: Buffer) -> bool:
    is_thick = right.rows >= _ONEDNN_INNER and right.columns >= _ONEDNN_COLUMNS
    return PREFERS_ONEDNN and is_thick and right.data.is_cpu and right.data.dtype is torch.float32


def _by_onednn(left: Buffer, right: Buffer, out: Buffer, plus: Buffer | None) -> None:
    bias = None if plus is None else plus.matrix[0]
    linear = torch.ops.mkldnn._linear_pointwise
    out.matrix.copy_(linear(left.matrix, right.T.matrix, bias, "none", [], ""))
