"""The body of an exported script's training loop, with only the lines that its recipe needs."""

from typing import Any

from gradarium.engine.schedules import FLOOR
from gradarium.spec.experiment import OptimizerName, ScheduleName, Training
from gradarium.training.stopping import CHECK_INTERVAL

Settings = dict[str, Any]

_SCHEDULES: dict[ScheduleName, str] = {
    "constant": "",
    "cosine": " * ({floor} + {rest} * (1 + np.cos(np.pi * min(1, step / {length})).item()) / 2)",
    "linear": " * (1 - {rest} * min(1, step / {length}))",
    "step": " * 0.5 ** (step // {length})",
    "warmup": " * ({floor} + {rest} * min(1, step / {length}))",
}
_BY_HAND = """\
for layer, unit, source, value in settings.pop("by_hand", []) if member == 0 else []:
    if source is None:
        biases[layer].data[unit] = value
    else:
        weights[layer].data[unit, source] = value"""
_EARLY_STOPPING = """\
if step % {interval} == 0 or step == STEPS:
    losses = row_losses(model.eval()(arrays["holdout_x"]), arrays["holdout_y"])
    if (loss := (losses * arrays["holdout_weights"]).mean().item()) < best_loss:
        best_loss, best_step, best = loss, step, copy.deepcopy(model.state_dict())
    if step - best_step >= {patience} or step == STEPS:
        model.load_state_dict(best)
        break
    model.train()"""
_RATE = """\
rate = settings["learning_rate"]{schedule}
for group in optimizer.param_groups:
    group["lr"] = rate"""
_BEFORE_THE_PASS = {
    "dropout": """\
for index, module in enumerate(m for m in model if isinstance(m, nn.Dropout)):
    module.p = settings["dropout"][index] if settings["dropout"] else 0""",
    "image_shift": """\
reach, side = settings["image_shift"], round(x.shape[1] ** 0.5)
windows = F.pad(batch.view(-1, side, side), [reach] * 4).unfold(1, side, 1).unfold(2, side, 1)
down, across = torch.randint(2 * reach + 1, (2, len(batch)))
batch = windows[torch.arange(len(batch)), down, across].flatten(1)""",
    "jitter": 'batch = batch + settings["jitter"] * torch.randn_like(batch)',
}
_CLIPPING = """\
if settings["clip_norm"]:
    nn.utils.clip_grad_norm_(model.parameters(), settings["clip_norm"])"""
_COUPLED_DECAY = 'optimizer.param_groups[0]["weight_decay"] = settings["weight_decay"]'
_EITHER_DECAY = """\
for weight in weights:
    if settings["decoupled_decay"]:
        weight.data *= 1 - rate * settings["weight_decay"]
    else:
        weight.grad += settings["weight_decay"] * weight.data"""
_L1 = """\
for weight in weights:  # L1, as a proximal step.
    threshold = rate * settings["l1"]{gain}
    weight.data -= weight.data.clamp(-threshold, threshold)"""
_L1_GAINS: dict[OptimizerName, str] = {
    "sgd": "",
    "momentum": " / (1 - 0.9)",
    "adam": """
    mean_square = optimizer.state[weight]["exp_avg_sq"] / (1 - 0.999 ** (step + 1))
    threshold = threshold / (mean_square.sqrt() + 1e-8)""",
}
_KEEP_LARGEST = """\
if settings["keep_largest"]:
    sizes = torch.cat([weight.data.abs().flatten() for weight in weights]).sort().values
    for weight in weights:
        weight.data *= weight.data.abs() >= sizes[-min(settings["keep_largest"], len(sizes))]"""


def loop_lines(
    training: Training,
    settings: Settings,
    edits: dict[int, Settings],
    *,
    is_full_batch: bool,
    is_weighted: bool,
) -> str:
    """`settings` has only those live settings that are ever used."""
    length = training.schedule_steps
    schedule = _SCHEDULES[training.schedule].format(floor=FLOOR, rest=1 - FLOOR, length=length)
    stopping = _EARLY_STOPPING.format(interval=CHECK_INTERVAL, patience=training.patience)
    rows = "slice(None)" if is_full_batch else f"torch.randperm(len(x))[:{training.batch_size}]"
    losses = "row_losses(model(batch), y[rows])"
    decay = _EITHER_DECAY if "decoupled_decay" in settings else _COUPLED_DECAY
    parts = [
        "settings.update(EDITS.get(step, {}))" * bool(edits),
        _BY_HAND * any("by_hand" in changes for changes in edits.values()),
        stopping if training.patience else "if step == STEPS:\n    break",
        _RATE.format(schedule=schedule),
        f"rows = {rows}\nbatch = x[rows]",
        *(lines for name, lines in _BEFORE_THE_PASS.items() if name in settings),
        "optimizer.zero_grad()",
        f"({losses} * row_weights[rows]).mean().backward()"
        if is_weighted
        else f"{losses}.mean().backward()",
        _CLIPPING * ("clip_norm" in settings),
        decay * ("weight_decay" in settings),
        "optimizer.step()",
        _L1.format(gain=_L1_GAINS[training.optimizer]) * ("l1" in settings),
        _KEEP_LARGEST * ("keep_largest" in settings),
    ]
    return "\n".join(filter(None, parts))
