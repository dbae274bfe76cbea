/**
 * Keeps the gadget's state and its finished games in IndexedDB.
 *
 * A new tab asks for the gadget, and the one that has it hands it over, stored or not. In case that
 * one is frozen, each write raises a revision, and is made only if the stored revision is this tab's.
 * Any tab may still add the games that it had finished. No two have one id, so that does no harm.
 */

const NAME = `pocketpig ${new URL(".", location.href).pathname}`; // A host may have several sites.
const VERSION = 1;
const TRIES = 3;
const PATIENCE_MS = 6000;
const HANDOVER_MS = 1000;
const RETRY_MS = 3000;
const BLOCKED =
  "This browser will not store games. Play on, and use Save games, under My games, before you leave.";
const FULL =
  "Storage is full or failing. Play on, and use Save games, under My games, before you leave.";

/**
 * @typedef {{revision: number, state: string, seen: string[], name?: string}} Gadget
 * @typedef {{text: string, key?: IDBValidKey, isDownloaded?: boolean}} Game Its log's lines.
 */

export class Storage {
  /** @type {Gadget} */
  #gadget = { revision: 0, state: "", seen: [] };
  /** @type {Set<Game>} */
  #unsavedGames = new Set();
  /** @type {IDBDatabase | undefined} */
  #database;
  #isOurs = false;
  #wasOurs = false;
  #retry = 0;
  /** Whether a reload would lose nothing, as of the last write. */
  isSaved = false;
  #writes = Promise.resolve();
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
      if (data !== "wanted" || !this.#isOurs) return;
      this.#giveWay();
      this.#otherTabs.postMessage(this.#gadget);
    });
  }

  get hasUnsavedGames() {
    return [...this.#unsavedGames].some((game) => !game.isDownloaded);
  }

  get wouldLoseAGame() {
    const isInAGame = JSON.parse(this.#gadget.state || "{}").logbook?.lines.length > 1;
    return this.hasUnsavedGames || (isInAGame && !this.isSaved && (this.#isOurs || !this.#wasOurs));
  }

  /** Whose games these are. */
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
      await this.#transact("readonly", (stored) => {
        this.#gadget = { ...this.#gadget, ...stored, ...handed, revision: stored?.revision ?? 0 };
      });
      this.#isOurs = this.#wasOurs = true;
      this.#writeSoon();
    } catch {
      this.#onTrouble(BLOCKED);
    }
    return this.#gadget.state;
  }

  /** Finds out whether another tab has taken the gadget. */
  check() {
    const look = () => this.#transact("readonly", (stored) => this.#isStillOurs(stored));
    this.#writes = this.#writes.then(look).catch(ignore);
    return this.#writes;
  }

  /** @param {{state: string, games: string[]}} news */
  keep({ state, games }) {
    this.#gadget.state = state;
    this.store(games.map((text) => ({ text })));
  }

  /** New games or changed ones. Resolves to whether they are stored. @param {Game[]} games */
  async store(games) {
    for (const game of games) this.#unsavedGames.add(Object.assign(game, { isDownloaded: false }));
    if (games.length) navigator.storage?.persist?.().catch(ignore);
    this.#writeSoon();
    await this.#writes;
    return games.every((game) => this.has(game));
  }

  /** @param {Game} game One that `games` gave or `store` took. */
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
    const read = this.#writes.then(async () => {
      /** @type {[IDBRequest<IDBValidKey[]>, IDBRequest<string[]>] | undefined} */
      let found;
      await this.#transact("readonly", (_stored, _gadgets, games) => {
        found = [games.getAllKeys(), games.getAll()];
      }).catch(() => {
        if (this.#wasOurs) throw new Error("your stored games could not be read; try again");
      });
      const [keys, texts] = [found?.[0].result ?? [], found?.[1].result ?? []];
      const changed = new Set([...this.#unsavedGames].map(({ key }) => key));
      const stored = keys.map((key, at) => ({ key, text: texts[at] }));
      return [...stored.filter(({ key }) => !changed.has(key)), ...this.#unsavedGames];
    });
    this.#writes = read.then(ignore, ignore);
    return read;
  }

  /** They can be worked out again, so a failure costs only time. @returns {Promise<any>} */
  async verdicts() {
    /** @type {IDBRequest | undefined} */
    let found;
    await this.#transact("readonly", (_stored, gadgets) => {
      found = gadgets.get("verdicts");
    }).catch(ignore);
    return found?.result;
  }

  /** @param {object} verdicts */
  keepVerdicts(verdicts) {
    this.#transact("readwrite", (_, gadgets) => gadgets.put(verdicts, "verdicts")).catch(ignore);
  }

  /** Each tab holds a share of one lock, so that a lone tab need not wait for an answer. */
  async #askForTheGadget() {
    const { held } = await navigator.locks.query();
    navigator.locks.request(NAME, { mode: "shared" }, () => new Promise(ignore));
    if (!held?.some(({ name }) => name === NAME)) return undefined;
    return new Promise((resolve) => {
      this.#otherTabs.onmessage = ({ data }) => data.seen && resolve(data);
      AbortSignal.timeout(HANDOVER_MS).onabort = () => resolve(undefined);
      this.#otherTabs.postMessage("wanted");
    });
  }

  #writeSoon() {
    if (this.#isWriteWaiting) return;
    this.#isWriteWaiting = true;
    this.#writes = this.#writes.then(() => {
      this.#isWriteWaiting = false;
      return this.#isOurs || this.#unsavedGames.size ? this.#write() : undefined;
    });
  }

  /** What a failed write held goes into the next. */
  async #write() {
    const gadget = { ...this.#gadget, revision: this.#gadget.revision + 1 };
    const finished = [...this.#unsavedGames].map((game) => ({ game, text: game.text }));
    /** @type {IDBRequest<IDBValidKey>[]} */
    let puts = [];
    try {
      await this.#transact("readwrite", (stored, gadgets, games) => {
        if (this.#isStillOurs(stored)) gadgets.put(gadget, "gadget");
        puts = finished.map(({ game, text }) => games.put(text, game.key));
      });
      this.#gadget.revision = gadget.revision;
      finished.forEach(({ game, text }, at) => {
        game.key = puts[at].result;
        if (game.text === text) this.#unsavedGames.delete(game);
      });
      this.isSaved = this.#isOurs;
      if (this.#wasOurs) this.#onTrouble("");
    } catch {
      this.isSaved = false;
      this.#onTrouble(this.#wasOurs ? FULL : BLOCKED);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.#writeSoon(), RETRY_MS);
    }
  }

  /** @param {Gadget | undefined} stored */
  #isStillOurs(stored) {
    if (this.#isOurs && stored && stored.revision !== this.#gadget.revision) this.#giveWay();
    return this.#isOurs;
  }

  #giveWay() {
    this.#isOurs = false;
    this.#onTaken();
    this.#writeSoon();
  }

  /**
   * All of `work` is done, or none of it.
   * @param {IDBTransactionMode} mode
   * @param {(stored: Gadget | undefined, gadgets: IDBObjectStore, games: IDBObjectStore) => void} work
   */
  async #transact(mode, work, tries = TRIES) {
    try {
      this.#database ??= await open();
      const transaction = this.#database.transaction(["gadget", "games"], mode);
      const gadgets = transaction.objectStore("gadget");
      const reading = gadgets.get("gadget");
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
        reading.onsuccess = () => {
          try {
            work(reading.result, gadgets, transaction.objectStore("games"));
          } catch {
            transaction.abort();
          }
        };
      });
    } catch (error) {
      this.#database?.close(); // A phone may have cut the connection, so the next try makes another.
      this.#database = undefined;
      if (tries === 1) throw error;
      await this.#transact(mode, work, tries - 1);
    }
  }
}

function ignore() {}

/** @returns {Promise<IDBDatabase>} */
function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("gadget");
      request.result.createObjectStore("games", { autoIncrement: true });
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
    setTimeout(reject, PATIENCE_MS);
  });
}
