/** The games that the workshop has solved for this browser's gadget. */

import { transact } from "./database.js";

/**
 * One that was removed has only its `values` left, by which its past games are still judged.
 * @typedef {object} HouseGame
 * @property {string} slug
 * @property {string} name
 * @property {Record<string, string>} typed What was in the form.
 * @property {Record<string, Uint8Array>} files For the gadget's drive.
 * @property {{house: object, lessons: object}} [inMenu] What the menu says of it.
 * @property {object} values Names the files that have its chances.
 */

const KEY = "house games";

/** @returns {Promise<HouseGame[]>} */
export async function houseGames() {
  return (await read(KEY)) ?? [];
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array | undefined>}
 */
export function solvedFile(name) {
  return read(`file ${name}`);
}

/**
 * Takes any game of this name out of the menu, and puts another in if one is given.
 * @param {string} slug
 * @param {HouseGame} [game]
 * @param {Record<string, Uint8Array>} solved
 */
export function replaceInMenu(slug, game, solved = {}) {
  return transact("readwrite", (_, store) => {
    const reading = store.get(KEY);
    reading.onsuccess = () => {
      /** @type {HouseGame[]} */
      const games = reading.result ?? [];
      const others = games.map((old) => (old.slug === slug ? { values: old.values } : old));
      store.put(game ? [...others, game] : others, KEY);
      for (const [name, content] of Object.entries(solved)) store.put(content, `file ${name}`);
    };
  });
}

/** @param {string} key */
async function read(key) {
  /** @type {IDBRequest | undefined} */
  let reading;
  await transact("readonly", (_, store) => {
    reading = store.get(key);
  });
  return reading?.result;
}
