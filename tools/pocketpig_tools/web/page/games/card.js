/** The card called My games. This folder is loaded only when it is needed. */

import { byId, counted, withText } from "../elements.js";
import { ask } from "./companion.js";
import { Library, namesIn } from "./library.js";
import { collect } from "./serial.js";
import { gameView, paragraphs, personView } from "./views.js";

const MOST_LIVE_LINES = 50;

const card = byId("games", HTMLDialogElement);
const view = byId("view", HTMLElement);
const live = byId("live", HTMLElement);
const notice = byId("notice", HTMLElement);
const connectButton = byId("connect", HTMLElement);
const fileField = byId("file", HTMLInputElement);

export class Card {
  #storage;
  #library;
  /** Changes to the games are made one at a time, so that none undoes another. */
  #work = Promise.resolve();
  /** Saving waits for these. */
  changes = this.#work;
  /** @type {AbortController | undefined} */
  #connection;

  /** @param {import("../storage.js").Storage} storage */
  constructor(storage) {
    this.#storage = storage;
    this.#library = new Library(storage);
    byId("all", HTMLElement).addEventListener("click", () => this.showAll());
    byId("open", HTMLElement).addEventListener("click", () => fileField.click());
    fileField.addEventListener("change", () => this.#open([...(fileField.files ?? [])]));
    connectButton.addEventListener("click", () =>
      this.#connection ? this.#connection.abort() : this.#connect(),
    );
  }

  /** @param {string} text The game so far. @returns {Promise<string>} */
  why(text) {
    return ask("why", text);
  }

  showAll() {
    return this.#inTurn(async () => {
      const games = await this.#library.read();
      card.dataset.view = "all";
      /** @type {{people: import("./views.js").Person[], notes: string[]}} */
      const { people, notes } = await this.#library.sumUp(games, (done) => {
        view.replaceChildren(withText("p", `Reviewing game ${done + 1} of ${games.length}…`));
      });
      const sections = people.map((person) => {
        /** @type {[string, number][]} */
        const seats = person.games.map(([number, seat]) => [games[number - 1].text, seat]);
        return personView(
          person,
          (name) => this.#rename(seats, name).showAll(),
          (number) => this.showGame(games[number - 1].text),
        );
      });
      const none = games.length ? "" : "Finished games will be here.";
      view.replaceChildren(...sections, ...paragraphs([...notes, none]));
    });
  }

  /** @param {string} text */
  showGame(text) {
    return this.#inTurn(async () => {
      const names = namesIn(this.#library.find(text).text);
      const review = await ask("review", text, names);
      card.dataset.view = "one";
      view.replaceChildren(
        ...gameView(review, names, (seat, name) =>
          this.#rename([[text, seat]], name).showGame(text),
        ),
      );
      view.parentElement?.scrollTo(0, 0);
    });
  }

  /**
   * @param {[text: string, seat: number][]} seats
   * @param {string} name
   */
  #rename(seats, name) {
    this.changes = this.#inTurn(() => this.#library.rename(seats, name));
    return this;
  }

  /** @param {File[]} files */
  #open(files) {
    fileField.value = "";
    for (const file of files) {
      this.changes = this.#inTurn(async () => {
        const { found, added, damaged } = await this.#library.open(file, (share) => {
          notice.textContent = `Reading ${file.name}: ${Math.round(100 * share)}%`;
        });
        const damage = damaged ? ` Torn or corrupt lines, left out: ${damaged}.` : "";
        notice.textContent = `${file.name} has ${counted(found, "game")}, ${added} new.${damage}`;
      });
    }
    this.showAll();
  }

  async #connect() {
    this.#connection = new AbortController();
    connectButton.textContent = "Disconnect";
    const prepare = async () => {
      await this.showAll();
      await this.#library.read(); // If that fails, each game would pass for a new one.
      await ask("connect", this.#library.whole());
    };
    const name = () => this.#storage.name;
    let collected = 0;
    let shown = 0;
    /** @param {import("./serial.js").Heard} heard */
    const take = async ({ games, words, state }) => {
      live.append(...paragraphs(words));
      while (live.childElementCount > MOST_LIVE_LINES) live.firstElementChild?.remove();
      live.scrollTop = live.scrollHeight;
      let isStored = !games.length;
      if (games.length) {
        await this.#inTurn(async () => {
          isStored = await this.#library.add(games);
        });
        collected += games.length;
      }
      const doing = state === "following" ? "Following the gadget's play" : "Collecting";
      const report = state ? `${doing}. Games stored: ${collected}.` : "Connecting…";
      if (isStored && notice.textContent !== report) notice.textContent = report;
      const isFree = card.dataset.view === "all" && !view.querySelector("input:focus");
      if (state === "following" && shown < collected && isFree) {
        shown = collected;
        this.showAll();
      }
      return isStored;
    };
    notice.textContent = await collect({ prepare, take, name }, this.#connection.signal).catch(
      sorry,
    );
    this.#connection = undefined;
    connectButton.textContent = "Connect a gadget";
    if (shown < collected) this.showAll();
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#work = this.#work.then(work).catch((error) => {
      notice.textContent = sorry(error);
      if (view.textContent?.endsWith("…")) view.replaceChildren();
    });
    return this.#work;
  }
}

/** @param {Error} error */
function sorry(error) {
  return `That did not work: ${error.message}.`;
}
