"""The worker: holds many trainers, and carries out one short order at a time."""

import gc
import pickle
import sys
import time
from collections.abc import Iterable
from functools import partial
from weakref import WeakValueDictionary

import numpy as np
import pydantic_core
import torch
from threadpoolctl import threadpool_limits

from gradarium.export.weights import card_json, weights_file
from gradarium.spec.feature_maps import FeatureMapRequest
from gradarium.spec.frame import Measurements
from gradarium.spec.gallery import GalleryRequest
from gradarium.spec.recipe import Recipe
from gradarium.studies.outcomes import outcomes_of
from gradarium.training.inspector import Inspector
from gradarium.training.learner import Learner, already_fitted
from gradarium.training.needs import preparation_key
from gradarium.training.network_inspector import NetworkInspector
from gradarium.training.preparing import Prepared, prepare
from gradarium.training.stepping import stepped_example
from gradarium.training.trainer import Trainer
from gradarium.worker import probes
from gradarium.worker.gpu import checked_gpu, gpu_errors_explained
from gradarium.worker.orders import (
    ASSESSMENT_FIELDS,
    PARTS,
    Answer,
    BackpropQuestion,
    EncodedFrame,
    FeatureMapQuestion,
    FrameQuestion,
    GalleryQuestion,
    Hardware,
    NeuronQuestion,
    Order,
    OutcomesQuestion,
    Question,
    Report,
    Start,
    WorkerError,
)

to_json = partial(pydantic_core.to_json, inf_nan_mode="null")
_CORE_FIELDS = [name for name in Measurements.model_fields if name not in PARTS + ASSESSMENT_FIELDS]
# Visitors are charged for this time, so it leaves out what other programs took. Windows counts
# a thread's time too coarsely for that.
_clock = time.perf_counter if sys.platform == "win32" else time.thread_time
_SLOW_LOADING_SECONDS = 0.2


def choose_device(wanted: str, worker_number: int) -> tuple[torch.device, tuple[str, ...]]:
    """With `auto`, a GPU that fails its check gives way to the CPU. The second value says why."""
    if wanted == "cpu" or (wanted == "auto" and torch.cuda.device_count() == 0):
        return probes.CPU, ()
    try:
        return checked_gpu(worker_number), ()
    except WorkerError as error:
        if wanted == "cuda":
            raise
        return probes.CPU, (str(error),)


