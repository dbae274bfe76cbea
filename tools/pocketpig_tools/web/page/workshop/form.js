/** The form for a game's rules. Its fields come from `form.py`, and the address follows it. */

import { byId, holding, withText } from "../elements.js";
import { facts } from "./parts.js";

/** @typedef {import("./parts.js").Typed} Typed */

const controls = new Map(facts.fields.map((field) => [field.key, controlFor(field)]));

export function drawFields() {
  const all = byId("fields", HTMLElement);
  const groups = new Map([["", all]]);
  for (const { key, label, hint, group } of facts.fields) {
    if (!groups.has(group)) {
      groups.set(group, all.appendChild(holding("details", [withText("summary", group)])));
    }
    const control = controls.get(key) ?? "";
    const notes = ["hint", "fault"].map((kind) =>
      Object.assign(holding("p", [kind === "hint" ? hint : ""], kind), { id: `${key}-${kind}` }),
    );
    notes[1].role = "alert";
    groups.get(group)?.append(holding("div", [holding("label", [label, control]), ...notes]));
  }
}

/** @returns {Typed} */
export function typed() {
  const pairs = [...controls].map(([key, control]) => [key, control.value]);
  return Object.fromEntries(pairs.filter(([, text]) => text.trim()));
}

/** A group is unfolded if it has anything in it. @param {Typed} texts */
export function fill(texts) {
  for (const group of byId("fields", HTMLElement).querySelectorAll("details")) group.open = false;
  for (const [key, control] of controls) {
    control.value = texts[key] ?? "";
    if (control.value) unfold(control);
  }
}

/** Returns whether the form has that key. With none, it only clears the last fault. */
export function showFault(key = "", words = "") {
  for (const [its, control] of controls) {
    byId(`${its}-fault`, HTMLElement).textContent = its === key ? words : "";
    control.ariaInvalid = String(its === key);
    if (its === key) unfold(control);
  }
  return controls.has(key);
}

/** The rules go after the #, which is sent to no host. */
export function link() {
  return new URL(`#${new URLSearchParams(typed())}`, location.href).href;
}

/** Only the form's own keys are read, and only as text. */
export function typedInTheLink() {
  const pairs = [...new URLSearchParams(location.hash.slice(1))];
  const ours = pairs.filter(([key]) => controls.has(key));
  return ours.length ? Object.fromEntries(ours) : undefined;
}

/** @param {Element} control */
function unfold(control) {
  control.closest("details")?.setAttribute("open", "");
}

/** @param {import("./parts.js").Field} field */
function controlFor({ key, choices, has_rows }) {
  const control = document.createElement(
    choices.length ? "select" : has_rows ? "textarea" : "input",
  );
  control.append(...choices.map(([value, words]) => new Option(words, value)));
  control.setAttribute("aria-describedby", `${key}-fault ${key}-hint`);
  control.setAttribute("autocomplete", "off");
  return Object.assign(control, { name: key, spellcheck: false });
}
