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
  /** @type {Map<string, Game[]>} By board and id, which different games may share. */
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
    this.#games = new Map();
    for (const game of games) {
      const others = this.#withIdOf(game.text);
      // Two tabs can each have stored the same game.
      const texts = [...others, game].map(({ text }) => text);
      if (!others.length || (await ask("merged", texts)).length > others.length) others.push(game);
    }
    const dated = this.#all().map((game) => {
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
        this.#verdicts[this.#verdictKey(text)] = {
          ...(await ask("judge", text)),
          events: movesOf(text).length,
        };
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
    const games = this.#withIdOf(text);
    return games.find((game) => game.text.includes(movesOf(text))) ?? games[0] ?? { text };
  }

  /** The board and id of each stored game that lacks nothing. */
  whole() {
    const stored = this.#all().filter((game) => this.#storage.has(game));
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
    /** @type {Game[]} */
    const changed = [];
    for (const text of texts) {
      const games = this.#withIdOf(text);
      const known = games.map((game) => game.text);
      /** @type {string[]} */
      const merged = known.length ? await ask("merged", [...known, text]) : [text];
      merged.forEach((text, at) => {
        games[at] = Object.assign(games[at] ?? {}, { text });
      });
      changed.push(...games);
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
    return { found: found.size, added: this.#all().length - before, damaged };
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

  #all() {
    return [...this.#games.values()].flat();
  }

  /** The list itself, which may be added to. @param {string} text */
  #withIdOf(text) {
    const games = this.#games.get(idOf(text)) ?? [];
    this.#games.set(idOf(text), games);
    return games;
  }

  /** @param {string} text */
  #verdictKey(text) {
    return idOf(text) + "+".repeat(Math.max(0, this.#withIdOf(text).indexOf(this.find(text))));
  }

  /** @param {string} text */
  #verdictOn(text) {
    const verdict = this.#verdicts[this.#verdictKey(text)];
    return verdict?.events === movesOf(text).length ? verdict : undefined;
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

/** All but its first line, which holds the names. @param {string} text */
function movesOf(text) {
  return text.slice(text.indexOf("\n"));
}
