/** The stored games, each once, with their players' names and their verdicts. */

import { tidyName } from "../elements.js";
import { ask } from "./companion.js";

/** @typedef {import("../storage.js").Game} Game */

const NAME_KEYS = ["person", "person_2", "person_3", "person_4"];
const ENDINGS = ["won", "lost", "drawn", "abandoned"];
const LINES_AT_ONCE = 1000;
const JUDGED_BETWEEN_WRITES = 200;

export class Library {
  #storage;
  /** @type {Map<string, Game>} By board and id. */
  #games = new Map();
  /** @type {Record<string, {result: string, events: number}>} */
  #verdicts = {};
  #edition = "";

  /** @param {import("../storage.js").Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** @returns {Promise<Game[]>} Oldest first. */
  async read() {
    const games = await this.#storage.games();
    this.#games = new Map(games.map((game) => [idOf(game.text), game]));
    const dated = [...this.#games.values()].map((game) => {
      return { game, time: Date.parse(startOf(game.text).date) || 0 };
    });
    return dated.sort((one, other) => one.time - other.time).map(({ game }) => game);
  }

  /**
   * Judges those that are new, since that is slow.
   * @param {Game[]} games
   * @param {(done: number) => void} onProgress
   */
  async sumUp(games, onProgress) {
    if (!this.#edition) {
      const [edition, kept] = await Promise.all([ask("edition"), this.#storage.verdicts()]);
      [this.#edition, this.#verdicts] = [edition, kept?.edition === edition ? kept.verdicts : {}];
    }
    /** @type {Map<string, string>} Capitals make no difference, and the first spelling stands. */
    const spellings = new Map();
    const judged = [];
    let fresh = 0;
    for (const { text } of games) {
      if (!this.#verdictOn(text)) {
        onProgress(judged.length);
        this.#verdicts[idOf(text)] = { ...(await ask("judge", text)), events: sizeOf(text) };
        if (++fresh % JUDGED_BETWEEN_WRITES === 0) this.#keepVerdicts();
      }
      const names = namesIn(text).map((name) => {
        if (!spellings.has(name.toLowerCase())) spellings.set(name.toLowerCase(), name);
        return spellings.get(name.toLowerCase());
      });
      judged.push([this.#verdictOn(text), names]);
    }
    if (fresh) this.#keepVerdicts();
    return ask("sum_up", judged);
  }

  /** As it was last read or changed. @param {string} text @returns {Game} */
  find(text) {
    return this.#games.get(idOf(text)) ?? { text };
  }

  /** The board and id of each stored game that lacks nothing. */
  whole() {
    const stored = [...this.#games.values()].filter((game) => this.#storage.has(game));
    const whole = stored.filter(({ text }) =>
      ENDINGS.includes(this.#verdictOn(text)?.result ?? ""),
    );
    return whole.map(({ text }) => JSON.parse(idOf(text)));
  }

  /**
   * A game that is here already gains what it lacked. Resolves to whether all are stored.
   * @param {string[]} texts
   */
  async add(texts) {
    const changed = [];
    for (const text of texts) {
      const game = this.find(text);
      if (!game.text.includes(text)) game.text = await ask("merged", game.text, text);
      this.#games.set(idOf(text), game);
      changed.push(game);
    }
    return this.#storage.store(changed);
  }

  /**
   * @param {File} file
   * @param {(share: number) => void} onProgress
   */
  async open(file, onProgress) {
    // Records are ASCII, so without its zeros UTF-16 reads too.
    const lines = (await file.text()).replaceAll("\0", "").split(/[\r\n]+/);
    const before = (await this.read()).length;
    const found = new Set();
    let damaged = 0;
    for (let at = 0; at < lines.length; at += LINES_AT_ONCE) {
      onProgress(at / lines.length);
      const [texts, bad] = await ask("sort_out", lines.slice(at, at + LINES_AT_ONCE));
      for (const text of texts) found.add(idOf(text));
      damaged += bad;
      await this.add(texts);
    }
    return { found: found.size, added: this.#games.size - before, damaged };
  }

  /**
   * @param {[text: string, seat: number][]} seats
   * @param {string} name
   */
  async rename(seats, name) {
    await this.read();
    const changed = [];
    for (const [text, seat] of seats) {
      const game = this.find(text);
      game.text = await ask("renamed", game.text, seat, tidyName(name));
      changed.push(game);
    }
    await this.#storage.store(changed);
  }

  /** @param {string} text */
  #verdictOn(text) {
    const verdict = this.#verdicts[idOf(text)];
    return verdict?.events === sizeOf(text) ? verdict : undefined;
  }

  #keepVerdicts() {
    this.#storage.keepVerdicts({ edition: this.#edition, verdicts: this.#verdicts });
  }
}

/** @param {string} text */
export function namesIn(text) {
  const start = startOf(text);
  return NAME_KEYS.map((key) => (typeof start[key] === "string" ? tidyName(start[key]) : ""));
}

/** @param {string} text */
function idOf(text) {
  const { board, game } = startOf(text);
  return JSON.stringify([board, game]);
}

/** @param {string} text */
function startOf(text) {
  return JSON.parse(text.slice(0, text.indexOf("\n")));
}

/** It changes when events are added, but not when names are. @param {string} text */
function sizeOf(text) {
  return text.length - text.indexOf("\n");
}
