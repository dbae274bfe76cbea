/** Loads the firmware into MicroPython, and gives it a pass whenever one is due. */

import { loadPython, localDate } from "./python.js";

/**
 * What a pass has changed. `in_browser/` writes it.
 * @typedef {object} News
 * @property {number} rest Milliseconds from this pass to the next.
 * @property {{frame: string, peak: number}} [leds]
 * @property {boolean} [awake]
 * @property {number[]} [tune]
 * @property {Scene} [scene]
 * @property {Line[]} [story]
 * @property {[before: string, score: string, after: string][]} [standing]
 * @property {{entries: [label: string, meaning: string][], place: number}} [list]
 * @property {Lesson} [lesson]
 * @property {boolean} [sound]
 * @property {string} [hinted] The game so far, if its latest event is a hint.
 * @property {{state: string, games: string[]}} [keep]
 *
 * @typedef {{game: string, lines: string[], isOnlyOnOffer?: boolean}} Lesson
 * @typedef {{words: string, seat?: number | null, replaces?: boolean, begins?: boolean, isNotice?: boolean}} Line
 *   It `replaces` the line before it, or `begins` a new game's story. A notice shows beside a list.
 *
 * @typedef {object} Scene
 * @property {number | null} seat Whose turn it is.
 * @property {string} name
 * @property {string} title
 * @property {string} caption
 * @property {string} shake
 * @property {string[]} short What each button does.
 * @property {string[]} long
 *
 * @typedef {object} Session
 * @property {(elapsed: number) => string} step
 * @property {(button: number, down: boolean) => void} move
 * @property {(button: number) => void} press_long
 * @property {() => void} drop_presses
 * @property {(x: number, y: number, z: number) => void} feel
 * @property {() => void} shake
 * @property {() => void} throw
 * @property {(place: number) => void} choose
 * @property {(people: string, isACorrection: boolean) => void} call_them
 *
 * @typedef {{Session(facts: string, stored: string, date: () => string): Session}} SessionModule
 */

const MOST_PASSES_AT_ONCE = 8;
const LONGEST_PASS_MS = 200;

/** @returns {Promise<(stored: string) => Session>} */
export async function loadFirmware() {
  const { facts, module } = await loadPython("session");
  return (stored) => /** @type {SessionModule} */ (module).Session(facts, stored, localDate);
}

export class Loop {
  #step;
  #onNews;
  #running = false;
  #timer = 0;
  #lastPass = 0;

  /**
   * @param {Session} session
   * @param {(news: News) => void} onNews
   */
  constructor(session, onNews) {
    this.#step = session.step;
    this.#onNews = onNews;
  }

  /** While it is stopped, no time passes for the firmware. @param {boolean} running */
  run(running) {
    if (running === this.#running) return;
    this.#running = running;
    this.#lastPass = Math.floor(performance.now());
    this.passNow();
  }

  passNow() {
    clearTimeout(this.#timer);
    let rest = 0;
    for (let passes = 0; this.#running && rest <= 0 && passes < MOST_PASSES_AT_ONCE; passes++) {
      const now = Math.floor(performance.now());
      /** @type {News} */
      const news = JSON.parse(this.#step(Math.min(now - this.#lastPass, LONGEST_PASS_MS)));
      this.#lastPass = now;
      rest = news.rest;
      this.#onNews(news);
    }
    if (this.#running) {
      this.#timer = setTimeout(() => this.passNow(), this.#lastPass + rest - performance.now());
    }
  }
}
