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
 */

import { NAME, transact } from "./database.js";

const HANDOVER_MS = 1000;
const RETRY_MS = 3000;
const BLOCKED =
  "This browser will not store games. Play on, and use Save games, under My games, before you leave.";
const FULL =
  "Storage is full or failing. Play on, and use Save games, under My games, before you leave.";

/**
 * @typedef {{revision: number, state: string, seen: string[], name?: string}} Gadget
 *   `state` is the firmware's memory, and `seen` has the messages that are shown only once.
 * @typedef {{text: string, key?: IDBValidKey, isDownloaded?: boolean}} Game
 *   `text` is its lines of a log. It has a `key` once it has been stored.
 */

export class Storage {
  /** @type {Gadget} */
  #gadget = { revision: 0, state: "", seen: [] };
  /** @type {Set<Game>} */
  #unsavedGames = new Set();
  #ownsTheGadget = false;
  #hasOpenedTheDatabase = false;
  #retryTimer = 0;
  /** Whether a reload would lose nothing, as of the last write. */
  isSaved = false;
  /** Reads and writes wait for this, so they happen in the order in which they were asked for. */
  #queue = Promise.resolve();
  #isWriteWaiting = false;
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
      if (data !== "wanted" || !this.#ownsTheGadget) return;
      this.#giveWay();
      this.#otherTabs.postMessage(this.#gadget);
    });
  }

  get hasUnsavedGames() {
    return [...this.#unsavedGames].some((game) => !game.isDownloaded);
  }

  get wouldLoseAGame() {
    const isInAGame = JSON.parse(this.#gadget.state || "{}").logbook?.lines.length > 1; // More than its start.
    const isInAnotherTab = this.#hasOpenedTheDatabase && !this.#ownsTheGadget;
    return this.hasUnsavedGames || (isInAGame && !this.isSaved && !isInAnotherTab);
  }

  /** The name of the player whose games these are. */
  get name() {
    return this.#gadget.name ?? "";
  }

  set name(name) {
    this.#gadget.name = name;
    this.#writeSoon();
  }

  /** Takes the gadget for this tab, and returns its state. */
  async take() {
    const handed = await this.#askForTheGadget().catch(() => undefined);
    try {
      await transact("readonly", (stored) => {
        this.#gadget = { ...this.#gadget, ...stored, ...handed, revision: stored?.revision ?? 0 };
      });
      this.#ownsTheGadget = this.#hasOpenedTheDatabase = true;
      this.#writeSoon();
    } catch {
      this.#onTrouble(BLOCKED);
    }
    return this.#gadget.state;
  }

  /** Finds out whether another tab has taken the gadget. */
  check() {
    const look = () => transact("readonly", (stored) => this.#checkOwnership(stored));
    this.#queue = this.#queue.then(look).catch(ignore);
    return this.#queue;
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

  /** Each finished game, even those that could not be stored. @returns {Promise<Game[]>} */
  games() {
    const read = this.#queue.then(async () => {
      /** @type {[IDBRequest<IDBValidKey[]>, IDBRequest<string[]>] | undefined} */
      let found;
      await transact("readonly", (_stored, _gadgets, games) => {
        found = [games.getAllKeys(), games.getAll()];
      }).catch(() => {
        if (this.#hasOpenedTheDatabase)
          throw new Error("your stored games could not be read; try again");
      });
      const [keys, texts] = [found?.[0].result ?? [], found?.[1].result ?? []];
      const changed = new Set([...this.#unsavedGames].map(({ key }) => key));
      const stored = keys.map((key, at) => ({ key, text: texts[at] }));
      return [...stored.filter(({ key }) => !changed.has(key)), ...this.#unsavedGames];
    });
    this.#queue = read.then(ignore, ignore);
    return read;
  }

  /** Reviews that were made before. A failure costs only time. @returns {Promise<any>} */
  async verdicts() {
    /** @type {IDBRequest | undefined} */
    let found;
    await transact("readonly", (_stored, gadgets) => {
      found = gadgets.get("verdicts");
    }).catch(ignore);
    return found?.result;
  }

  /** @param {object} verdicts */
  keepVerdicts(verdicts) {
    transact("readwrite", (_, gadgets) => gadgets.put(verdicts, "verdicts")).catch(ignore);
  }

  /** Each tab holds a share of one lock, so that a lone tab need not wait for an answer. */
  async #askForTheGadget() {
    const { held } = await navigator.locks.query();
    navigator.locks.request(NAME, { mode: "shared" }, () => new Promise(ignore)); // Until the tab closes.
    if (!held?.some(({ name }) => name === NAME)) return undefined;
    return new Promise((resolve) => {
      this.#otherTabs.onmessage = ({ data }) => data !== "wanted" && resolve(data);
      AbortSignal.timeout(HANDOVER_MS).onabort = () => resolve(undefined);
      this.#otherTabs.postMessage("wanted");
    });
  }

  #writeSoon() {
    if (this.#isWriteWaiting) return;
    this.#isWriteWaiting = true;
    this.#queue = this.#queue.then(() => {
      this.#isWriteWaiting = false;
      return this.#ownsTheGadget || this.#unsavedGames.size ? this.#write() : undefined;
    });
  }

  /** What a failed write held goes into the next. */
  async #write() {
    const gadget = { ...this.#gadget, revision: this.#gadget.revision + 1 };
    const finished = [...this.#unsavedGames].map((game) => ({ game, text: game.text }));
    /** @type {IDBRequest<IDBValidKey>[]} */
    let puts = [];
    try {
      await transact("readwrite", (stored, gadgets, games) => {
        if (this.#checkOwnership(stored)) gadgets.put(gadget, "gadget");
        puts = finished.map(({ game, text }) => games.put(text, game.key));
      });
      this.#gadget.revision = gadget.revision;
      finished.forEach(({ game, text }, at) => {
        game.key = puts[at].result;
        const isUnchangedSince = game.text === text;
        if (isUnchangedSince) this.#unsavedGames.delete(game);
      });
      this.isSaved = this.#ownsTheGadget;
      if (this.#hasOpenedTheDatabase) this.#onTrouble("");
    } catch {
      this.isSaved = false;
      this.#onTrouble(this.#hasOpenedTheDatabase ? FULL : BLOCKED);
      clearTimeout(this.#retryTimer);
      this.#retryTimer = setTimeout(() => this.#writeSoon(), RETRY_MS);
    }
  }

  /** Gives way if another tab has written. Returns whether this one still owns the gadget.
   * @param {Gadget | undefined} stored */
  #checkOwnership(stored) {
    if (this.#ownsTheGadget && stored && stored.revision !== this.#gadget.revision) this.#giveWay();
    return this.#ownsTheGadget;
  }

  #giveWay() {
    this.#ownsTheGadget = false;
    this.#onTaken();
    this.#writeSoon(); // Only the games, from now on.
  }
}

function ignore() {}
