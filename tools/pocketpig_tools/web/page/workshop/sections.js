/** Each section does something with the game in the form, and says how it went at its own foot. */

import { byId, holding, paragraphs } from "../elements.js";
import { showFault, typed } from "./form.js";
import { Refusal, Stopped } from "./python.js";

/** @typedef {(game: import("./parts.js").Typed) => Promise<(Node | string)[] | undefined>} Action */

/** @type {Map<string, object>} Stands for what each section was last asked. */
const latest = new Map();

/** Takes back what a section has said, or was about to. @param {string} id */
export function forget(id) {
  const section = byId(id, HTMLElement);
  section.querySelector(".said")?.replaceChildren();
  section.ariaBusy = "false";
  latest.set(id, {});
}

/**
 * What it says is dropped if the rules, or the section's own fields, have changed meanwhile.
 * @param {string} id The section's.
 * @param {Action} action
 */
export async function run(id, action) {
  forget(id);
  const [section, game, asked] = [byId(id, HTMLElement), typed(), latest.get(id)];
  const isWanted = () => latest.get(id) === asked && isCurrent(game);
  section.ariaBusy = "true";
  const parts = await action(game).catch((error) => (isWanted() ? inWords(error, id) : []));
  if (isWanted()) section.querySelector(".said")?.replaceChildren(...(parts ?? []));
  if (latest.get(id) === asked) section.ariaBusy = "false";
}

/**
 * Runs an action when a button is pressed, or a form is sent.
 * @param {string} id
 * @param {Action} action
 */
export function on(id, action) {
  const element = byId(id, HTMLElement);
  element.addEventListener(element instanceof HTMLFormElement ? "submit" : "click", (event) => {
    event.preventDefault();
    run(element.closest("form, section")?.id ?? "", action);
  });
}

/** @param {import("./parts.js").Typed} game */
export function isCurrent(game) {
  const now = typed();
  return Object.keys({ ...game, ...now }).every((key) => game[key] === now[key]);
}

/**
 * @param {Error} error
 * @param {string} id
 */
function inWords(error, id) {
  if (error instanceof Stopped) return paragraphs(["Stopped."]);
  if (!(error instanceof Refusal)) {
    return [holding("p", [`That did not work: ${error.message}.`], "fault")];
  }
  const isBesideItsField = showFault(error.key, error.message);
  return isBesideItsField && id === "invent" ? [] : paragraphs([error.message], "fault");
}
