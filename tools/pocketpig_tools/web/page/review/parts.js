/** The pieces that several of the review's views share. */

import { holding, withText } from "../elements.js";

/** A view's title, which takes the focus when the view opens. @param {string} words */
export function heading(words) {
  return Object.assign(withText("h3", words), { tabIndex: -1 });
}

/** Nothing, if it has no rows. @param {import("./types.js").Table | undefined} data */
export function tableOf(data) {
  if (!data?.rows.length) return [];
  /** @type {(tag: string, cells: (string | number)[]) => HTMLElement} */
  const row = (tag, cells) =>
    holding(
      "tr",
      cells.map((cell, at) => holding(tag, [String(cell)], at < data.words ? "" : "figure")),
    );
  return [holding("table", [row("th", data.headings), ...data.rows.map((it) => row("td", it))])];
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} items
 */
export function listOf(tag, items, className = "") {
  return holding(
    tag,
    items.map((item) => holding("li", [item])),
    className,
  );
}

/**
 * Its content is made when it is first opened.
 * @param {string} title
 * @param {() => Node[] | Promise<Node[]>} content
 */
export function folded(title, content) {
  const details = holding("details", [withText("summary", title)]);
  const fill = async () => details.append(...(await content()));
  details.addEventListener("toggle", fill, { once: true });
  return details;
}

/** @param {import("./types.js").Move[]} moves */
export function movesTable(moves) {
  const rows = moves.map(({ words, tags, chance }) => [words, tags, chance]);
  return tableOf({ headings: ["Move", "", "Your chance"], words: 2, rows });
}

/** A grade has a shape as well as a colour. @param {string} grade */
export function gradeMark(grade) {
  return holding("span", [], `mark ${grade}`);
}
