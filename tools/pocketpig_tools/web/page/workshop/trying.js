/** Tries one person's rule or code against the best player, and ranks a class. */

import { button, byId, counted, holding, paragraphs, withText } from "../elements.js";
import { base64Of, onFiles } from "./parts.js";
import { ask, interview } from "./python.js";
import { on, run } from "./sections.js";

const rows = byId("rows", HTMLTextAreaElement);
const closeFolder = byId("close-folder", HTMLButtonElement);
/** @type {File[]} */
let strategyFiles = [];

export function offerTrying() {
  on("try", async (game) => {
    const cells = new FormData(byId("try", HTMLFormElement)).getAll("number");
    return trial(await ask("tried", game, cells));
  });
  on("try-code", async (game) => {
    const file = new File([byId("code", HTMLTextAreaElement).value], "mine.py");
    return trial(await ask("tried_code", game, await repliesOf([file], game)));
  });

  on("rank", rank);
  onFiles("sheet", ([file]) =>
    run("rank", async (game) => {
      rows.value = await ask("spreadsheet", file.name, await base64Of(file));
      return rank(game);
    }),
  );
  onFiles("folder", (files) => {
    const isAStrategy = (/** @type {File} */ { name }) => /^[^.].*\.py(\.txt)?$/i.test(name);
    useFiles(files.filter(isAStrategy));
    const none = async () => paragraphs(["That folder has no .py files."], "fault");
    run("rank", strategyFiles.length ? rank : none);
  });
  closeFolder.addEventListener("click", () => useFiles([]));
}

/** @param {File[]} files */
function useFiles(files) {
  strategyFiles = files;
  closeFolder.hidden = !files.length;
  closeFolder.textContent = `Leave out the ${counted(files.length, "Python file")}`;
}

/**
 * Files that share a name, as in a folder for each pupil, are known by their folders too.
 * @param {File[]} files
 * @param {import("./parts.js").Typed} game
 */
async function repliesOf(files, game) {
  if (!files.length) return {};
  await ask("check", game);
  const named = files.map(async (file) => {
    const isShared = files.some((other) => other !== file && other.name === file.name);
    const name = isShared ? file.webkitRelativePath.split("/").slice(1).join(" ") : file.name;
    return [name, await base64Of(file)];
  });
  return interview(game, Object.fromEntries(await Promise.all(named)));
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
  return [...paragraphs(faults, "fault"), board, fillScreen];
}

/** @param {{place: number, name: string, mean: number, shown: string[]}} ranked */
function rankedRow({ place, name, mean, shown }) {
  const row = rowOf("td", [String(place), name, ...shown]);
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
