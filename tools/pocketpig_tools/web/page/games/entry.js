/** A stored game, with what its first and last lines say. Only Python reads the rest. */

import { tidyName } from "../elements.js";

const NAME_KEYS = ["person", "person_2", "person_3", "person_4"];

let lastHandle = 0;

export class Entry {
  /** As `review` would number it in the saved log. */
  number = 0;
  /** What the worker knows its moves by. */
  handle = 0;
  /** @type {string[]} By seat. After a correction, they run ahead of its text for a moment. */
  names = [];
  /** @type {any} */
  start;

  /** @param {import("../storage.js").Game} game */
  constructor(game) {
    this.game = game;
    this.#read();
    this.handle = ++lastHandle;
    /** Its board and id, which different games may share. */
    this.id = JSON.stringify([this.start.board, this.start.game]);
  }

  /** @param {string} text */
  change(text) {
    const before = this.fingerprint;
    this.game.text = text;
    this.#read();
    if (this.fingerprint !== before) this.handle = ++lastHandle;
  }

  get firstLine() {
    return this.game.text.slice(0, this.game.text.indexOf("\n") + 1);
  }

  /** The same for the same moves, whatever the names. It ends with the last line's checksum. */
  get fingerprint() {
    const { text } = this.game;
    const moves = text.length - this.firstLine.length;
    return `${this.id} ${this.start.seq} ${moves} ${moves && text.slice(-11, -3)}`;
  }

  /** The log that it was opened from, if any. @returns {string} */
  get file() {
    return typeof this.start.from_file === "string" ? this.start.from_file : "";
  }

  get time() {
    return Date.parse(this.start.date) || 0;
  }

  /** Whether it has every line up to its end. */
  get isWhole() {
    const lines = this.game.text.trimEnd().split("\n");
    const last = JSON.parse(lines[lines.length - 1]);
    return last.event === "end" && last.seq === lines.length - 1;
  }

  #read() {
    const start = JSON.parse(this.firstLine);
    this.start = start;
    this.names = NAME_KEYS.map((key) =>
      typeof start[key] === "string" ? tidyName(start[key]) : "",
    );
  }
}
