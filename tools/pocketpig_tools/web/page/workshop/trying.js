/** Tries one person's rule or code against the best player, and ranks a class. */

import { button, byId, counted, holding, paragraphs, withText } from "../elements.js";
import { base64Of, onFiles } from "./parts.js";
import { ask, interview } from "./python.js";
import { forget, on, run } from "./sections.js";

const rows = byId("rows", HTMLTextAreaElement);
const closeFolder = byId("close-folder", HTMLButtonElement);
/** @type {Record<string, string>} In base64, by name, as they were when their folder was opened. */
let strategyFiles = {};
let openedSheet = "";

export function offerTrying() {
  for (const field of [rows, byId("code", HTMLTextAreaElement)]) keepInThisTab(field);
  on("try", async (game) => {
    const cells = new FormData(byId("try", HTMLFormElement)).getAll("number");
    return trial(await ask("tried", game, cells));
  });
  on("try-code", async (game) => {
    const file = new File([byId("code", HTMLTextAreaElement).value], "mine.py");
    return trial(await ask("tried_code", game, await repliesOf(await contentsOf([file]), game)));
  });

  on("rank", rank);
  onFiles("sheet", ([file]) =>
    run("rank", async (game) => {
      const sheet = await ask("spreadsheet", file.name, await base64Of(file));
      const hasTypedRows = ![rows.defaultValue, openedSheet, ""].includes(rows.value);
      if (hasTypedRows && !confirm("Replace the rows that you typed?")) return [];
      rows.value = sheet;
      rows.dispatchEvent(new Event("input"));
      openedSheet = rows.value;
      return rank(game);
    }),
  );
  onFiles("folder", (files) =>
    run("rank", async (game) => {
      const strategies = files.filter(({ name }) => /^[^.].*\.py(\.txt)?$/i.test(name));
      useFiles(await contentsOf(strategies));
      return strategies.length ? rank(game) : paragraphs(["It has no .py files."], "fault");
    }),
  );
  closeFolder.addEventListener("click", () => {
    useFiles({});
    forget("rank");
  });
}

/** What a rule's numbers mean depends on the game. @param {import("./parts.js").Typed} game */
export function labelTheNumbers(game) {
  const isHog = "most_dice" in game;
  byId("first-number", HTMLElement).textContent = isHog ? "Dice to throw" : "Hold at";
  byId("third-number", HTMLElement).textContent = isHog ? "Points for each die" : "Go for it at";
  const endsOnALead = "rounds" in game || ["last-turn", "even-turns"].includes(game.finish);
  const fourth = byId("fourth-number", HTMLElement);
  fourth.textContent = "nudges" in game ? "Nudge at" : endsOnALead ? "Lead by, at the end" : "";
  const label = /** @type {HTMLLabelElement} */ (fourth.parentElement);
  label.hidden = !fourth.textContent;
  if (label.hidden) /** @type {HTMLInputElement} */ (label.control).value = "";
}

/**
 * Through a reload or a visit to the gadget, but no longer, since a school's computers are shared.
 * @param {HTMLTextAreaElement} field
 */
function keepInThisTab(field) {
  const key = `pocketpig ${location.pathname} ${field.id}`;
  field.addEventListener("input", () => ifAllowed(() => sessionStorage.setItem(key, field.value)));
  field.value = ifAllowed(() => sessionStorage.getItem(key)) ?? field.value;
}

/**
 * @template T
 * @param {() => T} useStorage
 */
function ifAllowed(useStorage) {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}

/** @param {Record<string, string>} files */
function useFiles(files) {
  const count = Object.keys(files).length;
  strategyFiles = files;
  closeFolder.hidden = !count;
  closeFolder.textContent = `Leave out the ${counted(count, "Python file")}`;
}

/**
 * Files that share a name, as in a folder for each pupil, are known by their folders too.
 * @param {File[]} files
 */
async function contentsOf(files) {
  const named = files.map(async (file) => {
    const isShared = files.some((other) => other !== file && other.name === file.name);
    const name = isShared ? file.webkitRelativePath.split("/").slice(1).join(" ") : file.name;
    return [name, await base64Of(file)];
  });
  return Object.fromEntries(await Promise.all(named));
}

/**
 * @param {Record<string, string>} files
 * @param {import("./parts.js").Typed} game
 */
async function repliesOf(files, game) {
  if (!Object.keys(files).length) return {};
  await ask("check", game);
  return interview(game, files);
}

/** @param {{rule: string, does: string, chance: number, costs: string[]}} tried */
function trial({ rule, does, chance, costs }) {
  const items = costs.map((cost) => withText("li", cost));
  return [
    ...paragraphs([rule], "rule"),
    ...paragraphs([does]),
    ...paragraphs([`Exactly: ${chance.toFixed(6)}`], "hint"),
    ...(costs.length ? [withText("h3", "What costs it most"), holding("ul", items)] : []),
  ];
}

/** @type {import("./sections.js").Action} */
async function rank(game) {
  const replies = await repliesOf(strategyFiles, game);
  const { ranking, why, faults } = await ask("ranked", game, rows.value, replies);
  const headings = ["Place", "Name", "Against the others", "Against best"];
  const table = holding("table", [
    holding("thead", [rowOf("th", headings)]),
    holding("tbody", ranking.map(rankedRow)),
  ]);
  const board = holding("div", [table, ...paragraphs([why])], "board");
  const fillScreen = button("Fill the screen", () => board.requestFullscreen());
  fillScreen.hidden = !document.fullscreenEnabled;
  requestAnimationFrame(() => board.scrollIntoView({ block: "nearest" })); // It is on show by then.
  return [...paragraphs(faults, "fault"), board, fillScreen];
}

/** @param {{place: number, name: string, rule: string, mean: number, shown: string[]}} ranked */
function rankedRow({ place, name, rule, mean, shown }) {
  const row = rowOf("td", [String(place), name, ...shown]);
  if (rule) row.children[1].append(" ", withText("small", rule));
  row.style.setProperty("--chance", `${100 * mean}%`);
  return row;
}

/**
 * @param {string} tag
 * @param {string[]} cells
 */
function rowOf(tag, cells) {
  const children = cells.map((text) => withText(tag, text));
  return holding("tr", children);
}
