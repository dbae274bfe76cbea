/**
 * Keeps the gadget's state and its finished games in the browser.
 *
 * It is a write-behind cache with optimistic locking. Changes are made in memory at once, and one
 * write at a time carries all that has changed to the database. These are always true:
 *
 * - Only one tab owns the gadget. A new tab asks for it, and the owner hands it over from memory.
 * - The owner may be frozen, and not answer. So each write raises the gadget's revision, and a tab
 *   that finds a revision which is not its own has lost the gadget, and no longer writes it.
 * - The gadget and the games that it has finished are written in one transaction.
 * - A game stays in memory until it is stored. Any tab may store its games, owner or not.
 * - What the owner cannot store, it gives to the other tabs, so closing it loses nothing.
 */

import { NAME, pause, transact } from "./database.js";

const HANDOVER_MS = 1000;
const RETRY_MS = 3000;
const MOST_PEOPLE = 4;
const GAMES_READ_AT_ONCE = 500;
const BLOCKED = "This browser is not storing games. Play on, and save them before you leave.";
const FULL = "Storage is full or failing. Play on, and save your games before you leave.";

/**
 * @typedef {object} Gadget
 * @property {number} revision
 * @property {number} [writer] A random number, which stands for the tab that wrote it.
 * @property {string} state The firmware's memory.
 * @property {string[]} seen The messages that are shown only once.
 * @property {string} [name] Of the first person in new games.
 * @property {string[]} [others] Of the rest.
 * @property {string[]} [removed] The ids of games that are not to be collected again.
 *
 * @typedef {{text: string, key?: IDBValidKey, isDownloaded?: boolean, isRemoved?: boolean}} Game
 *   `text` is its lines of a log. It has a `key` once it has been stored.
 * @typedef {{gadget: Gadget, games: Game[], isHandover?: boolean}} Unsaved All that a tab has only in memory.
 */

export class Storage {
  /** @type {Gadget} */
  #gadget = { revision: 0, state: "", seen: [] };
  /** @type {Set<Game>} */
  #unsavedGames = new Set();
  /**
   * A tab that could not read the database plays on a spare gadget, which is never stored.
   * @type {"owner" | "gave way" | "spare"}
   */
  #role = "spare";
  #hasReadTheDatabase = false;
  #writer = Math.random();
  #retryTimer = 0;
  /** Whether a reload would lose nothing, as of the last write. */
  isSaved = false;
  /** Reads and writes wait for this, so they happen in the order in which they were asked for. */
  #queue = Promise.resolve();
  #isWriteWaiting = false;
  #isReloading = false;
  #otherTabs = new BroadcastChannel(NAME);
  #onTrouble;
  #onTaken;

