/** The page's IndexedDB database, as transactions that are tried again if they fail. */

export const NAME = `pocketpig ${new URL(".", location.href).pathname}`; // A host may have several sites.
const VERSION = 1;
const TRIES = 3;
const PATIENCE_MS = 6000;

/** @type {IDBDatabase | undefined} */
let database;

/**
 * All of `work` is done, or none of it. It is given the stored gadget, and the two stores.
 * @param {IDBTransactionMode} mode
 * @param {(stored: any, gadgets: IDBObjectStore, games: IDBObjectStore) => void} work
 */
export async function transact(mode, work, tries = TRIES) {
  try {
    database ??= await open();
    const transaction = database.transaction(["gadget", "games"], mode);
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
    database?.close(); // A phone may have cut the connection, so the next try makes another.
    database = undefined;
    if (tries === 1) throw error;
    await transact(mode, work, tries - 1);
  }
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
    setTimeout(reject, PATIENCE_MS);
  });
}
