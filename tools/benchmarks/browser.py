"""The site's size and speed, in Chromium with the CPU slowed four times. Run it on an idle PC."""

import statistics

from playwright.sync_api import Browser, BrowserContext, Page

from benchmarks import chromium
from benchmarks.figures import Figures
from pocketpig_tools.web import site
from pocketpig_tools.web.workshop import site_files

SLOWDOWN = 4
VISITS = 7
TOUCHES = 40
IDLE_MS = 3000
CHANGED_GAMES = (("0 2 3 4 5 7", "100"), ("0 0 3 4 8 10", "60"))

# Notes when the menu's buttons are labelled, and how long each touch takes to be drawn.
STOPWATCH = """
window.cues = [];
let touchedAt;
addEventListener("pointerdown", (event) => (touchedAt = event.timeStamp), true);
const { clearRect } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.clearRect = function (...area) {
  const since = touchedAt;
  touchedAt = undefined;
  // A message is handled once the frame has been painted.
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => since && cues.push(performance.now() - since);
  port2.postMessage(0);
  clearRect.apply(this, area);
};
window.menuAt = new Promise((resolve) => {
  const look = () => document.body.dataset.scene === "menu" && resolve(performance.now());
  new MutationObserver(look).observe(document, { subtree: true, attributeFilter: ["data-scene"] });
});
"""


def visit(context: BrowserContext, url: str) -> tuple[Page, float]:
    """A slowed tab, and its seconds from the start of loading to the menu."""
    page = context.new_page()
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    page.add_init_script(STOPWATCH)
    page.goto(url)
    return page, page.evaluate("menuAt") / 1000


def first_visits(browser: Browser, url: str) -> list[float]:
    seconds = []
    for _ in range(VISITS):
        with browser.new_context(**chromium.PHONE) as context:
            seconds.append(visit(context, url)[1])
    return seconds


def work_ms(browser: Browser, url: str) -> float:
    """The page's own CPU time up to the menu, not slowed. Other programs barely sway it."""
    with browser.new_context(**chromium.PHONE) as context:
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.add_init_script(STOPWATCH)
        page.goto(url)
        page.evaluate("menuAt")
        metrics = devtools.send("Performance.getMetrics")["metrics"]
    return float(next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration"))


def cues(context: BrowserContext, page: Page) -> list[float]:
    """Roll, in the menu: each touch lights the cue, and its end moves on an entry."""
    devtools, box = context.new_cdp_session(page), page.locator(".short").first.bounding_box()
    assert box
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    for touch in range(TOUCHES):
        page.wait_for_timeout(250 + 7 * touch)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
        page.wait_for_timeout(120)
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    times: list[float] = page.evaluate("cues")
    assert len(times) == TOUCHES
    return times


def seconds_until(page: Page, condition: str) -> float:
    """Since the page began to load."""
    while not page.evaluate(f"Boolean({condition})"):
        page.wait_for_timeout(10)
    return float(page.evaluate("performance.now()")) / 1000


def time_the_workshop(browser: Browser, url: str, figures: Figures) -> None:
    """Not slowed. Pig's answer comes with the site, and any other waits for Python."""
    page = browser.new_page()
    for visit_name, most in (("first", 8), ("later", 4)):
        page.goto("about:blank")
        page.goto(url)
        form = seconds_until(page, "fields.children.length")
        figures.add(f"the workshop's form, on a {visit_name} visit", form, "s", 1)
        figures.add("  Pig's whole answer", seconds_until(page, "thumb.innerText"), "s", most)
        seconds_until(page, "!work.hidden")
        figures.add("  Python, ready for more", seconds_until(page, "work.hidden"), "s")
    for faces, goal in CHANGED_GAMES:
        page.fill("[name=faces]", faces)
        page.fill("[name=goal]", goal)
        start = seconds_until(page, "true")
        page.keyboard.press("Enter")
        chance = seconds_until(page, "!solved.hidden") - start
        figures.add(f"faces {faces} to {goal}: the first player's chance", chance, "s")
        figures.add("  its whole answer", seconds_until(page, "thumb.innerText") - start, "s", 2)
    page.select_option("#start", "Pig")
    rows = (f"Pupil {n},{8 + n},{4 + n % 7},{60 + n}" for n in range(30))
    page.fill("#rows", "\n".join(["name,hold at,add 1 for every,go for it at", *rows]))
    start = seconds_until(page, "thumb.innerText")
    page.get_by_role("button", name="Rank them").click()
    ranked = seconds_until(page, "document.querySelector('.board')") - start
    figures.add("ranking 30 rows", ranked, "s", 30)
    page.close()


def main() -> None:
    figures, files = Figures(), site.build({})
    values = sum(len(files[name]) for name in files if name.startswith("values-")) / 1000
    site_kb = sum(map(len, files.values())) / 1000 - values
    figures.add("the site, uncompressed, without its games' chances", site_kb, "KB", 1300)
    figures.add("those, which only a review or a hint loads", values, "KB")
    with chromium.serving(site_files.added_to(files)) as server, chromium.launched() as browser:
        seconds = first_visits(browser, server.url)
        what = f"loading to a menu that answers, median of {VISITS} first visits"
        figures.add(what, statistics.median(seconds), "s", 1)
        figures.add("  the slowest", max(seconds), "s")
        work = statistics.median(work_ms(browser, server.url) for _ in range(VISITS))
        figures.add("  the page's own CPU time in that, not slowed", work, "ms")
        context = browser.new_context(**chromium.PHONE)
        page, _ = visit(context, server.url)
        page.wait_for_timeout(IDLE_MS)
        times = cues(context, page)
        figures.add(f"a touch to its cue, median of {TOUCHES}", statistics.median(times), "ms")
        figures.add("  the slowest", max(times), "ms", 50)
        context.close()
        time_the_workshop(browser, server.url + site_files.PAGE, figures)
    figures.finish()


if __name__ == "__main__":
    main()
