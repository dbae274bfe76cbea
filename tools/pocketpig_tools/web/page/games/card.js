/** The card called My games. This folder is loaded only when it is needed. */

import { button, byId, counted, paragraphs } from "../elements.js";
import { Review } from "../review/review.js";
import { ask } from "./companion.js";
import { Editor } from "./editor.js";
import { Entry } from "./entry.js";
import { Library } from "./library.js";
import { Reviewer } from "./reviewer.js";
import { collect } from "./serial.js";

const MOST_LIVE_LINES = 50;
const REDRAWN_EVERY_MS = 2000;
const JUDGED_BETWEEN_WRITES = 200;

const card = byId("games", HTMLDialogElement);
const view = byId("view", HTMLElement);
const live = byId("live", HTMLElement);
const notice = byId("notice", HTMLElement);
const progress = byId("progress", HTMLElement);
const connectButton = byId("connect", HTMLElement);
const fileField = byId("file", HTMLInputElement);

export class Card {
  #storage;
  #library;
  #reviewer;
  #review;
  #callThem;
  /** @type {import("../review/types.js").Overview | undefined} */
  #overview;
  /** Changes to the games are made one at a time, so that none undoes another. */
  #work = Promise.resolve();
  #changesLeft = 0;
  #isJudging = false;
  /** Taking games in comes before judging them, and both need the worker. */
  #isTakingIn = false;
  /** @type {AbortController | undefined} */
  #connection;

