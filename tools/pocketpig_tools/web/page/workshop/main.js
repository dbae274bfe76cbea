/** Inventing a game and solving it. The other sections are in `playing.js` and `trying.js`. */

import { byId, holding, paragraphs, withText } from "../elements.js";
import { download } from "../phone.js";
import { drawFields, fill, link, showFault, typed, typedInTheLink } from "./form.js";
import { base64Of, facts, folded, imageAddress, onFiles } from "./parts.js";
import { offerPlaying } from "./playing.js";
import { ask, askOrRecall, giveUp, Refusal, stop } from "./python.js";
import { forget, isCurrent, on, run } from "./sections.js";
import { labelTheNumbers, offerTrying } from "./trying.js";

const TYPING_MS = 600;

const start = byId("start", HTMLSelectElement);
const adviceForm = byId("advise", HTMLFormElement);
let typingTimer = 0;

drawFields();
start.append(
  new Option("Choose a game…"),
  ...facts.starts.map(({ name }) => new Option(name.replace(/^My /, ""))),
);
start.addEventListener(
  "change",
  () => start.selectedIndex && changeTo(facts.starts[start.selectedIndex - 1]),
);
addEventListener("hashchange", () => begin(typedInTheLink() ?? facts.starts[0]));
byId("stop", HTMLElement).addEventListener("click", stop);
byId("fields", HTMLElement).addEventListener("input", () => {
  forgetAnswers();
  typingTimer = setTimeout(checkTheRules, TYPING_MS);
});
byId("invent", HTMLElement).addEventListener("submit", (event) => {
  event.preventDefault();
  solve().then(() => document.querySelector('[aria-invalid="true"]') || lookAtTheAnswer());
});

onFiles("rules-file", ([file]) =>
  run("invent", async () => changeTo(await ask("opened", file.name, await base64Of(file)))),
);
on("save", async (game) => {
  const { name, text } = await ask("saved", game);
  download(name, [text], "application/toml");
  return paragraphs([`Saved as ${name}.`]);
});
on("share", async () => {
  const field = Object.assign(document.createElement("input"), { value: link(), readOnly: true });
  const copying = navigator.clipboard?.writeText(link()).then(() => true);
  const isCopied = await copying?.catch(() => false);
  return [holding("label", [isCopied ? "Copied. It opens this game:" : "Copy this:", field])];
});
on("print", async (game) => {
  const card = byId("card", HTMLImageElement);
  card.src = imageAddress(await ask("card", game));
  await card.decode();
  document.body.classList.add("prints-the-card");
  addEventListener("afterprint", () => document.body.classList.remove("prints-the-card"));
  print();
  return [];
});
on("save-card", async (game) => {
  download("card.svg", [await ask("card", game)], "image/svg+xml");
  return paragraphs(["Saved as card.svg."]);
});
on("advise", async (game) => {
  const numbers = [...new FormData(adviceForm)].map(([name, text]) => [name, Number(text)]);
  const { words, lines } = await ask("advised", game, Object.fromEntries(numbers));
  return [...paragraphs(words, "advice"), folded("Exact figures", lines)];
});
for (const form of document.forms) form.addEventListener("input", () => forget(form.id));
offerPlaying(changeTo);
offerTrying();
begin(typedInTheLink() ?? facts.starts[0]);
navigator.serviceWorker
  ?.register("workshop-offline.js", { scope: "workshop.html" })
  // Someone who came by a link has never opened the gadget, and will want it offline too.
  .then(() => navigator.serviceWorker.register("offline.js"))
  .catch(() => {});

/** The browser's Back brings an invented game back. @param {import("./parts.js").Typed} game */
function changeTo(game) {
  if (!facts.starts.some(isCurrent)) {
    history.replaceState(null, "", link());
    history.pushState(null, "");
  }
  return begin(game);
}

/** @param {import("./parts.js").Typed} game */
function begin(game) {
  fill(game);
  forgetAnswers();
  start.selectedIndex = 1 + facts.starts.findIndex(isCurrent);
  solve();
  return undefined;
}

/** Nothing that was said of other rules may stay on show. */
function forgetAnswers() {
  clearTimeout(typingTimer);
  giveUp();
  start.selectedIndex = 0;
  showSolved(false);
  for (const said of document.querySelectorAll(".said")) said.replaceChildren();
  labelTheNumbers(typed());
}

function checkTheRules() {
  history.replaceState(null, "", link());
  const game = typed();
  ask("check", game).then(
    () => isCurrent(game) && showFault(),
    (error) => isCurrent(game) && error instanceof Refusal && showFault(error.key, error.message),
  );
}

/** Ends once the first player's chance is on show. The rule of thumb follows. */
async function solve() {
  clearTimeout(typingTimer);
  history.replaceState(null, "", link()); // So a reload keeps the game.
  await run("invent", async (game) => {
    showFault();
    const solved = await askOrRecall("solved", game);
    if (isCurrent(game)) showSolution(solved);
    return [];
  });
  if (!byId("solved", HTMLElement).hidden) run("answer", addTheRuleOfThumb);
}

/** @param {any} solved */
function showSolution(solved) {
  byId("verdict", HTMLElement).replaceChildren(
    withText("h3", solved.name),
    ...paragraphs([solved.who_wins]),
  );
  for (const id of ["thumb", "thumb-figure"]) byId(id, HTMLElement).replaceChildren();
  byId("picture", HTMLImageElement).src = imageAddress(solved.picture);
  byId("caption", HTMLElement).textContent = solved.caption;
  byId("figures", HTMLElement).replaceChildren(
    ...paragraphs([`first player wins: ${solved.first.toFixed(12)}`, ...solved.remarks]),
  );
  for (const label of adviceForm.querySelectorAll("label")) {
    label.hidden = Boolean(label.dataset.needs) && !solved.has.includes(label.dataset.needs);
    label.control?.toggleAttribute("disabled", label.hidden);
  }
  showSolved(true);
}

/** @type {import("./sections.js").Action} */
async function addTheRuleOfThumb(game) {
  const { rule, does, name, chance } = await askOrRecall("rule_of_thumb", game);
  if (!isCurrent(game)) return [];
  byId("thumb", HTMLElement).replaceChildren(...paragraphs([rule], "rule"), ...paragraphs([does]));
  const figure = `${name || "the rule of thumb"} wins: ${chance.toFixed(6)}`;
  byId("thumb-figure", HTMLElement).textContent = figure;
  return [];
}

/** @param {boolean} isSolved */
function showSolved(isSolved) {
  byId("unsolved", HTMLElement).hidden = isSolved;
  byId("solved", HTMLElement).hidden = adviceForm.hidden = !isSolved;
}

/** On a narrow screen it is below the form. */
function lookAtTheAnswer() {
  byId("verdict", HTMLElement).scrollIntoView({ block: "nearest" });
}
