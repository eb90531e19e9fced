"""A convolution: one small kernel for each output channel, slid across the image.

Writing its sums out gains only on small images, so otherwise both passes call PyTorch's kernels.
"""

from torch import Tensor
from torch.nn.functional import pad

from gradarium.engine.buffer import Buffer
from gradarium.engine.by_patches import ByPatches, suits_patches
from gradarium.engine.convolving import convolve, image_gradient, kernel_gradient
from gradarium.engine.layers.base import Layer, Setup, Spelling
from gradarium.engine.products import product
from gradarium.spec import layers as specs


class Convolution(Layer, spec=specs.Convolution):
    def __init__(self, spec: specs.Convolution, x: Buffer, setup: Setup) -> None:
        super().__init__(spec, x, setup)  # x is [member, row, in, height, width]
        # Laid out as a linear layer's, for one square of pixels: [member, in × kernel², out].
        self.weight = setup.parameter(f"{spec.name}.weight")
        self.bias = setup.parameter(f"{spec.name}.bias")  # [member, 1, out]
        self.bias.requires_grad &= spec.learns_bias
        self.output = x.zeros(spec.output_shape)  # [member, row, out, height, width]
        self.kernel_shape = spec.weight_shape
        self.ones = self.output.by_unit.column_of_ones().T  # [member, 1, row × pixel]
        self.margin, after = spec.margins
        self.is_lopsided = after > self.margin
        self.patches = None
        if suits_patches(spec, x):
            self.patches = ByPatches(spec, x, self.weight, self.bias, self.output)

    def _kernels(self, weight: Buffer, member: int) -> Tensor:
        """A view in PyTorch's shape: [out, in, kernel, kernel]."""
        return weight.each[member].T.view(self.kernel_shape)

    def _images(self, member: int) -> Tensor:
        """PyTorch's kernels pad both sides alike. An even kernel needs one more row and column."""
        return pad(self.x.each[member], (0, 1, 0, 1)) if self.is_lopsided else self.x.each[member]

    def forward(self) -> None:
        if self.patches:
            self.patches.forward()
            return
        for member, output in enumerate(self.output.each):
            kernels, bias = self._kernels(self.weight, member), self.bias.each[member][0]
            convolve(self._images(member), kernels, bias, self.margin, out=output)

    def backward(self) -> None:
        if self.patches:
            self.patches.backward()
            return
        # A weight or a bias is used at every pixel, so its gradient is the sum over all of them.
        if self.bias.requires_grad:
            product(self.ones, self.output.grad.by_unit, out=self.bias.grad)
        height, width = self.x.data.shape[-2:]
        for member, delta in enumerate(self.output.grad.each):
            images, kernels = self._images(member), self._kernels(self.weight, member)
            if self.weight.requires_grad:
                by_kernel = self._kernels(self.weight.grad, member)
                kernel_gradient(images, delta, self.margin, out=by_kernel)
            if self.x.requires_grad:
                by_image = image_gradient(images.shape, kernels, delta, self.margin)
                self.x.grad.each[member].copy_(by_image[:, :, :height, :width])

    @staticmethod
    def in_pytorch(spec: specs.Convolution) -> Spelling:
        sizes = f"{spec.input_shape[0]}, {spec.units}, kernel_size={spec.kernel}"
        return Spelling(f'nn.Conv2d({sizes}, padding="{spec.padding}")')
