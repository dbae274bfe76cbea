/** What every part of the workshop's page uses. */

import { byId, holding, paragraphs, withText } from "../elements.js";

/**
 * @typedef {Record<string, string>} Typed What is in each field of the form, by its key.
 * @typedef {{key: string, label: string, hint: string, group: string, choices: string[][], has_rows: boolean}} Field
 * @type {{fields: Field[], starts: Typed[], sizes: Record<string, number>, build: string, answers: [string, unknown][], trouble: string}}
 */
export const facts = JSON.parse(byId("facts", HTMLElement).textContent ?? "");

const LARGEST_FILE = 2_000_000;

/**
 * With no label, the bar goes.
 * @param {string} label
 * @param {number} [done]
 */
export function showWork(label, done) {
  const bar = byId("bar", HTMLProgressElement);
  byId("work", HTMLElement).hidden = !label;
  byId("doing", HTMLElement).textContent = label;
  if (done === undefined) bar.removeAttribute("value");
  else bar.value = done;
}

/**
 * @param {string} summary
 * @param {string[]} lines
 */
export function folded(summary, lines) {
  return holding("details", [withText("summary", summary), ...paragraphs(lines)]);
}

/** @param {string} svg */
export function imageAddress(svg) {
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}

/** @param {File} file */
export async function base64Of(file) {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name} is too large to be right`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} base64 */
export function bytesOf(base64) {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/**
 * The field is emptied, so that the same file can be chosen again.
 * @param {string} id
 * @param {(files: File[]) => unknown} take
 */
export function onFiles(id, take) {
  const field = byId(id, HTMLInputElement);
  document.querySelector(`[data-opens="${id}"]`)?.addEventListener("click", () => field.click());
  field.addEventListener("change", () => {
    const files = [...(field.files ?? [])];
    field.value = "";
    if (files.length) take(files);
  });
}
