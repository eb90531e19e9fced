"""A visitor who does things at random, and knows what they have made."""

import random

from playwright.sync_api import expect

from tests.browser.driver import Playground, link_to
from tests.browser.walk_checks import ACTIVATIONS, DECAY, DROPOUT, RATE, Witness, recipe_of
from tests.browser.walk_oracle import STEPS, settings_at

SMALL = {"model": {"hidden": [4]}, "training": {"steps": 400}}
BOXES = {DROPOUT: [0, 0.1, 0.5], DECAY: [0, 0.001, 0.02], RATE: [0.001, 0.01, 0.03]}
LOCKABLE = ["model.init", "data.noise", "training.batch_size"]

_CUTTABLE_SOCKETS = """
    window.sockets = [];
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            sockets.push(this);
            if (window.isOffline) this.close();
        }
    };
"""


class Walker(Witness):
    def __init__(self, app: Playground, seed: int) -> None:
        app.page.add_init_script(_CUTTABLE_SOCKETS)
        super().__init__(app.open(SMALL))
        self.random = random.Random(seed)
        self.done = []
        self.links = []  # Each an address, its recipe and its locks.
        self.share_locks = set()

    def walk(self, actions: int) -> None:
        weights = {
            self.type_value: 4,
            self.flip_switch: 3,
            self.drag: 3,
            self.restart: 4,
            self.two_at_once: 2,
            self.set_last_step: 1,
            self.set_weight: 1,
            self.rewind: 3,
            self.play_or_pause: 4,
            self.reset: 1,
            self.set_pace: 1,
            self.reload: 2,
            self.look_elsewhere: 1,
            self.share: 1,
            self.open_link: 2,
            self.keep: 1,
            self.open_kept: 1,
            self.pin: 2,
            self.open_example: 1,
            self.draw: 1,
            self.lose_connection: 1,
            self.lose_run: 1,
        }
        # Every action comes once before any comes by chance, so that a short walk has them all.
        plan = self.random.sample(list(weights), len(weights))
        plan += self.random.choices(list(weights), list(weights.values()), k=actions)
        for action in plan[:actions]:
            self.done.append(action.__name__)
            try:
                action()
                self.check()
                assert self.app.faults == []
            except Exception as error:
                error.add_note(f"Action {len(self.done)}, the last of: {self.done[-12:]}")
                raise

    # Changes

    def control(self, field):
        control = self.page.locator(f"[data-control='{field}']")
        control.evaluate("(each) => each.closest('details')?.setAttribute('open', '')")
        return control

    def type_into(self, field, value):
        box = self.control(field).get_by_role("spinbutton")
        box.fill(str(value))
        box.press("Enter")
        box.blur()

    def type_value(self):
        field = self.random.choice(list(BOXES))
        self.type_into(field, self.random.choice(BOXES[field]))
        self.after_change(field)

    def flip_switch(self):
        field = self.random.choice([DROPOUT, DECAY])
        self.control(field).get_by_role("switch").click()
        self.after_change(field)

    def drag(self):
        slider = self.control(DROPOUT).get_by_role("slider")
        slider.scroll_into_view_if_needed()
        box, mouse = slider.bounding_box(), self.page.mouse
        places = [box["x"] + self.random.uniform(0.02, 0.7) * box["width"] for _ in range(3)]
        mouse.move(places[0], box["y"] + box["height"] / 2)
        mouse.down()
        for place in places[1:]:
            mouse.move(place, box["y"] + box["height"] / 2, steps=3)
        mouse.up()
        self.after_change(DROPOUT)

    def restart(self):
        what = self.random.choice(["activation", "activation", "init", "weights", "source"])
        if what == "activation":
            self.app.button(self.random.choice(list(ACTIVATIONS.values()))).click()
            self.after_change("model.activation")
        elif what == "init" and "model.init" not in self.locks:
            self.app.choose("Init", self.random.choice(["he_normal", "xavier_normal"]))
            self.after_change("model.init")
        elif what == "weights":
            self.app.button("New weights").click()
            self.after_change("model.seed")
        else:
            self.page.locator(f"[data-thumbnail={self.random.choice(['moons', 'xor'])}]").click()
            self.after_change("weights", *(each for each in self.labels if "data." in each))

    def two_at_once(self):
        """The second is made before the first is answered."""
        self.page.evaluate(
            """(activation) => {
                const buttons = [...document.querySelectorAll("button")];
                buttons.find((each) => each.innerText.trim() === activation).click();
                const decay = document.querySelector("[data-control='training.weight_decay']");
                decay.querySelector("[role=switch]").click();
            }""",
            self.random.choice(list(ACTIVATIONS.values())),
        )
        self.after_change("model.activation", DECAY)

    def set_last_step(self):
        self.app.expect_error("status of 422")  # If the run is past it.
        self.type_into(STEPS, self.random.choice([300, 900, 2500]))
        self.after_change(STEPS)

    def set_weight(self):
        neuron = self.page.locator("[data-neuron='1.0']")
        if self.run["divergence"] or not neuron.is_visible():
            return
        neuron.click()
        box = self.page.get_by_role("spinbutton", name="bias")
        box.fill(str(value := self.random.randint(10, 29) / 10))
        box.press("Enter")
        self.after_change("weights")
        assert self.run["state"] == "paused"
        assert abs(self.get(f"runs/{self.run['id']}/neuron?layer=1&unit=0")["bias"] - value) < 1e-5
        if self.page.locator(".close-up").is_visible():
            self.page.locator(".close-up .portrait button").click()

    # Moving about

    def rewind(self):
        step = int(self.random.random() * min(self.run["step"], self.run["frame"]["step"]))
        self.page.get_by_role("slider", name="Timeline").fill(str(step))
        old = self.run
        self.check()
        assert recipe_of(self.run) == recipe_of(old)

    def play_or_pause(self):
        main = self.page.locator(".transport .main")
        if main.is_enabled():
            main.click()

    def reset(self):
        self.app.button("Reset").click()

    def set_pace(self):
        self.app.choose("Pace", self.random.choice(["50", "200", "1000"]))

    def reload(self):
        self.page.reload()
        self.app.until_shown()
        self.after_interruption()

    def look_elsewhere(self):
        self.page.get_by_role("link", name="My runs", exact=True).click()
        expect(self.page.get_by_role("region", name="Runs").get_by_role("link")).to_have_count(
            len(self.kept)
        )
        self.page.go_back()
        self.app.until_shown()
        self.after_interruption()

    def cut_sockets(self):
        self.page.evaluate("() => { isOffline = true; for (const each of sockets) each.close(); }")
        expect(self.app.notice("notice.disconnected")).to_be_visible()

    def lose_connection(self):
        self.cut_sockets()
        self.page.evaluate("() => { isOffline = false; }")
        self.after_interruption()

    def lose_run(self):
        """As when the server has cleared it up while the laptop slept."""
        if self.run["id"] in self.kept:
            return
        for status in (404, 409):
            self.app.expect_error(f"status of {status}")
        self.cut_sockets()
        self.page.request.delete(f"{self.app.url}api/runs/{self.run['id']}")
        self.page.evaluate("() => { isOffline = false; }")
        self.after_interruption(same_run=False)

    # Making things

    def share(self):
        self.app.button("Share").click()
        dialog = self.page.get_by_role("dialog")
        dialog.locator("summary").click()
        for field in LOCKABLE:
            expected = "locked" if field in self.share_locks else "free"
            expect(dialog.locator(f"select[name='{field}']")).to_have_value(expected)
        link, field = dialog.get_by_role("textbox"), self.random.choice(LOCKABLE)
        expect(link).not_to_be_empty()
        before = link.input_value()
        self.share_locks ^= {field}
        how = "locked" if field in self.share_locks else "free"
        dialog.locator(f"select[name='{field}']").select_option(how)
        expect(link).not_to_have_value(before)
        self.links.append((link.input_value(), recipe_of(self.run), set(self.share_locks)))
        self.page.keyboard.press("Escape")

    def open_link(self):
        if not self.links or self.random.random() < 0.4:
            return self.go(self.app.url + link_to(SMALL), {})
        address, recipe, locked = self.random.choice(self.links[-5:])
        self.go(address, {field: settings_at(recipe, 0)[field] for field in locked})
        self.share_locks = set(locked) or self.share_locks
        assert recipe_of(self.run) == recipe
        return None

    def go(self, address, locks):
        self.page.goto(address)
        self.page.wait_for_url(lambda url: "?" not in url)
        self.locks = locks
        self.check()

    def keep(self):
        if len(self.kept) == 3 and self.run["id"] not in self.kept:
            oldest = next(iter(self.kept))
            self.page.request.delete(f"{self.app.url}api/runs/{oldest}")
            del self.kept[oldest]
        self.page.get_by_role("button", name="Kept" if self.run["name"] else "Keep").click()
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("textbox").fill(name := f"run {len(self.done)}")
        self.page.keyboard.press("Enter")
        expect(dialog).to_contain_text("Kept.")
        self.page.keyboard.press("Escape")
        self.kept[self.run["id"]] = name, recipe_of(self.run)

    def open_kept(self):
        if self.kept:
            id = self.random.choice(list(self.kept))
            twin = self.get(f"runs/{id}")["twin"]
            self.go(f"{self.app.url}#/playground?run={id}", {})
            assert (self.run["id"], self.seen["twin"]) == (id, twin)

    def pin(self):
        if len(self.pins) == 2:
            letter = self.random.choice(list(self.pins))
            self.app.button(f"Remove pin {letter}").click()
            del self.pins[letter]
        self.app.button("Pin").click()
        self.pins[min({"A", "B"} - self.pins.keys())] = recipe_of(self.run)

    def open_example(self):
        name = self.random.choice(["opening", "symmetric", "underfitting", "exploding"])
        menu = self.page.get_by_role("combobox", name="Examples")
        if menu.locator(f"option[value={name}]").get_attribute("disabled") is None:
            menu.select_option(name)

    def draw(self):
        """The drawing is as it was left, whatever has happened since, and Start over is undone."""
        before = self.drawing
        self.app.button("Draw").click()
        self.check()
        assert self.drawing == (before or self.drawing)
        surface = self.page.locator(".surface")
        size = surface.bounding_box()
        where = [self.random.uniform(0.1, 0.9) * size[side] for side in ("width", "height")]
        surface.click(position=dict(zip("xy", where, strict=True)))
        self.check()
        drawn = self.settings["data.points"]
        self.app.button("Start over").click()
        self.check()
        if self.settings["data.points"] != drawn:
            self.app.button("Undo").click()
            self.check()
        assert self.settings["data.points"] == drawn
