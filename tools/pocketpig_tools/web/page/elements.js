/** The page's elements, with their types, and the text that goes in them. */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${id}`);
}

/**
 * Text goes in as text, so that no name in it can become markup.
 * @param {string} tag
 * @param {string} text
 */
export function withText(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

/** @param {string} typed */
export function tidyName(typed) {
  const name = typed.normalize().replace(/[\p{Cc}\p{Cs}\s]+/gu, " ");
  return [...name.trim()].slice(0, 60).join("");
}

/**
 * @param {number} number
 * @param {string} thing
 */
export function counted(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

/**
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
export function holding(tag, children, className = "") {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** One for each line that is not blank. @param {string[]} lines */
export function paragraphs(lines, className = "") {
  return lines.filter(Boolean).map((line) => holding("p", [line], className));
}

/**
 * @param {string | Node[]} label
 * @param {() => unknown} onclick
 */
export function button(label, onclick, className = "") {
  const element = Object.assign(document.createElement("button"), { className, onclick });
  element.type = "button";
  element.append(...(typeof label === "string" ? [label] : label));
  return element;
}
