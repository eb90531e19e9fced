"""An ensemble's answer: the mean of its members' answers, as raw outputs again."""

import torch
from torch import Tensor

_LEAST_PROBABILITY = 1e-300


def averaged(outputs: Tensor, as_probabilities: bool) -> Tensor:
    """[member, row, output] to [row, output]. Logits are averaged as the probabilities that
    they stand for; a hinge's scores and a regression's predictions, as they are."""
    if len(outputs) == 1 or not as_probabilities:
        return outputs.mean(0)
    has_one_logit = outputs.shape[-1] == 1
    logits = torch.cat([torch.zeros_like(outputs), outputs], -1) if has_one_logit else outputs
    logs = logits.softmax(-1).mean(0).clamp_min(_LEAST_PROBABILITY).log()
    return logs.diff() if has_one_logit else logs
