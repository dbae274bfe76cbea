/** A review and a summary, as elements. `companion.py` gives their words. */

import { byId, withText } from "../elements.js";

const GAMES_AT_FIRST = 10;
const RECORD_HEADINGS = ["Game", "Against", "Won", "Lost", "Drawn"];

/**
 * @typedef {object} Review
 * @property {string} title
 * @property {string[]} notes
 * @property {number[]} chances
 * @property {string} split
 * @property {{seat: number, words: string, mistakes: string[]}[]} parts
 * @property {string[]} story
 *
 * @typedef {object} Person
 * @property {string} name
 * @property {string} given As the games have it, so perhaps none.
 * @property {(string | number)[][]} record
 * @property {string} habit
 * @property {string[]} trend
 * @property {[number: number, seat: number, words: string][]} games
 */

/**
 * @param {Review} review
 * @param {string[]} names
 * @param {(seat: number, name: string) => void} rename
 */
export function gameView({ title, notes, chances, split, parts, story }, names, rename) {
  return [
    withText("h3", title),
    ...paragraphs(notes),
    ...(chances.length > 1 ? [chart(chances)] : []),
    ...(split ? [withText("h4", split), copyOf("split")] : []),
    ...parts.flatMap(({ seat, words, mistakes }) => [
      ...(words ? [withText("h4", words), list("ol", mistakes)] : []),
      nameField(`Player ${seat + 1}'s name`, names[seat], (name) => rename(seat, name)),
    ]),
    holding("details", [withText("summary", "The whole game"), list("ul", story)]),
  ];
}

/**
 * @param {Person} person
 * @param {(name: string) => void} rename
 * @param {(number: number) => void} open
 */
export function personView({ name, given, record, habit, trend, games }, rename, open) {
  const rows = record.map((row) => row.map((cell) => withText("td", String(cell))));
  const headings = RECORD_HEADINGS.map((heading) => withText("th", heading));
  /** @param {Person["games"]} some */
  const buttons = (some) =>
    [...some]
      .reverse()
      .map(([number, , words]) => button(`${number}. ${words}`, () => open(number)));
  const shown = holding("nav", buttons(games.slice(-GAMES_AT_FIRST)));
  if (games.length > GAMES_AT_FIRST) {
    shown.append(
      button(`All ${games.length} games`, () => shown.replaceChildren(...buttons(games))),
    );
  }
  const table = [headings, ...rows].map((cells) => holding("tr", cells));
  return holding("section", [
    withText("h3", name),
    ...(rows.length ? [holding("table", table)] : []),
    ...paragraphs([habit && `Costliest habit. ${habit}`, ...trend]),
    shown,
    nameField("Name, for all of these games", given, rename),
  ]);
}

/** @param {string[]} lines */
export function paragraphs(lines) {
  return lines.filter(Boolean).map((line) => withText("p", line));
}

/** @param {number[]} chances */
function chart(chances) {
  const figure = copyOf("chart");
  const points = chances.map((chance, at) => `${at / (chances.length - 1)},${1 - chance}`);
  figure.querySelector("polyline")?.setAttribute("points", points.join(" "));
  return figure;
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(name: string) => void} rename
 */
function nameField(label, value, rename) {
  const input = Object.assign(document.createElement("input"), { value, maxLength: 60 });
  const form = holding("form", [holding("label", [label, input]), withText("button", "Rename")]);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    rename(input.value);
  });
  return form;
}

/**
 * @param {string} words
 * @param {() => void} onclick
 */
function button(words, onclick) {
  return Object.assign(withText("button", words), { onclick });
}

/**
 * @param {string} tag
 * @param {string[]} lines
 */
function list(tag, lines) {
  const items = lines.map((line) => withText("li", line));
  return holding(tag, items);
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
function holding(tag, children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** @param {string} id */
function copyOf(id) {
  return /** @type {DocumentFragment} */ (byId(id, HTMLTemplateElement).content.cloneNode(true));
}