class Worker:
    def __init__(self, device: str, number: int) -> None:
        # One thread each: workers share out the cores, and sums keep one order.
        torch.set_num_threads(1)
        threadpool_limits(1)
        gc.freeze()  # Or each full collection would stop training to search all of torch.
        self.device, unused_gpus = choose_device(device, number)
        compared = [probes.CPU, self.device] if self.device.type == "cuda" else []
        self.hardware = Hardware(
            self.device.type,
            # As plain text: unpickling torch's own version type would load torch in the server.
            str(torch.__version__),
            torch.cuda.device_count(),
            {each.type: probes.step_time(each) for each in compared},
            unused_gpus,
        )
        self._jobs: dict[str, tuple[Learner, Inspector]] = {}
        # A run, its twin and a look at one of its earlier steps all use the same rows.
        self._prepared: WeakValueDictionary[str, Prepared] = WeakValueDictionary()

    def fingerprint(self) -> str:
        return probes.fingerprint(self.device)

    @torch.inference_mode()
    def carry_out(self, order: Order) -> Report:
        with gpu_errors_explained(self.device):
            return self._carry_out(order)

    def _carry_out(self, order: Order) -> Report:
        started = _clock()
        for job in order.forget:
            self._jobs.pop(job, None)
        if order.only_forgets:
            return Report(step=0, rows=np.empty(0), answers=[], is_over=True)
        if order.start and order.recipes:
            self._jobs[order.job] = self._load(order.recipes, order.start)
        learner, inspector = self._jobs[order.job]
        if order.shortcut:
            learner.history = order.shortcut.history
        rows_before = len(order.start.history if order.start else learner.history)
        if order.recipes:
            learner.revise(order.recipes)
        if order.shortcut and order.shortcut.checkpoint:
            assert isinstance(learner, Trainer)
            learner.jump_to(order.shortcut.checkpoint)
        learner.advance(order.until, order.seconds)
        is_saving = order.checkpoint_from is not None and learner.step >= order.checkpoint_from
        checkpoint = learner.checkpoint() if is_saving else None
        trained = _clock()
        has_arrived = learner.step >= order.answer_from or learner.is_over
        # After a slow loading, others have a turn first. The job will ask again.
        has_time = not order.start or trained - started < _SLOW_LOADING_SECONDS
        questions = order.questions if has_arrived and has_time and not learner.divergence else []
        answers = [_answer(question, learner, inspector) for question in questions]
        return Report(
            step=learner.step,
            rows=learner.history.values[rows_before:],
            answers=answers,
            checkpoint=checkpoint,
            divergence=learner.divergence,
            is_over=learner.is_over,
            training_seconds=trained - started,
            answering_seconds=_clock() - trained,
        )

    def _load(self, recipes: list[Recipe], start: Start) -> tuple[Learner, Inspector]:
        prepared = list(map(self._prepare, recipes, start.packed_data))
        if not recipes[0].experiment.is_network:
            learner = already_fitted(recipes, prepared, start.detail, start.history)
            return learner, Inspector(learner)
        trainer = Trainer(
            recipes, prepared, self.device, start.detail, start.history, start.checkpoint
        )
        inspector = NetworkInspector if start.detail == "single" else Inspector
        return trainer, inspector(trainer)

    def _prepare(self, recipe: Recipe, packed: bytes | None) -> Prepared:
        key = preparation_key(recipe.experiment)
        if (prepared := self._prepared.get(key)) is None:
            prepared = prepare(recipe.experiment) if packed is None else pickle.loads(packed)
            self._prepared[key] = prepared
        return prepared


def _encoded(frame: Measurements, question: FrameQuestion) -> EncodedFrame:
    def piece(fields: Iterable[str]) -> bytes:
        return to_json({name: getattr(frame, name) for name in fields})[1:-1]

    extras = {
        extra: piece(ASSESSMENT_FIELDS if extra == "assessment" else [extra])
        for extra in question.extras
    }
    return EncodedFrame(frame.step, piece(_CORE_FIELDS), extras)


def _answer(question: Question, learner: Learner, inspector: Inspector) -> Answer:
    match question:
        case FrameQuestion(parts, divergence, is_brief) if isinstance(inspector, NetworkInspector):
            return _encoded(inspector.frame(parts, divergence, is_brief=is_brief), question)
        case FrameQuestion(parts):
            return _encoded(inspector.frame(parts), question)
        case NeuronQuestion(layer, unit):
            assert isinstance(inspector, NetworkInspector)
            return to_json(inspector.neuron(layer, unit))
        case BackpropQuestion(example):
            assert isinstance(learner, Trainer)
            return to_json(stepped_example(learner, example))
        case GalleryQuestion(request):
            return to_json(inspector.gallery(GalleryRequest.model_validate_json(request)))
        case FeatureMapQuestion(request):
            assert isinstance(inspector, NetworkInspector)
            return to_json(inspector.feature_maps(FeatureMapRequest.model_validate_json(request)))
        case "batch":
            assert isinstance(inspector, NetworkInspector)
            return to_json(inspector.batch())
        case OutcomesQuestion(close_up):
            return to_json(outcomes_of(learner, close_up))
        case "scene":
            return to_json(inspector.scene)
        case "test":
            return to_json(inspector.test_score())
        case "row":
            return learner.current_row().tobytes()
        case "weights":
            return weights_file(learner)
        case "card":
            return card_json(learner)
