/** The page's IndexedDB database, as transactions that are tried again if they fail. */

export const NAME = `pocketpig ${new URL(".", import.meta.url).pathname}`; // A host may have several sites.
const VERSION = 1;
const TRIES = 3;
const PATIENCE_MS = 3000;

/** @type {IDBDatabase | undefined} */
let database;

/** The database has said nothing for too long. On an iPhone, it may never speak again. */
class Silence extends Error {}

/**
 * All of `work` is done, or none of it. It is given the stored gadget, and the two stores.
 * @param {IDBTransactionMode} mode
 * @param {(stored: any, gadgets: IDBObjectStore, games: IDBObjectStore) => void} work
 */
export async function transact(mode, work, tries = TRIES) {
  try {
    database ??= await open();
    await carryOut(database.transaction(["gadget", "games"], mode), work);
  } catch (error) {
    database?.close(); // A phone may have cut the connection, so the next try makes another.
    database = undefined;
    if (tries === 1 || error instanceof Silence) throw error;
    await transact(mode, work, tries - 1);
  }
}

/**
 * @param {IDBTransaction} transaction
 * @param {(stored: any, gadgets: IDBObjectStore, games: IDBObjectStore) => void} work
 */
function carryOut(transaction, work) {
  const gadgets = transaction.objectStore("gadget");
  const reading = gadgets.get("gadget");
  return new Promise((resolve, reject) => {
    let isWanted = true;
    const hear = onSilence(() => {
      isWanted = false;
      reject(new Silence());
    });
    transaction.addEventListener("success", hear, true); // Each request's, on its way down.
    transaction.oncomplete = resolve;
    transaction.onabort = reject;
    reading.onsuccess = () => {
      try {
        if (isWanted) work(reading.result, gadgets, transaction.objectStore("games"));
      } catch {
        transaction.abort();
      }
    };
  });
}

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
    onSilence(() => reject(new Silence()));
  });
}

/**
 * Returns what to call at each sign of life. It looks twice before it gives up, since the answer may
 * only be waiting behind the first look, on a page that was busy or frozen.
 * @param {() => void} giveUp
 */
function onSilence(giveUp) {
  let silentLooks = 0;
  /** @type {() => unknown} */
  const look = () => (++silentLooks > 2 ? giveUp() : pause(PATIENCE_MS / 2).then(look));
  look();
  return () => {
    silentLooks = 0;
  };
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => AbortSignal.timeout(ms).addEventListener("abort", resolve));
}
