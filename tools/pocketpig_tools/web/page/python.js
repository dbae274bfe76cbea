/** MicroPython, with the site's drive. The page has one for the firmware, and its worker another. */

import { houseGames } from "./house.js";
import { loadMicroPython } from "./micropython.js";

const HOST = "pocketpig_tools.web.in_browser";
const STACK_WORDS = 8192;

/** @param {string} module One of `in_browser/`. */
export async function loadPython(module) {
  const [python, drive, house] = await Promise.all([
    loadMicroPython({ pystack: STACK_WORDS }),
    download("pocketpig.bin"),
    houseGames().catch(() => []),
  ]);
  let start = drive.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {{facts: string, files: [string, number][]}} */
  const { facts, files } = JSON.parse(new TextDecoder().decode(drive.subarray(0, start)));
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) {
    python.FS.mkdirTree(`/${folder}`);
  }
  for (const [path, size] of files) {
    python.FS.writeFile(`/${path}`, drive.subarray(start, start + size), { canOwn: true });
    start += size;
  }
  const built = house.length ? JSON.parse(facts) : {};
  for (const game of house) {
    Object.assign(built.values, game.values);
    if (!game.inMenu) continue;
    Object.assign(built.house, game.inMenu.house);
    Object.assign(built.lessons, game.inMenu.lessons);
    for (const [path, content] of Object.entries(game.files)) {
      python.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
      python.FS.writeFile(`/${path}`, content, { canOwn: true });
    }
  }
  const missing = python.pyimport(`${HOST}.missing`);
  /** @type {{supply(randomByte: () => number): void}} */ (missing).supply(randomByte);
  return {
    python,
    facts: house.length ? JSON.stringify(built) : facts,
    module: python.pyimport(`${HOST}.${module}`),
  };
}

/** @param {string} name */
export async function download(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${response.url} gave ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function randomByte() {
  return crypto.getRandomValues(new Uint8Array(1))[0];
}

/** As `pocketpig log` dates a line: 2030-01-31T18:05:00+01:00. */
export function localDate() {
  const east = -new Date().getTimezoneOffset() * 60_000;
  const zone = new Date(Math.abs(east)).toISOString().slice(11, 16);
  return `${new Date(Date.now() + east).toISOString().slice(0, 19)}${east < 0 ? "-" : "+"}${zone}`;
}
