/** Puts the words on the page. Those about a game all come from the Python side. */

import { byId, withText } from "./elements.js";
import { looks } from "./leds.js";

const MOST_LINES = 200;
const STORY_PADDING = 10;

const READING_MS = 600; // A tap this soon after a card opens is the second of a double tap.

const lessonCard = byId("lesson", HTMLDialogElement);
let lessonShownAt = Number.NEGATIVE_INFINITY;
lessonCard.addEventListener("submit", (event) => {
  if (performance.now() - lessonShownAt < READING_MS) event.preventDefault();
});

/** @type {number | null} */
let seatToPlay = null;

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

/**
 * @param {string} words
 * @param {number | null} seat
 */
export function tell(words, seat = null) {
  story.append(seated(withText("p", words), seat));
  if (story.childElementCount > MOST_LINES) story.firstElementChild?.remove();
  showTheLatest();
}

/** @param {string[]} lines */
export function showStanding(lines) {
  const items = lines.map((line, seat) => seated(withText("li", line), seat));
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
  story.style.minHeight = `${(story.lastElementChild?.clientHeight ?? 0) + STORY_PADDING}px`;
  story.scrollTop = story.scrollHeight;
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
