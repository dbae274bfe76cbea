/** Joins the firmware to the page, and decides when it runs. */

import { Controls, labelButtons } from "./controls.js";
import { byId, counted, tidyName } from "./elements.js";
import { Loop, loadFirmware } from "./firmware.js";
import { showLeds } from "./leds.js";
import { feelMotion } from "./motion.js";
import { download, keepScreenOn, workOffline } from "./phone.js";
import { allowTicks, play, tick } from "./sound.js";
import { Storage } from "./storage.js";
import { showLesson, showList, showPrompt, showStanding, showTrouble, tell } from "./words.js";

const SETTLED_MS = 1000; // Fetching a copy for offline play waits until the gadget has started.

const DOUBLE_TAP_MS = 1000;

const lessonCard = byId("lesson", HTMLDialogElement);
const elsewhereCard = byId("elsewhere", HTMLDialogElement);
const gamesCard = byId("games", HTMLDialogElement);
const nameFields = [...byId("people", HTMLElement).querySelectorAll("input")];
const storage = new Storage(showStorageTrouble, giveWay);

/** @type {{session: import("./firmware.js").Session, loop: Loop, controls: Controls} | undefined} */
let gadget;
/** @type {import("./firmware.js").Lesson} */
let lesson = { game: "", lines: [] };
/** @type {Promise<import("./games/card.js").Card> | undefined} */
let games;
let lastGame = "";
let hinted = "";
let savedAt = Number.NEGATIVE_INFINITY;
let isAwake = true;
let hasWaited = false;
let isInUse = false;
let hasNewBuild = false;

addEventListener("error", (event) => showTrouble(`${event.message} Reload the page to go on.`));
addEventListener("beforeunload", (event) => storage.wouldLoseAGame && event.preventDefault());
switchOn().catch((error) => showTrouble(`Pocket Pig could not start: ${error.message}`));

async function switchOn() {
  // A tab that was opened behind another leaves the gadget where it is, until it is looked at.
  const [start, stored] = await Promise.all([loadFirmware(), visible().then(() => storage.take())]);
  const session = start(stored);
  const loop = new Loop(session, present);
  const controls = new Controls(session, () => {
    isInUse = true;
    loop.passNow();
  });
  gadget = { session, loop, controls };
  feelMotion(session.feel, (why) => storage.isNew(why) && tell({ words: why, isNotice: true }));
  setTimeout(() => workOffline(takeNewBuild), SETTLED_MS);

  correctNames(storage.people);
  byId("people", HTMLElement).addEventListener("input", () => {
    storage.people = nameFields.map((field) => tidyName(field.value));
    session.call_them(JSON.stringify(storage.people), false);
  });
  document.addEventListener("visibilitychange", hideOrReturn);
  for (const card of [lessonCard, gamesCard]) {
    card.addEventListener("close", () => {
      // Or Space and Enter would open the card again.
      for (const button of document.querySelectorAll("button")) button.blur();
      runOrPause();
    });
  }
  onClick("help", () => teach(true));
  onClick("mine", () => openGames((card) => card.showAll()));
  onClick("review", () => openGames((card) => card.showGame(lastGame)));
  onClick("back", () => gamesCard.close());
  onClick("save", () => saveGames(byId("notice", HTMLElement)));
  onClick("save-now", () => saveGames(byId("caption", HTMLElement)));
  onClick("rescue", () => saveGames(byId("rescued", HTMLElement)));
  runOrPause();
}

/** @param {import("./firmware.js").News} news */
function present(news) {
  if (news.keep) storage.keep(news.keep);
  if (news.keep?.games.length) lastGame = news.keep.games.at(-1) ?? "";
  if (news.hinted !== undefined) explain(news.hinted);
  if (news.leds) showLeds(news.leds);
  if (news.tune) play(news.tune);
  if (news.sound !== undefined) allowTicks(news.sound);
  if (news.standing) showStanding(news.standing);
  for (const line of news.story ?? []) tell(line);
  if (news.list) showList(news.list, choose);
  if (news.scene) {
    showPrompt(news.scene);
    labelButtons(news.scene);
    if (news.scene.name === "over")
      loadGames()
        .then((card) => card.warmUp())
        .catch(() => {});
    // A shake is input too, and only the firmware knows of it.
    isInUse ||= hasWaited && news.scene.name === "busy";
    hasWaited ||= news.scene.name !== "busy";
  }
  if (news.awake !== undefined) {
    isAwake = news.awake;
    keepScreenOn(isAwake);
  }
  if (news.lesson) {
    lesson = news.lesson;
    const isBeingPlayed = lesson.lines.length && !lesson.isOnlyOnOffer;
    if (isBeingPlayed && storage.isNew(lesson.lines.join(" "))) teach(false);
  }
}