  /**
   * @param {import("../storage.js").Storage} storage
   * @param {(people: string[]) => void} callThem Corrects the names that new games get.
   */
  constructor(storage, callThem) {
    this.#storage = storage;
    this.#callThem = callThem;
    this.#library = new Library(storage);
    this.#reviewer = new Reviewer(storage, this.#library);
    const editor = new Editor({
      entry: (number) => this.#reviewer.listed[number - 1],
      entries: () => this.#library.entries,
      people: () => this.#overview?.people.map(({ given }) => given).filter(Boolean) ?? [],
      playing: () => storage.people,
      rename: (namings, playing, said) => this.#rename(namings, playing, said),
      remove: (entries, said) => this.#remove(entries, said),
    });
    this.#review = new Review(view, view.parentElement ?? view, this.#reviewer, editor);
    this.#review.onError = (error) => notice.replaceChildren(sorry(error));
    this.#review.onOpen = () => notice.querySelector("button") || notice.replaceChildren();
    const styles = new URL("../review/review.css", import.meta.url).href;
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: styles }),
    );
    byId("open", HTMLElement).addEventListener("click", () => fileField.click());
    fileField.addEventListener("change", () => this.#open([...(fileField.files ?? [])]));
    connectButton.addEventListener("click", () =>
      this.#connection ? this.#connection.abort() : this.#connect(),
    );
    addEventListener("beforeunload", (event) => this.#changesLeft && event.preventDefault());
  }

  /** Saving waits for this. */
  get changes() {
    return this.#work;
  }

  /** So that a review is ready for its tap. */
  warmUp() {
    return ask("edition");
  }

  /** @param {string} text The game so far. @returns {Promise<string[]>} */
  why(text) {
    return ask("why", text);
  }

  showAll() {
    this.#review.backTo(0);
    return this.#inTurn(async () => {
      // Thousands of games take a while to read.
      if (!this.#overview) await this.#review.show(await this.#reviewer.glance(this.#work));
      await this.#library.read();
      await this.#redraw();
    });
  }

  /** @param {string} text */
  showGame(text) {
    this.#review.backTo(0);
    return this.#inTurn(async () => {
      await this.#library.read();
      const entry = this.#library.find(new Entry({ text }));
      if (entry) await this.#reviewer.judge(entry);
      await this.#redraw();
      if (entry) await this.#review.links.game(entry.number, 0);
    });
  }

  async #redraw() {
    this.#overview = await this.#reviewer.overview();
    await this.#review.show(this.#overview);
    this.#judgeTheRest().catch(this.#review.onError);
  }

  /** While the card is open. The overview is drawn again from time to time. */
  async #judgeTheRest() {
    if (this.#isJudging || !this.#reviewer.waiting.length) return;
    this.#isJudging = true;
    let [judged, spentMs, drawnAt] = [0, 0, Date.now() - REDRAWN_EVERY_MS * 0.8];
    try {
      while (this.#reviewer.waiting.length && card.open && !this.#isTakingIn) {
        progress.textContent = this.#progressInWords(judged, spentMs);
        await this.#work;
        const began = Date.now();
        const count = await this.#reviewer.advance();
        if (count) [judged, spentMs] = [judged + count, spentMs + Date.now() - began];
        if (judged % JUDGED_BETWEEN_WRITES < count) this.#reviewer.keepVerdicts();
        if (Date.now() - drawnAt > REDRAWN_EVERY_MS) {
          await this.#inTurn(() => this.#redraw());
          drawnAt = Date.now();
        }
      }
      this.#reviewer.keepVerdicts();
      if (!this.#isTakingIn) await this.#inTurn(() => this.#redraw());
    } finally {
      this.#isJudging = false;
      progress.textContent = "";
    }
    if (card.open && !this.#isTakingIn) await this.#judgeTheRest(); // More may have come meanwhile.
  }

  /**
   * @param {number} judged
   * @param {number} spentMs
   */
  #progressInWords(judged, spentMs) {
    const [all, left] = [this.#library.entries.length, this.#reviewer.waiting.length];
    const seconds = Math.ceil((left * spentMs) / Math.max(1, judged) / 1000);
    const time =
      seconds < 100 ? counted(seconds, "second") : counted(Math.round(seconds / 60), "minute");
    const done = `Reviewed ${(all - left).toLocaleString("en")} of ${counted(all, "game")}.`;
    return judged ? `${done} About ${time} left.` : done;
  }

  /**
   * @param {import("./editor.js").Naming[]} namings
   * @param {string[]} playing
   * @param {string} said
   */
  #rename(namings, playing, said, canBeUndone = true) {
    const [wasPlaying, before] = [
      this.#storage.people,
      namings.map(({ entry }) => ({ entry, names: entry.names })),
    ];
    this.#callThem(playing);
    const named = playing.filter(Boolean).join(", ") || "nobody";
    const more = String(playing) === String(wasPlaying) ? "" : ` New games are for ${named}.`;
    const undo = () => this.#rename(before, wasPlaying, "That is undone.", false);
    this.#change(said + more, canBeUndone ? undo : undefined, async () => {
      const entries = namings.map(({ entry, names }) => Object.assign(entry, { names }));
      await this.#redraw().finally(() => this.#library.storeNames(entries));
    });
  }

  /**
   * @param {Entry[]} entries
   * @param {string} said
   */
  #remove(entries, said) {
    const texts = entries.map(({ game }) => game.text);
    const undo = () =>
      this.#change("That is undone.", undefined, async () => {
        await this.#library.add(texts);
        await this.#redraw();
      });
    this.#change(said, undo, async () => {
      this.#library.remove(entries);
      await this.#redraw();
    });
  }

  /**
   * @param {string} said
   * @param {(() => void) | undefined} undo
   * @param {() => Promise<void>} work
   */
  #change(said, undo, work) {
    this.#review.backTo(0);
    notice.replaceChildren(said, ...(undo ? [button("Undo", undo)] : []));
    this.#changesLeft++;
    this.#inTurn(work).finally(() => this.#changesLeft--);
  }

  /** @param {File[]} files */
  #open(files) {
    fileField.value = "";
    this.#isTakingIn = true;
    this.#inTurn(async () => {
      /** @type {string[]} */
      const reports = [];
      /** @param {string[]} more */
      const report = (...more) => notice.replaceChildren(...paragraphs([...reports, ...more]));
      await this.#library.read();
      for (const file of files) {
        /** @param {number} share */
        const onProgress = (share) => report(`Reading ${file.name}: ${Math.round(100 * share)}%`);
        const said = await this.#library.open(file, onProgress).then(
          ({ found, added, damaged }) =>
            `${file.name} has ${counted(found, "game")}, ${added} new.` +
            (damaged ? ` Torn or corrupt lines, left out: ${damaged}.` : ""),
          (error) => `${file.name} could not be opened: ${error.message}.`,
        );
        reports.push(said);
      }
      report();
    });
    this.#inTurn(() => {
      this.#isTakingIn = false;
      return this.#redraw();
    });
  }

  async #connect() {
    this.#connection = new AbortController();
    connectButton.textContent = "Disconnect";
    const prepare = async () => {
      this.#isTakingIn = true;
      await this.#work;
      await this.#library.read(); // If that fails, each game would pass for a new one.
      await ask("connect", this.#library.notWanted());
    };
    const people = () => this.#storage.people;
    let collected = 0;
    /** @param {import("./serial.js").Heard} heard */
    const take = async ({ texts: games = [], words, state, left }) => {
      live.append(...paragraphs(words.slice(-MOST_LIVE_LINES)));
      while (live.childElementCount > MOST_LIVE_LINES) live.firstElementChild?.remove();
      if (words.length) live.scrollTop = live.scrollHeight;
      let isStored = !games.length;
      if (games.length) {
        await this.#inTurn(async () => {
          isStored = await this.#library.add(games);
        });
        collected += games.length;
      }
      const doing =
        state === "following" ? "Following the gadget's play" : `Collecting, with ${left} to go`;
      const report = state ? `${doing}. Games stored: ${collected}.` : "Connecting…";
      if (isStored && notice.textContent !== report) notice.textContent = report;
      if (state === "following" && (this.#isTakingIn || games.length)) {
        this.#isTakingIn = false;
        this.#inTurn(() => this.#redraw());
      }
      return isStored;
    };
    const keeper = { prepare, take, people };
    notice.textContent = await collect(keeper, this.#connection.signal).catch(sorry);
    this.#connection = undefined;
    connectButton.textContent = "Connect a gadget";
    if (this.#isTakingIn) this.#inTurn(() => this.#redraw());
    this.#isTakingIn = false;
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const turn = this.#work.then(work).catch(this.#review.onError);
    this.#work = turn;
    view.ariaBusy = "true";
    turn.then(() => {
      view.ariaBusy = String(this.#work !== turn);
    });
    return turn;
  }
}

/** @param {Error} error */
function sorry(error) {
  return `That did not work: ${error.message}.`;
}
