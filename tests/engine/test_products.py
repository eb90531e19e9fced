import numpy as np
import pytest
import torch
from hypothesis import example, given
from hypothesis import strategies as st

from gradarium.engine import products
from gradarium.engine.buffer import Buffer
from tests.building import experiment, trainer

SIZES = st.sampled_from([1, 2, 9, 33, 130, 257])
KERNELS = [False] + [True] * torch.backends.mkldnn.is_available()


@pytest.mark.parametrize("onednn", KERNELS)
@pytest.mark.parametrize("by_numpy", [True, False])
@given(members=st.sampled_from([1, 3]), rows=SIZES, inner=SIZES, columns=SIZES, turn=st.booleans())
@example(members=1, rows=130, inner=257, columns=130, turn=True)
@example(members=3, rows=9, inner=33, columns=1, turn=True)
@example(members=3, rows=9, inner=1, columns=33, turn=False)
def test_every_kernel_gives_the_product(onednn, by_numpy, members, rows, inner, columns, turn):
    rng = np.random.default_rng(0)

    def drawn(*shape):
        return torch.from_numpy(rng.standard_normal((members, *shape), dtype=np.float32))

    left = drawn(inner, rows).mT if turn else drawn(rows, inner + 2)[..., :inner]
    right = drawn(columns, inner).mT if turn else drawn(inner, columns)
    plus, out = drawn(1, columns), drawn(rows, columns)
    exact = left.double().numpy() @ right.double().numpy()
    buffers = [Buffer(each, by_numpy=by_numpy) for each in (left, right, out, plus)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(products, "PREFERS_ONEDNN", onednn)
        patch.setattr(products, "NUMPY_USES_AVX512", not onednn)
        products.product(*buffers[:3])
        np.testing.assert_allclose(out, exact, atol=1e-4)
        products.product(*buffers)
        np.testing.assert_allclose(out, exact + plus.numpy(), atol=1e-4)


@pytest.mark.parametrize("onednn", KERNELS)
def test_no_kernel_breaks_a_symmetry_or_loses_a_tiny_gradient(onednn, monkeypatch):
    monkeypatch.setattr(products, "PREFERS_ONEDNN", onednn)
    monkeypatch.setattr(products, "NUMPY_USES_AVX512", not onednn)
    same = trainer(experiment(model={"hidden": [203, 203], "init": "constant"}), steps=30)
    assert np.ptp(same.stack.parameters.weights[1].numpy()) < 1e-6
    tiny, out = Buffer(torch.full((1, 200, 200), 1e-21)), Buffer(torch.zeros(1, 200, 200))
    products.product(tiny, tiny, out)
    np.testing.assert_allclose(out.data, 200 * 1e-42, rtol=1e-2)
