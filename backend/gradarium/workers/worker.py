"""The worker: holds many trainers, and carries out one short order at a time."""

import time
from weakref import WeakValueDictionary

import torch
from threadpoolctl import threadpool_limits

from gradarium.data.dataset import Dataset, make_dataset
from gradarium.spec.experiment import Experiment
from gradarium.training.exports import rows_json, weights_file
from gradarium.training.inspector import Inspector
from gradarium.training.script import script_of
from gradarium.training.trainer import Trainer
from gradarium.workers.orders import (
    FrameQuestion,
    Hardware,
    NeuronQuestion,
    Order,
    Question,
    Report,
    WorkerError,
)


def choose_device(wanted: str, worker_number: int) -> torch.device:
    if wanted == "cpu" or (wanted == "auto" and not torch.cuda.is_available()):
        return torch.device("cpu")
    if not torch.cuda.is_available():
        build = "finds none" if torch.version.cuda else "is a build without CUDA"
        raise WorkerError(
            f"--device cuda needs an NVIDIA GPU, but PyTorch {torch.__version__} {build}. "
            "Use --device cpu or --device auto."
        )
    return torch.device("cuda", worker_number % torch.cuda.device_count())


class Worker:
    def __init__(self, device: str, number: int) -> None:
        # One thread each: workers share out the cores, and sums keep one order.
        torch.set_num_threads(1)
        threadpool_limits(1)
        self._device = choose_device(device, number)
        self.hardware = Hardware(self._device.type, torch.__version__, torch.cuda.device_count())
        self._jobs: dict[str, tuple[Trainer, Inspector]] = {}
        # A run, its twin and a look at one of its earlier steps all use the same rows.
        self._datasets: WeakValueDictionary[tuple[str, int], Dataset] = WeakValueDictionary()

    @torch.inference_mode()
    def carry_out(self, order: Order) -> Report:
        started = time.perf_counter()
        for job in order.forget:
            self._jobs.pop(job, None)
        trainer, inspector, rows_before = self._prepare(order)
        trainer.advance(order.until, order.seconds)
        checkpoint = trainer.checkpoint() if order.checkpoint else None
        trained = time.perf_counter()
        answering = trainer.step >= order.answer_from and not trainer.divergence
        answers = [_answer(each, trainer, inspector) for each in order.questions if answering]
        return Report(
            step=trainer.step,
            rows=trainer.history.values[rows_before:],
            answers=answers,
            checkpoint=checkpoint,
            divergence=trainer.divergence,
            training_seconds=trained - started,
            answering_seconds=time.perf_counter() - trained,
        )

    def _prepare(self, order: Order) -> tuple[Trainer, Inspector, int]:
        """Also gives the number of history rows that the server already has."""
        if (start := order.start) and order.recipes:
            trainer = Trainer(
                order.recipes,
                [self._dataset(recipe.experiment) for recipe in order.recipes],
                self._device,
                single=start.single,
                history=start.history,
                checkpoint=start.checkpoint,
            )
            self._jobs[order.job] = trainer, Inspector(trainer)
            return *self._jobs[order.job], len(start.history)
        trainer, inspector = self._jobs[order.job]
        rows_before = len(trainer.history)
        if order.recipes:
            trainer.revise(order.recipes)
        return trainer, inspector, rows_before

    def _dataset(self, experiment: Experiment) -> Dataset:
        key = experiment.data.model_dump_json(), experiment.seed
        dataset = self._datasets.get(key) or make_dataset(experiment.data, experiment.seed)
        self._datasets[key] = dataset
        return dataset


def _answer(question: Question, trainer: Trainer, inspector: Inspector) -> bytes:
    dataset = trainer.datasets[0]
    match question:
        case FrameQuestion(parts, divergence):
            return inspector.frame(parts, divergence).model_dump_json().encode()
        case NeuronQuestion(layer, unit):
            return inspector.neuron(layer, unit).model_dump_json().encode()
        case "scene":
            return inspector.scene.model_dump_json().encode()
        case "row":
            return trainer.current_row().tobytes()
        case "weights":
            return weights_file(trainer.stack.parameters)
        case "data":
            return rows_json(dataset)
        case "script":
            return script_of(trainer.recipes[0], dataset).encode()
