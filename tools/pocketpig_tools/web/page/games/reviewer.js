/**
 * The review's data, for the page's own games. It is a `Source` for the views.
 *
 * Judging is slow, so it goes on in the background, newest game first, and verdicts are kept for
 * the next visit. Until a game is judged, it is listed by its first line and counts for nobody.
 */

import { GAMES_AT_A_TIME } from "../review/overview.js";
import { ask, lend } from "./companion.js";
import { Entry } from "./entry.js";

const RECALLED_AT_ONCE = 100;
const JUDGED_AT_ONCE = 4;
const NO_FIGURES = { people: [], explanation: "", flagged: [], games: [] };

export class Reviewer {
  #storage;
  #library;
  /** @type {Set<number>} The handles of the games that the worker has a verdict on. */
  #judged = new Set();
  /** @type {Promise<{edition: string, verdicts: Record<string, string>}> | undefined} By fingerprint. */
  #cache;
  #isCacheBehind = false;
  /** @type {Entry[]} The library, as it was numbered for the latest overview. */
  listed = [];
  /** @type {Set<Entry>} Those of them that the overview counts. */
  #counted = new Set();
  /** @type {Promise<unknown> | undefined} */
  #reading;

  /**
   * @param {import("../storage.js").Storage} storage
   * @param {import("./library.js").Library} library
   */
  constructor(storage, library) {
    this.#storage = storage;
    this.#library = library;
  }

  /** Oldest first. */
  get waiting() {
    return this.#library.entries.filter(({ handle }) => !this.#judged.has(handle));
  }

  /** Judges a few more, or recalls many. Resolves to how many it had to judge. */
  async advance() {
    const { verdicts } = await this.#loadCache();
    const newest = this.waiting.slice(-RECALLED_AT_ONCE).reverse();
    const known = newest.filter(({ fingerprint }) => verdicts[fingerprint]);
    if (known.length) {
      lend(known.map(({ handle, game }) => [handle, game.text]));
      const kept = known.map(({ handle, fingerprint }) => [handle, verdicts[fingerprint]]);
      await ask("recall", kept);
      for (const [handle] of kept) this.#judged.add(Number(handle));
      return 0;
    }
    const some = newest.slice(0, JUDGED_AT_ONCE);
    await Promise.all(some.map((entry) => this.judge(entry)));
    return some.length;
  }

  /** @param {Entry} entry */
  async judge({ handle, fingerprint, game }) {
    if (this.#judged.has(handle)) return;
    lend([[handle, game.text]]);
    const [kept, { verdicts }] = await Promise.all([ask("judge", handle), this.#loadCache()]);
    verdicts[fingerprint] = kept;
    this.#judged.add(handle);
    this.#isCacheBehind = true;
  }

  async keepVerdicts() {
    if (!this.#isCacheBehind) return;
    this.#isCacheBehind = false;
    const { edition, verdicts } = await this.#loadCache();
    const wanted = this.#library.entries.map(({ fingerprint: key }) => [key, verdicts[key]]);
    this.#storage.keepVerdicts({ edition, verdicts: Object.fromEntries(wanted) });
  }

  /**
   * An overview with only the games that were stored last, until the library has been read.
   * @param {Promise<unknown>} reading
   */
  async glance(reading) {
    const { count, texts } = await this.#storage.glance(GAMES_AT_A_TIME);
    this.#reading = reading;
    this.listed = Array(count - texts.length).concat(texts.map((text) => new Entry({ text })));
    return { ...NO_FIGURES, waiting: Array.from(this.listed, (_, at) => at + 1) };
  }

  /** Of the games that are judged by now. @returns {Promise<import("../review/types.js").Overview>} */
  async overview() {
    const counted = this.#library.entries.filter(({ handle }) => this.#judged.has(handle));
    const waiting = this.waiting.map(({ number }) => number);
    [this.listed, this.#counted] = [this.#library.entries, new Set(counted)];
    if (!counted.length) return { ...NO_FIGURES, waiting };

    /** @type {Map<string, string>} Capitals make no difference, and the first spelling stands. */
    const spellings = new Map();
    /** @type {Map<string, number>} */
    const owners = new Map();
    const games = counted.map(({ handle, number, file, names }) => {
      const spelled = names.map((name) => firstOf(spellings, name.toLowerCase(), name));
      return [handle, number, firstOf(owners, JSON.stringify([file, ...spelled]), owners.size)];
    });
    const listed = [...owners.keys()].map((owner) => JSON.parse(owner));
    return { ...(await ask("arrange", games, listed)), waiting };
  }

  dice() {
    return ask("review", "dice");
  }

  /** @param {string} name */
  person(name) {
    return ask("review", "person", name);
  }

  /** @param {string} name */
  pictures(name) {
    return ask("review", "pictures", name);
  }

  /**
   * @param {number} number
   * @param {number} seat
   * @returns {Promise<import("../review/types.js").Row>}
   */
  async row(number, seat) {
    if (!this.listed[number - 1]) await this.#reading;
    const entry = this.listed[number - 1];
    if (this.#counted.has(entry)) return ask("review", "row", number, seat);
    const { rules, date } = entry.start;
    const when = String(date ?? "")
      .slice(0, 16)
      .replace("T", " ");
    const title = `${rules?.name ?? "A game"}…`;
    return { number, seat, person: entry.names[seat], date: when, title, verdict: "", notes: [] };
  }

  /**
   * @param {number} number
   * @param {number} seat
   */
  async game(number, seat) {
    const listed = this.listed[number - 1];
    await this.#reading;
    const entry = this.#library.find(listed) ?? listed;
    if (!this.#counted.has(entry)) {
      await this.judge(entry);
      await this.overview();
    }
    return ask("review", "game", entry.number, seat);
  }

  #loadCache() {
    this.#cache ??= Promise.all([ask("edition"), this.#storage.verdicts()]).then(
      ([edition, kept]) => (kept?.edition === edition ? kept : { edition, verdicts: {} }),
    );
    return this.#cache;
  }
}

/**
 * The value that this key was first given.
 * @template T
 * @param {Map<string, T>} map
 * @param {string} key
 * @param {T} value
 */
function firstOf(map, key, value) {
  if (!map.has(key)) map.set(key, value);
  return map.get(key);
}
