"""A person at the page, in Chromium. It answers to the same calls as a simulated `Player`."""

from pathlib import Path

BUTTONS = ("roll", "hold", "nudge")
CLOSING_A_CARD = ("Close", "Play")
CLOCK = Path(__file__).with_suffix(".js")
FRAME_MS = 1000 / 60
FILL = """() => {
    const store = IDBObjectStore.prototype, { put, add } = store;
    store.put = store.add = () => { throw new DOMException("", "QuotaExceededError"); };
    window.makeRoom = () => void Object.assign(store, { put, add });
}"""


class Phone:
    def __init__(self, context, url):
        self.page = context.new_page()
        self.scene = self.caption = ""
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))
        self.page.goto(url)
        self.start()

    def start(self):
        self.until("advance(20)[0]")
        self._places = [self._middle_of(button) for button in self.page.locator(".short").all()]
        self.run(1)

    def until(self, expression):
        """On the real clock. Playwright's own waiting needs `eval`, which the page forbids."""
        for _ in range(1500):
            if self.page.evaluate(f"Boolean({expression})"):
                return
            self.page.wait_for_timeout(20)
        raise TimeoutError(expression)

    def reload(self):
        self.settle()
        self.page.reload()
        self.start()

    def settle(self):
        """Wait for storage, which runs on the real clock. Transactions finish in order."""
        self.page.evaluate("""async () => {
            for (const { name } of await indexedDB.databases()) {
                const opening = indexedDB.open(name);
                await new Promise((done) => (opening.onsuccess = done));
                for (let turn = 0; turn < 4; turn++) {
                    const store = opening.result.transaction("gadget").objectStore("gadget");
                    await new Promise((done) => (store.count().onsuccess = done));
                }
                opening.result.close();
            }
        }""")

    @property
    def story(self):
        return self.page.locator("#story p").all_text_contents()

    @property
    def standing(self):
        return self.page.locator("#standing li").all_text_contents()

    def run(self, seconds):
        self.scene, self.caption = self.page.evaluate("advance", 1000 * seconds)

    def wait_for(self, *scenes):
        for _ in range(240):
            if self.scene in scenes:
                return
            self.run(0.5)
        raise TimeoutError(f"still in scene {self.scene!r}, after {self.story[-2:]}")

    def press(self, *buttons):
        for button in buttons:
            self.page.touchscreen.tap(*self._places[BUTTONS.index(button)])
            self.run(0.2)

    def step_to(self, label):
        self.wait_for("menu", "list")
        for _ in range(30):
            if self.caption == label or self.caption.startswith(f"{label}: "):
                return
            self.press("roll")
        raise LookupError(f"nothing here is called {label}")

    def open(self, *labels):
        for label in labels:
            self.step_to(label)
            self.press("hold")

    def read_the_lesson(self):
        self.run(1)
        lines = self.page.locator("#lesson[open] li").all_text_contents()
        self.tap("Play")
        self.run(2)
        return lines

    def begin(self, game="PIG", opponent="BEST"):
        self.open(game, opponent)
        return self.read_the_lesson()

    def win(self):
        """With sixes, or in Piglet with points."""
        self.page.evaluate("loadDice", [5] * 100)
        while self.scene != "over":
            self.press("roll")
            self.run(2.5)

    def feel(self, motion, seconds):
        """As a phone reports it, 60 times a second."""
        readings = [motion(frame * FRAME_MS / 1000) for frame in range(round(60 * seconds))]
        self.page.evaluate("([readings, ms]) => feel(readings, ms)", [readings, FRAME_MS])
        self.run(0)

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).tap()
        if name in CLOSING_A_CARD:
            # The gadget stays paused until the card's `close` event, which comes with a frame.
            self.page.evaluate("new Promise(requestAnimationFrame)")

    def open_games(self):
        if self.scene == "over":
            self.tap("Review")
            self.tap("◀ Back")
        else:
            self.tap("My games")
        return self.view()

    def view(self):
        """Once it has been worked out."""
        self.until("view.ariaBusy === 'false' && !document.getElementById('progress').innerText")
        return self.page.locator("#view").inner_text()

    def go_to(self, label):
        """By a button of the review's that has these words."""
        depth = self.page.evaluate("Number(view.dataset.depth ?? 0)")
        self.page.locator("#view").get_by_role("button", name=label).first.tap()
        self.until(f"view.dataset.depth > {depth}")
        return self.view()

    def open_logs(self, *paths):
        """Returns what it says of them."""
        self.page.locator("#file").set_input_files(paths)
        self.view()
        return self.page.locator("#notice").inner_text()

    def save_games(self, path):
        self.open_games()
        self.run(1)
        with self.page.expect_download() as download:
            self.page.locator("#save").tap()
        download.value.save_as(path)
        self.tap("Close")
        return path

    @staticmethod
    def _middle_of(button):
        box = button.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
