/** The stored games, each once. Where two have one id, Python merges them or tells them apart. */

import { ask } from "./companion.js";
import { Entry } from "./entry.js";

const LINES_AT_ONCE = 2000;
const RENAMED_AT_ONCE = 200;

export class Library {
  #storage;
  /** @type {Map<string, Entry[]>} By id. */
  #byId = new Map();
  /** @type {Entry[]} Oldest first. */
  entries = [];
  /** @type {IDBValidKey | undefined} */
  #lastKeyRead;

  /** @param {import("../storage.js").Storage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** Takes in what has been stored since the last time. */
  async read() {
    const games = await this.#storage.games(this.#lastKeyRead);
    const known = new Set(this.entries.flatMap(({ game }) => [game, game.key ?? game]));
    for (const game of games.filter((game) => !known.has(game) && !known.has(game.key ?? game))) {
      const entry = new Entry(game);
      const others = this.#withId(entry.id);
      const before = others.length;
      if (before) this.#storage.store(await this.#merge(entry));
      else others.push(entry);
      // Two tabs can each have stored the same game.
      if (others.length === before) this.#storage.remove([game]);
    }
    this.#lastKeyRead =
      games.filter((game) => this.#storage.has(game)).at(-1)?.key ?? this.#lastKeyRead;
    this.#number();
  }

  /** The entry here for a game that may have come another way. @param {Entry} entry */
  find({ id, fingerprint }) {
    const entries = this.#withId(id);
    return entries.find((entry) => entry.fingerprint === fingerprint) ?? entries.at(0);
  }

  /** The board and id of each game that a gadget need not send again. */
  notWanted() {
    const whole = this.entries.filter((entry) => this.#storage.has(entry.game) && entry.isWhole);
    return [...whole.map(({ id }) => id), ...this.#storage.removed].map((id) => JSON.parse(id));
  }

  /**
   * A game that is here already gains what it lacked. Resolves to whether all are stored.
   * @param {string[]} texts
   */
  async add(texts) {
    const changed = [];
    for (const text of texts) changed.push(...(await this.#merge(new Entry({ text }))));
    this.#number();
    return this.#storage.store(changed);
  }

  /**
   * @param {File} file
   * @param {(share: number) => void} onProgress
   */
  async open(file, onProgress) {
    // Records are ASCII, so without its zeros UTF-16 reads too.
    const lines = (await file.text()).replaceAll("\0", "").split(/[\r\n]+/);
    const before = this.entries.length;
    const found = new Set();
    const label = await this.#labelFor(file.name, lines.slice(0, LINES_AT_ONCE));
    let damaged = 0;
    for (let at = 0; at < lines.length; at += LINES_AT_ONCE) {
      onProgress(at / lines.length);
      const { texts = [], damaged: bad } = await ask(
        "sort_out",
        lines.slice(at, at + LINES_AT_ONCE),
        label,
      );
      for (const text of texts) found.add(new Entry({ text }).id);
      damaged += bad;
      await this.add(texts);
    }
    return { found: found.size, added: this.entries.length - before, damaged };
  }

  /** Writes their `names` into their first lines. @param {Entry[]} entries */
  async storeNames(entries) {
    // A clock that is behind must not make this correction the older one.
    const earlier = entries.reduce((most, { start }) => Math.max(most, start.corrected || 0), 0);
    const now = Math.max(Math.floor(Date.now() / 1000), earlier + 1);
    for (let at = 0; at < entries.length; at += RENAMED_AT_ONCE) {
      const some = entries.slice(at, at + RENAMED_AT_ONCE);
      const starts = some.map(({ firstLine, names }) => [firstLine, names]);
      /** @type {string[]} */
      const lines = await ask("renamed", starts, now);
      some.forEach((entry, at) => {
        entry.change(lines[at] + entry.game.text.slice(entry.firstLine.length));
      });
    }
    await this.#storage.store(entries.map(({ game }) => game));
  }

  /** @param {Entry[]} entries */
  remove(entries) {
    for (const entry of entries) {
      const others = this.#withId(entry.id);
      others.splice(others.indexOf(entry), 1);
    }
    this.#number();
    this.#storage.removed = [...this.#storage.removed, ...entries.map(({ id }) => id)];
    return this.#storage.remove(entries.map(({ game }) => game));
  }

  /** Returns the games that have changed, or are not yet stored. @param {Entry} entry */
  async #merge(entry) {
    const known = this.#withId(entry.id);
    const before = known.map(({ game }) => game.text);
    /** @type {{texts: string[]}} */
    const { texts } = known.length
      ? await ask("merged", [...before, entry.game.text])
      : { texts: [entry.game.text] };
    if (texts.length > known.length) known.push(entry);
    known.forEach((each, at) => {
      if (texts[at] !== each.game.text) each.change(texts[at]);
    });
    const games = known.map(({ game }) => game);
    return games.filter((game, at) => game.text !== before[at] || !this.#storage.has(game));
  }

  /**
   * Every pupil's log may have the same name. One with no game of the first's is "name (2)".
   * @param {string} name
   * @param {string[]} lines
   */
  async #labelFor(name, lines) {
    const taken = new Set(this.entries.map(({ file }) => file));
    if (!taken.has(name)) return name;
    /** @type {{texts?: string[]}} */
    const { texts = [] } = await ask("sort_out", lines, "");
    const met = texts
      .flatMap((text) => this.#withId(new Entry({ text }).id))
      .map(({ file }) => file);
    let label = name;
    for (let copy = 2; taken.has(label) && !met.includes(label); copy++)
      label = `${name} (${copy})`;
    return label;
  }

  /** The list itself, which may be added to. @param {string} id */
  #withId(id) {
    const entries = this.#byId.get(id) ?? [];
    this.#byId.set(id, entries);
    return entries;
  }

  #number() {
    const dated = [...this.#byId.values()].flat().map((entry) => ({ entry, time: entry.time }));
    this.entries = dated.sort((one, other) => one.time - other.time).map(({ entry }) => entry);
    this.entries.forEach((entry, at) => {
      entry.number = at + 1;
    });
  }
}
