"""What must hold after every action of a random walk, given what the visitor has made."""

import time

from tests.browser.driver import PATIENCE_MS, Playground
from tests.browser.walk_oracle import STEPS, check_sentence, differing, endless, settings_at

DROPOUT, DECAY, RATE = "model.dropout", "training.weight_decay", "training.learning_rate"
ACTIVATIONS = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "sigmoid"}

# The store gives only the run's id and step. All that is judged is read off the screen.
_LOOK = """async () => {
    const { state } = await import(pageFile("state/store.js"));
    const all = (selector) => [...document.querySelectorAll(selector)];
    const control = (field) => `[data-control='${field}']`;
    const value = (field) =>
        document.querySelector(`${control(field)} :is(input[type=number], select)`)?.value;
    const line = document.querySelector(".notice");
    return {
        id: state.run?.id, twin: state.twin?.run.id ?? null, state: state.run?.state,
        step: state.past?.step ?? state.run?.step, isPast: state.past !== null,
        isBusy: !state.run || state.starting || Object.keys(state.pending).length > 0,
        kind: line?.dataset.kind, sentence: line?.querySelector("span").textContent,
        values: Object.fromEntries(all("[data-control]").map(({ dataset }) =>
            [dataset.control, value(dataset.control)])),
        switches: Object.fromEntries(all("[role=switch]").map((each) => [
            each.closest("[data-control]").dataset.control,
            each.checked ?? each.ariaChecked === "true"])),
        activation: document.querySelector(`${control("model.activation")} [aria-pressed=true]`)
            ?.innerText.trim(),
        pace: document.querySelector("select[aria-label=Pace]")?.value,
        locked: all("[data-control][disabled]").map(({ dataset }) => dataset.control),
        title: document.querySelector(".run-title")?.textContent,
        pins: Object.fromEntries(all("[data-pin]").map((each) =>
            [each.dataset.pin, each.querySelector("span[tabindex]").textContent])),
    };
}"""
_LABELS = """async () => {
    const { state } = await import(pageFile("state/store.js"));
    const { settingName } = await import(pageFile("i18n/names.js"));
    return Object.fromEntries(Object.keys(state.catalog.settings).map((f) => [f, settingName(f)]));
}"""
_QUEUE_DONE = """async () => {
    await new Promise((wake) => setTimeout(wake));
    await (await import(pageFile("state/commands.js"))).enqueue(() => undefined);
}"""


class Witness:
    def __init__(self, app: Playground) -> None:
        self.app, self.page = app, app.page
        self.labels = self.page.evaluate(_LABELS)
        self.pins = {}  # Letter to recipe.
        self.kept = {}  # Id to name, and the recipe as it was last seen.
        self.locks = {}  # Of the link that is open: field to value.
        self.drawing = None
        self.check()

    def get(self, path):
        response = self.page.request.get(f"{self.app.url}api/{path}")
        assert response.ok, response.text()
        return response.json()

    def check(self):
        """The run may be moving, so the page has until it has caught up to agree."""
        self.page.evaluate(_QUEUE_DONE)
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while True:
            try:
                return self._check_now()
            except AssertionError:
                if time.monotonic() > deadline:
                    raise
                self.page.wait_for_timeout(30)

    def _check_now(self):
        seen = self.seen = self.page.evaluate(_LOOK)
        assert not seen["isBusy"]
        run = self.run = self.get(f"runs/{seen['id']}")
        assert (seen["twin"], seen["state"]) == (run["twin"], run["state"])
        self.twin = run["twin"] and self.get(f"runs/{run['twin']}")
        if seen["kind"] in ("notice.refused", "notice.replayed"):
            self.app.button("OK").click()
            raise AssertionError(seen["sentence"])
        self._check_sentence(seen, run)
        self._check_controls(seen, run)
        self._check_nothing_is_gone(seen, run)
        self.drawing = self.settings["data.points"] or self.drawing

    def _check_sentence(self, seen, run):
        if seen["isPast"]:
            assert seen["kind"] == "notice.past"
        elif self.twin:
            assert seen["kind"].startswith(("outcome.", "notice.diverged")), seen["kind"]
            assert seen["kind"] != "outcome.asking"
            check_sentence(seen["sentence"], run, self.twin, self.labels)
        else:
            assert seen["kind"] in ("notice.task", "notice.diverged"), seen["kind"]

    def _check_controls(self, seen, run):
        settings = self.settings = settings_at(run, seen["step"])
        for field in (DROPOUT, DECAY):
            assert seen["switches"][field] == (settings[field] > 0), field
        for field in (DROPOUT, DECAY, RATE, STEPS, "training.batch_size"):
            # Switched off, a box shows the value that the switch would bring.
            assert settings[field] in (0, float(seen["values"][field])), field
        assert seen["values"]["model.init"] == settings["model.init"]
        assert seen["activation"] == ACTIVATIONS[settings["model.activation"]]
        assert float(seen["pace"] or 0) == (run["pace"] or 0)

    def _check_nothing_is_gone(self, seen, run):
        assert seen["pins"].keys() == self.pins.keys()
        for letter, recipe in self.pins.items():
            assert seen["pins"][letter]
            check_sentence(seen["pins"][letter], run, recipe, self.labels)
        assert set(seen["locked"]) == self.locks.keys()
        for field, value in self.locks.items():
            assert value is None or self.settings[field] in (value, None), field
        if run["id"] in self.kept:
            self.kept[run["id"]] = self.kept[run["id"]][0], recipe_of(run)
            assert seen["title"] == f"“{self.kept[run['id']][0]}”"
        for id, (name, recipe) in self.kept.items():
            stored = self.get(f"runs/{id}")
            assert (stored["name"], recipe_of(stored)) == (name, recipe)

    def after_change(self, *fields):
        """The twin lacks only what was asked for, and the earlier changes are still there."""
        old, old_twin, was_kept = self.run, self.twin, self.run["name"]
        self.check()
        if recipe_of(self.run) == recipe_of(old):
            # A drag that restarts, and ends where it began, makes a new run of the old recipe.
            assert self.run["twin"] == old["twin"] or self.run["id"] != old["id"]
            return
        if not (fields == (STEPS,) and old_twin):
            assert differing(self.run, self.twin).keys() - {STEPS} <= set(fields)
        assert differing(endless(self.run), endless(old)).keys() <= set(fields)
        if was_kept and self.run["id"] != old["id"]:
            assert f"a copy of “{was_kept}”" in self.seen["title"]

    def after_interruption(self, same_run=True):
        """Everything is as it was."""
        old, old_twin, before = self.run, self.twin, self.seen
        self.check()
        assert recipe_of(self.run) == recipe_of(old)
        assert recipe_of(self.twin) == recipe_of(old_twin)
        assert self.run["pace"] == old["pace"]
        assert old["state"] != "paused" or self.run["state"] != "running"
        if same_run:
            assert (self.run["id"], self.seen["isPast"]) == (old["id"], before["isPast"])
            assert self.run["step"] >= old["step"] or self.run["divergence"]
            assert old["state"] != "running" or self.run["state"] != "paused"


def recipe_of(run):
    return run and {"experiment": run["experiment"], "edits": run["edits"]}
