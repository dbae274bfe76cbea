/** Puts the words on the page. Those about a game all come from the Python side. */

import { button, byId, holding, withText } from "./elements.js";
import { looks } from "./leds.js";

const MOST_LINES = 200;
const STORY_PADDING = 10;
const MOST_FOR_THE_LATEST = "60%";

const DOUBLE_TAP_MS = 250; // The second tap must not choose from the next list.
const READING_MS = 600; // A tap this soon after a card opens is the second of a double tap.

const lessonCard = byId("lesson", HTMLDialogElement);
let lessonShownAt = Number.NEGATIVE_INFINITY;
lessonCard.addEventListener("submit", (event) => {
  if (performance.now() - lessonShownAt < READING_MS) event.preventDefault();
});

/** @type {number | null} */
let seatToPlay = null;
/** @type {Element | undefined} The page adds lines of its own, which are never replaced. */
let lastOfTheGame;

const story = byId("story", HTMLElement);
new ResizeObserver(() => requestAnimationFrame(showTheLatest)).observe(story);

/** @param {import("./firmware.js").Scene} scene */
export function showPrompt(scene) {
  document.body.dataset.scene = scene.name;
  setText("title", scene.title);
  setText("caption", scene.caption);
  setText("shake", scene.shake && `Shake to ${scene.shake}`);
  seatToPlay = scene.seat;
  markWhoseTurn();
}

/** @param {import("./firmware.js").Line} line */
export function tell({ words, seat = null, replaces, begins, isNotice }) {
  const pagesOwn = story.lastElementChild === lastOfTheGame ? null : story.lastElementChild;
  if (begins) story.replaceChildren(...(pagesOwn?.matches(".notice") ? [pagesOwn] : []));
  if (replaces && story.lastElementChild === lastOfTheGame) lastOfTheGame?.remove();
  const line = seated(withText("p", words), seat);
  line.classList.toggle("notice", Boolean(isNotice));
  if (replaces !== undefined) lastOfTheGame = line;
  story.append(line);
  if (story.childElementCount > MOST_LINES) story.firstElementChild?.remove();
  showTheLatest();
}

/**
 * The menu or a list, in the story's place. Any entry can be tapped.
 * @param {NonNullable<import("./firmware.js").News["list"]>} list
 * @param {(place: number) => void} choose
 */
export function showList({ entries, place }, choose) {
  const list = byId("list", HTMLElement);
  const isFirst = !("entries" in list.dataset);
  if (list.dataset.entries !== String(entries)) {
    list.dataset.entries = String(entries);
    const shownAt = performance.now();
    const buttons = entries.map(([label, meaning], at) =>
      button([withText("b", label), withText("span", meaning && ` ${meaning}`)], () => {
        if (performance.now() - shownAt > DOUBLE_TAP_MS) choose(at);
      }),
    );
    list.replaceChildren(...buttons);
  }
  for (const [at, entry] of [...list.children].entries()) entry.ariaCurrent = String(at === place);
  // Scrolling lays the page out there and then, which would delay the first menu.
  if (place || !isFirst) list.children[place]?.scrollIntoView({ block: "nearest" });
}

/** @param {[before: string, score: string, after: string][]} lines */
export function showStanding(lines) {
  const items = lines.map(([before, score, after], seat) =>
    seated(holding("li", [before, withText("b", score), after]), seat),
  );
  byId("standing", HTMLElement).replaceChildren(...items);
  markWhoseTurn();
}

function markWhoseTurn() {
  [...byId("standing", HTMLElement).children].forEach((item, seat) => {
    item.setAttribute("aria-current", String(seat === seatToPlay));
  });
}

/** It stays until it is replaced. @param {string} words */
export function showTrouble(words) {
  setText("trouble", words);
}

/**
 * @param {import("./firmware.js").Lesson} lesson
 * @param {boolean} withBasics
 */
export function showLesson({ game, lines }, withBasics) {
  setText("lesson-title", `How to play ${game}`.trim());
  lessonShownAt = withBasics ? Number.NEGATIVE_INFINITY : performance.now();
  byId("lesson-lines", HTMLElement).replaceChildren(...lines.map((line) => withText("li", line)));
  byId("basics", HTMLElement).hidden = !withBasics;
  lessonCard.showModal();
}

function showTheLatest() {
  // A long one leaves room for the standing, and is read from its start.
  const latest = (story.lastElementChild?.clientHeight ?? 0) + STORY_PADDING;
  story.style.minHeight = `min(${latest}px, ${MOST_FOR_THE_LATEST})`;
  story.scrollTop = story.scrollHeight - Math.max(latest, story.clientHeight);
  document.querySelector("#standing [aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

/**
 * A screen reader speaks whatever is written, even if it is the same.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const element = byId(id, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLElement} element
 * @param {number | null} seat
 */
function seated(element, seat) {
  if (seat !== null) {
    element.className = "seated";
    element.style.setProperty("--seat", `rgb(${looks.seats[seat]})`);
  }
  return element;
}
