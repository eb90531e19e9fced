"""Matrix products for each member of a stack, by whichever kernel is quickest for their shape.
All of them give left × right + plus, to within rounding."""

import os

import numpy as np
import torch
from threadpoolctl import threadpool_info

from gradarium.engine.buffer import Buffer

# torch multiplies with Intel's MKL, which leaves AVX-512 unused on AMD's processors. NumPy is twice
# as fast there, unless it was built on MKL too or its OpenBLAS does not know the processor. So is
# oneDNN, which torch also carries, once a product is large enough.
_CPU = torch.cpu.get_capabilities()
_NUMPY_KERNELS = {library.get("architecture") for library in threadpool_info()}
NUMPY_USES_AVX512 = bool(_NUMPY_KERNELS & {"SkylakeX", "Cooperlake", "SapphireRapids"})
_HAS_ONEDNN = hasattr(torch.ops.mkldnn, "_linear_pointwise")
PREFERS_ONEDNN = _HAS_ONEDNN and "AMD" in _CPU.get("cpu_name", "") and _CPU.get("avx512_f", False)
_ONEDNN_WORK, _ONEDNN_INNER, _ONEDNN_COLUMNS = 2_000_000, 32, 8
# oneDNN keeps a compiled kernel of 0.6 MB for each shape that it has met, up to 1,024 unless told.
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
    a, b, result = left.numpy_matrix, right.numpy_matrix, out.numpy_matrix
    numpy_is_quickest = NUMPY_USES_AVX512 and result is not None
    if not numpy_is_quickest and _suits_onednn(left, right):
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


def _suits_onednn(left: Buffer, right: Buffer) -> bool:
    is_large = left.rows * right.rows * right.columns >= _ONEDNN_WORK
    is_thick = right.rows >= _ONEDNN_INNER and right.columns >= _ONEDNN_COLUMNS
    can_take_it = right.data.is_cpu and right.data.dtype is torch.float32
    return PREFERS_ONEDNN and is_large and is_thick and can_take_it


def _by_onednn(left: Buffer, right: Buffer, out: Buffer, plus: Buffer | None) -> None:
    bias = None if plus is None else plus.matrix[0]
    linear = torch.ops.mkldnn._linear_pointwise
    out.matrix.copy_(linear(left.matrix, right.T.matrix, bias, "none", [], ""))