/** @param {number} place */
function choose(place) {
  isInUse = true;
  tick();
  gadget?.session.choose(place);
  gadget?.loop.passNow();
}

/** Unlike typing new ones, this also reaches the game in progress. @param {string[]} people */
function correctNames(people) {
  storage.people = people;
  for (const [at, field] of nameFields.entries()) field.value = people[at];
  gadget?.session.call_them(JSON.stringify(people), true);
}

function runOrPause() {
  const running = !(document.hidden || document.querySelector("dialog[open]"));
  keepScreenOn(running && isAwake);
  gadget?.loop.run(running);
  if (!running) {
    gadget?.controls.dropPresses();
    play([]);
  }
}

/** @param {boolean} withBasics */
function teach(withBasics) {
  showLesson(lesson, withBasics);
  runOrPause();
}

function loadGames() {
  games ??= import("./games/card.js").then(({ Card }) => new Card(storage, correctNames));
  return games;
}

/** @param {(card: import("./games/card.js").Card) => unknown} show */
function openGames(show) {
  const notice = byId("notice", HTMLElement);
  notice.replaceChildren();
  gamesCard.showModal();
  runOrPause();
  loadGames().then(show, () =>
    notice.replaceChildren("This could not be loaded. Reload the page."),
  );
}

/** @param {string} game */
async function explain(game) {
  hinted = game;
  const asking = game && loadGames().then((card) => card.why(game));
  const lines = asking ? await asking.catch(() => ["The chances could not be loaded."]) : [];
  if (lines.length && hinted === game) tell({ words: lines.join("\n") });
}

async function hideOrReturn() {
  if (document.hidden) runOrPause();
  await storage.check();
  const isIdle = storage.isSaved && !document.querySelector("dialog[open]");
  const wantsReload = document.hidden ? hasNewBuild && isIdle : elsewhereCard.open;
  if (wantsReload) storage.reload();
  else runOrPause();
}

/** @param {string} words */
function showStorageTrouble(words) {
  showTrouble(words);
  byId("storage", HTMLElement).textContent = words;
  byId("save-now", HTMLElement).hidden = !words;
  byId("unsaved", HTMLElement).hidden = !storage.hasUnsavedGames;
}

function giveWay() {
  elsewhereCard.addEventListener("close", () => {
    elsewhereCard.showModal(); // It stays, if the browser asks about unsaved games and is refused.
    storage.reload();
  });
  elsewhereCard.showModal();
  runOrPause();
}

/** Never under the player's fingers: then it waits until the tab is hidden. */
function takeNewBuild() {
  hasNewBuild = true;
  if (storage.isSaved && !isInUse && !document.querySelector("dialog[open]")) location.reload();
}

/** @param {HTMLElement} notice */
async function saveGames(notice) {
  if (performance.now() - savedAt < DOUBLE_TAP_MS) return;
  savedAt = performance.now();
  await games?.then((card) => card.changes).catch(() => {});
  const whose = storage.people[0].match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-") ?? "games";
  const file = `pocketpig-${whose}.jsonl`;
  let trouble = "";
  const all = await storage.games().catch((error) => {
    trouble = `${error.message[0].toUpperCase()}${error.message.slice(1)}. `;
    return storage.unsavedGames();
  });
  const texts = [...new Set(all.map(({ text }) => text))]; // Two tabs may each have kept a game.
  if (texts.length) download(file, texts);
  for (const game of all) game.isDownloaded = true;
  const nothing = trouble ? "Nothing was saved." : "There is no finished game to save yet.";
  const saving = `Saving ${counted(texts.length, "game")} as ${file}.`;
  notice.textContent = trouble + (texts.length ? saving : nothing);
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
function onClick(id, action) {
  byId(id, HTMLElement).addEventListener("click", action);
}

async function visible() {
  while (document.hidden) {
    await new Promise((resolve) =>
      document.addEventListener("visibilitychange", resolve, { once: true }),
    );
  }
}