  /**
   * @param {(words: string) => void} onTrouble It gets no words when the trouble is over.
   * @param {() => void} onTaken Another tab has the gadget.
   */
  constructor(onTrouble, onTaken) {
    this.#onTrouble = onTrouble;
    this.#onTaken = onTaken;
    this.#otherTabs.addEventListener("message", ({ data }) => {
      if (data !== "wanted") {
        if (this.#role === "gave way") this.#adopt(data);
      } else if (this.#role === "owner") {
        this.#giveWay();
        this.#otherTabs.postMessage({ ...this.#unsaved(), isHandover: true });
      } else if (this.#role === "gave way" && !this.isSaved) {
        // The owner may have closed. If it has not, its answer is the later one to count.
        this.#otherTabs.postMessage(this.#unsaved());
      }
    });
  }

  get hasUnsavedGames() {
    return [...this.#unsavedGames].some((game) => !game.isDownloaded && !game.isRemoved);
  }

  get wouldLoseAGame() {
    const isInAGame = JSON.parse(this.#gadget.state || "{}").logbook?.lines.length > 1; // More than its start.
    const isOnlyHere = isInAGame && !this.isSaved && this.#role !== "gave way";
    return !this.#isReloading && (this.hasUnsavedGames || isOnlyHere);
  }

  /** The names that new games get, for the people's seats in order. */
  get people() {
    const names = [this.#gadget.name, ...(this.#gadget.others ?? [])];
    return Array.from({ length: MOST_PEOPLE }, (_, at) => names[at] ?? "");
  }

  set people([name, ...others]) {
    Object.assign(this.#gadget, { name, others });
    this.#writeSoon();
  }

  get removed() {
    return this.#gadget.removed ?? [];
  }

  set removed(ids) {
    this.#gadget.removed = [...new Set(ids)];
  }

  /** Takes the gadget for this tab, and returns its state. */
  async take() {
    /** @type {Unsaved | null} */
    const carried = history.state;
    history.replaceState(null, "");
    const handed = await this.#askForTheGadget().catch(() => []);
    try {
      await transact("readonly", (stored) => Object.assign(this.#gadget, stored));
      [this.#role, this.#hasReadTheDatabase] = ["owner", true];
    } catch {
      this.#onTrouble(BLOCKED);
    }
    for (const unsaved of [...(carried ? [carried] : []), ...handed]) this.#adopt(unsaved);
    this.#writeSoon();
    return this.#gadget.state;
  }

  /** The history keeps what is not stored meanwhile, since it has room when storage has none. */
  reload() {
    try {
      history.replaceState(this.#unsaved(), "");
      this.#isReloading = true;
    } catch {
      // It is too much, so the browser will ask first.
    }
    location.reload();
  }

  /** Finds out whether another tab has taken the gadget, unless that is slow. */
  check() {
    const look = () => transact("readonly", (stored) => this.#checkOwnership(stored));
    this.#queue = this.#queue.then(look).catch(ignore);
    return Promise.race([this.#queue, pause(HANDOVER_MS / 2)]);
  }

  /** @param {{state: string, games: string[]}} news */
  keep({ state, games }) {
    this.#gadget.state = state;
    this.store(games.map((text) => ({ text })));
  }

  /** New games or changed ones. Resolves to whether they are stored. @param {Game[]} games */
  async store(games) {
    // A game that has changed is no longer the one in any file that the player saved.
    for (const game of games) this.#unsavedGames.add(Object.assign(game, { isDownloaded: false }));
    if (games.length) navigator.storage?.persist?.().catch(ignore);
    this.#writeSoon();
    await this.#queue;
    return games.every((game) => this.has(game));
  }

  /** @param {Game[]} games */
  remove(games) {
    return this.store(games.map((game) => Object.assign(game, { isRemoved: true })));
  }

  /** Whether it is stored as it now is. @param {Game} game One that `games` gave or `store` took. */
  has(game) {
    return !this.#unsavedGames.has(game);
  }

  /** Whether this is the first time for something that is said only once. @param {string} words */
  isNew(words) {
    if (this.#gadget.seen.includes(words)) return false;
    this.#gadget.seen.push(words);
    this.#writeSoon();
    return true;
  }

  /**
   * Each finished game, even those that could not be stored.
   * @param {IDBValidKey} [after] Games that were stored up to this key are left out.
   * @returns {Promise<Game[]>}
   */
  games(after) {
    const read = this.#queue.then(async () => {
      /** @type {Game[]} */
      let stored = [];
      await transact("readonly", (_stored, _gadgets, games) => {
        stored = [];
        readAll(games, stored, after);
      }).catch(() => {
        if (this.#hasReadTheDatabase)
          throw new Error("your stored games could not be read; try again");
      });
      const changed = new Set([...this.#unsavedGames].map(({ key }) => key));
      return [...stored.filter(({ key }) => !changed.has(key)), ...this.unsavedGames()];
    });
    this.#queue = read.then(ignore, ignore);
    return read;
  }

  /**
   * A quick look: how many games are stored, and the last few. A failure finds none.
   * @param {number} most
   */
  async glance(most) {
    const found = { count: 0, texts: /** @type {string[]} */ ([]) };
    await transact("readonly", (_stored, _gadgets, games) => {
      const keys = games.getAllKeys();
      keys.onsuccess = () => {
        const texts = games.getAll(IDBKeyRange.lowerBound(keys.result.at(-most) ?? 0));
        texts.onsuccess = () =>
          Object.assign(found, { count: keys.result.length, texts: texts.result });
      };
    }).catch(ignore);
    return found;
  }

  /** Those that are only in memory. */
  unsavedGames() {
    return [...this.#unsavedGames].filter(({ isRemoved }) => !isRemoved);
  }

  /** Reviews that were made before. A failure costs only time. @returns {Promise<any>} */
  async verdicts() {
    /** @type {IDBRequest | undefined} */
    let found;
    return transact("readonly", (_stored, gadgets) => {
      found = gadgets.get("verdicts");
    }).then(() => found?.result, ignore);
  }

  /** @param {object} verdicts */
  keepVerdicts(verdicts) {
    transact("readwrite", (_, gadgets) => gadgets.put(verdicts, "verdicts")).catch(ignore);
  }

  /**
   * Resolves to what the other tabs have, with the owner's last. Each tab holds a share of one
   * lock, so that a lone tab need not wait for an answer.
   * @returns {Promise<Unsaved[]>}
   */
  async #askForTheGadget() {
    const { held } = await navigator.locks.query();
    navigator.locks.request(NAME, { mode: "shared" }, () => new Promise(ignore)); // Until the tab closes.
    if (!held?.some(({ name }) => name === NAME)) return [];
    /** @type {Unsaved[]} */
    const answers = [];
    const fromTheOwner = new Promise((resolve) => {
      this.#otherTabs.onmessage = ({ data }) => {
        if (data !== "wanted") answers.push(data);
        if (data.isHandover) resolve(undefined);
      };
    });
    this.#otherTabs.postMessage("wanted");
    await Promise.race([fromTheOwner, pause(HANDOVER_MS)]);
    this.#otherTabs.onmessage = null;
    return answers;
  }

  /** @returns {Unsaved} */
  #unsaved() {
    return { gadget: this.#gadget, games: [...this.#unsavedGames] };
  }

  /** Unless its owner hands it over, a gadget may be older than the stored one. @param {Unsaved} unsaved */
  #adopt({ gadget, games, isHandover }) {
    const revision = Math.max(gadget.revision, this.#gadget.revision);
    if (isHandover || gadget.revision === revision) this.#gadget = { ...gadget, revision };
    const known = new Set([...this.#unsavedGames].map(({ text }) => text));
    for (const game of games) if (!known.has(game.text)) this.#unsavedGames.add(game);
    this.isSaved = false;
  }

  #writeSoon() {
    if (this.#isWriteWaiting) return;
    this.#isWriteWaiting = true;
    this.#queue = this.#queue.then(() => {
      this.#isWriteWaiting = false;
      return this.#role !== "gave way" || this.#unsavedGames.size ? this.#write() : undefined;
    });
  }

  /** What a failed write held goes into the next. */
  async #write() {
    const changes = [...this.#unsavedGames].map((game) => ({ game, was: { ...game } }));
    /** @type {(IDBRequest<IDBValidKey> | undefined)[]} */
    let puts = [];
    let revision = 0;
    try {
      await transact("readwrite", (stored, gadgets, games) => {
        if (this.#role === "spare" && !stored) this.#role = "owner"; // There is none to spoil.
        if (this.#checkOwnership(stored)) {
          revision = (stored?.revision ?? 0) + 1;
          gadgets.put({ ...this.#gadget, revision, writer: this.#writer }, "gadget");
        }
        puts = changes.map(({ was: { text, key, isRemoved } }) => {
          if (isRemoved && key !== undefined) games.delete(key);
          return isRemoved ? undefined : games.put(text, key);
        });
      });
    } catch {
      return this.#tryAgainLater();
    }
    if (revision) Object.assign(this.#gadget, { revision, writer: this.#writer });
    changes.forEach(({ game, was }, at) => {
      game.key = puts[at]?.result;
      const isUnchangedSince = game.text === was.text && game.isRemoved === was.isRemoved;
      if (isUnchangedSince) this.#unsavedGames.delete(game);
    });
    [this.isSaved, this.#hasReadTheDatabase] = [this.#role === "owner", true];
    this.#onTrouble("");
  }

  #tryAgainLater() {
    this.isSaved = false;
    if (this.#role === "owner") this.#otherTabs.postMessage(this.#unsaved());
    this.#onTrouble(this.#hasReadTheDatabase ? FULL : BLOCKED);
    clearTimeout(this.#retryTimer);
    this.#retryTimer = setTimeout(() => this.#writeSoon(), RETRY_MS);
  }

  /**
   * Gives way if another tab has written. Returns whether this one still owns the gadget.
   * A write of its own that it gave up on may have gone through after all.
   * @param {Gadget | undefined} stored
   */
  #checkOwnership(stored) {
    const isAnothers = stored && stored.writer !== this.#writer;
    if (this.#role === "owner" && isAnothers && stored.revision !== this.#gadget.revision)
      this.#giveWay();
    return this.#role === "owner";
  }

  #giveWay() {
    this.#role = "gave way";
    this.#onTaken();
    this.#writeSoon(); // Only the games, from now on.
  }
}

/**
 * A few hundred at a time, so that a large store is not taken for a silent one.
 * @param {IDBObjectStore} store
 * @param {Game[]} games
 * @param {IDBValidKey} [after]
 */
function readAll(store, games, after) {
  const range = after === undefined ? undefined : IDBKeyRange.lowerBound(after, true);
  const keys = store.getAllKeys(range, GAMES_READ_AT_ONCE);
  const texts = store.getAll(range, GAMES_READ_AT_ONCE);
  texts.onsuccess = () => {
    games.push(...keys.result.map((key, at) => ({ key, text: texts.result[at] })));
    if (keys.result.length === GAMES_READ_AT_ONCE) readAll(store, games, keys.result.at(-1));
  };
}

function ignore() {}
