"""The same network and training in ordinary PyTorch: autograd and torch.optim, in float64."""

import torch
import torch.nn.functional as F
from torch import nn

ACTIVATIONS = {
    "relu": F.relu,
    "leaky_relu": F.leaky_relu,
    "tanh": torch.tanh,
    "sigmoid": torch.sigmoid,
    "scaled_sigmoid": lambda z: 4 * torch.sigmoid(z) - 2,
    "gelu": F.gelu,
    "identity": lambda z: z,
}


def loss_of(experiment, z, y):
    y, name = torch.as_tensor(y).double(), experiment.loss
    if experiment.data.task == "regression":
        return F.mse_loss(z[:, 0], y)
    if z.shape[1] == 1:
        return {
            "cross_entropy": lambda: F.binary_cross_entropy_with_logits(z[:, 0], y),
            "mse": lambda: F.mse_loss(z[:, 0].sigmoid(), y),
            "hinge": lambda: F.relu(1 - (2 * y - 1) * z[:, 0]).mean(),
        }[name]()
    return {
        "cross_entropy": lambda: F.cross_entropy(z, y.long()),
        "mse": lambda: F.mse_loss(z.softmax(1), F.one_hot(y.long(), z.shape[1]).double()),
        "hinge": lambda: F.multi_margin_loss(z, y.long()),
    }[name]()


class Oracle(nn.Module):
    def __init__(self, experiment, parameters, member=0):
        super().__init__()
        self.experiment = experiment
        self.weights = nn.ParameterList(w[member].cpu().double() for w in parameters.weights)
        self.biases = nn.ParameterList(b[member].cpu().double() for b in parameters.biases)

    def forward(self, x, masks=None):
        h = torch.as_tensor(x).double()
        for layer, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            h = h @ weight + bias
            if layer < len(self.weights) - 1:
                h = ACTIVATIONS[self.experiment.model.activation](h)
                if masks and masks[layer] is not None:
                    h = h * masks[layer]
        return h

    def loss(self, x, y, masks=None):
        return loss_of(self.experiment, self(x, masks), y)

    def optimizer(self):
        training = self.experiment.training
        groups = [
            {"params": self.weights, "weight_decay": training.weight_decay},
            {"params": self.biases, "weight_decay": 0},
        ]
        if training.optimizer == "adam":
            kind = torch.optim.AdamW if training.decoupled_decay else torch.optim.Adam
            return kind(groups, training.learning_rate)
        momentum = 0.9 if training.optimizer == "momentum" else 0
        return torch.optim.SGD(groups, training.learning_rate, momentum=momentum)

    def assert_matches(self, parameters, member=0, gradients=False, atol=2e-5):
        ours = parameters.weights + parameters.biases
        for mine, theirs in zip(ours, [*self.weights, *self.biases], strict=True):
            expected = theirs.grad if gradients else theirs.data
            found = mine[member].cpu().double()
            # The same test as torch.testing.assert_close, which costs more than the step it checks.
            assert found.shape == expected.shape
            assert torch.allclose(found, expected, rtol=1e-3, atol=atol), (found, expected)
