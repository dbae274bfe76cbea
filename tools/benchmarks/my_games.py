"""My games with 2,000 games in it, in Chromium. Run it on an idle PC.

Chromium cannot slow a worker. So what waits for the worker is timed at full speed and multiplied by
four, and the rest is timed with the CPU slowed four times.
"""

import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page

from benchmarks import chromium
from benchmarks.browser import IDLE_MS, SLOWDOWN, STOPWATCH
from benchmarks.figures import Figures
from pocketpig.records.lines import to_line
from pocketpig.rules import HUMAN, OPTIMAL, against
from pocketpig.rules.match import Match
from pocketpig_tools.games.pig.rules_file import load_rules
from pocketpig_tools.records.naming import with_people
from pocketpig_tools.simulator.bench import ArchiveFile, UsbPort
from pocketpig_tools.simulator.staging import Stage, casual_moves
from pocketpig_tools.simulator.stand_ins.usb import Serial
from pocketpig_tools.web import site

GAMES = 2000
STEPS = 40
PASSES_AT_A_TIME = 400
FAMILY = (["Anm", "Ben"], ["Anm"], ["Anm"], ["Ben"])

STORE = """async (games) => {
  const opening = indexedDB.open("pocketpig /");
  await new Promise((done) => (opening.onsuccess = done));
  const writing = opening.result.transaction("games", "readwrite");
  for (const game of games) writing.objectStore("games").add(game);
  await new Promise((done) => (writing.oncomplete = done));
}"""
TOOLS = """
window.click = (selector) => document.querySelector(selector).click();
window.has = (selector) => document.querySelector(selector);
window.isIdle = () => view.ariaBusy === "false" && !has("#progress").textContent;
// A message is handled once the frame has been painted.
window.painted = () => new Promise((done) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = done;
  port2.postMessage(0);
}));
window.timed = async (action, isDone = () => true) => {
  const start = performance.now();
  action();
  while (!isDone()) await new Promise(requestAnimationFrame);
  await painted();
  return (performance.now() - start) / 1000;
};
const port = {
  readable: new ReadableStream({ async pull(stream) {
    let text;
    while (!(text = await fromGadget())) await new Promise((done) => setTimeout(done, 5));
    stream.enqueue(new TextEncoder().encode(text));
  } }, { highWaterMark: 0 }),
  writable: new WritableStream({ write: (bytes) => toGadget(new TextDecoder().decode(bytes)) }),
  async open() {}, async setSignals() {}, async close() {},
};
Object.defineProperty(navigator, "serial", { value: { requestPort: async () => port } });
"""


def opened(browser: Browser, url: str) -> Page:
    page = browser.new_context(**chromium.PHONE).new_page()
    page.add_init_script(STOPWATCH + TOOLS)
    page.goto(url)
    page.evaluate("menuAt")
    return page


def seconds(page: Page, action: str, is_done: str = "true") -> float:
    return float(page.evaluate(f"timed(() => {{ {action} }}, () => {is_done})"))


@contextmanager
def slowed(page: Page) -> Iterator[None]:
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    yield
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def time_the_views(page: Page, figures: Figures) -> None:
    def add(what: str, action: str, is_done: str, most: float | None = None) -> None:
        figures.add(what, SLOWDOWN * seconds(page, action, is_done), "s", most)

    page.evaluate(STORE, [game_text(number) for number in range(GAMES)])
    for visit in ("the first time", "on the next visit"):
        page.reload()
        page.wait_for_timeout(IDLE_MS)
        with slowed(page):
            listing = seconds(page, "click('#mine')", "has('.games button')")
        figures.add(f"listing {GAMES:,} games, {visit}", listing, "s", 1)
        add("  then the newest figures", "", "has('.people')")
        add("  then all of them", "", "isIdle()")
    add("one game's review", "click('.games button')", "has('.position')", 1)
    with slowed(page):
        steps = [seconds(page, "click('[aria-label=\"Step on\"]')") for _ in range(STEPS)]
    figures.add(f"a step through it, the slowest of {STEPS}", 1000 * max(steps), "ms", 50)
    page.evaluate("click('#view .back')")
    add("one person's review", "click('.people button')", "has('#view form')")
    rename = "has('#view input').value = 'Ann'; has('#view form').requestSubmit()"
    add("renaming them in 1,500 games", rename, "has('.people [name=Ann]')", 1)
    add("  then storing that", "", "isIdle()")


def time_collecting(page: Page, figures: Figures) -> None:
    """From the firmware's own link, which answers at the PC's speed."""
    usb = UsbPort(connected=False)
    serial = Serial(usb)
    serial.timeout = 0
    stage = Stage(None, ArchiveFile(4096 * 255), serial)
    dice, pig = random.Random(1), load_rules("pig")
    for _ in range(GAMES):
        stage.whole_game(pig, dice)
    usb.connected = True

    def from_gadget() -> str:
        sent = b""
        for _ in range(PASSES_AT_A_TIME):
            stage.link.update()
            sent += usb.take()
        return sent.decode()

    page.expose_function("fromGadget", from_gadget)
    page.expose_function("toGadget", lambda text: usb.to_gadget.extend(text.encode()))
    seconds(page, "click('#mine')", "isIdle()")
    start = time.perf_counter()
    seconds(page, "click('#connect')", f"notice.innerText.includes('stored: {GAMES}.')")
    figures.add(f"collecting {GAMES:,} games, not slowed", time.perf_counter() - start, "s", 60)


def game_text(number: int) -> str:
    people = FAMILY[number % len(FAMILY)]
    match = Match(load_rules("pig"), against(HUMAN if len(people) > 1 else OPTIMAL), 0)
    moves = casual_moves(match, random.Random(number))
    events = [with_people(match.start_event(), people)]
    events += [event for move in moves for event in match.apply(move)]
    game = {"board": "00", "game": f"abc-{number}", "date": "2030-01-01T12:00:00+00:00"}
    return b"".join(to_line(each | game | {"seq": seq}) for seq, each in enumerate(events)).decode()


def main() -> None:
    figures = Figures()
    with chromium.serving(site.build({})) as server, chromium.launched() as browser:
        for measure in (time_the_views, time_collecting):
            page = opened(browser, server.url)
            measure(page, figures)
            page.context.close()
    figures.finish()


if __name__ == "__main__":
    main()
