/** The two Pythons: the desk, which solves, and one for each batch of pupils' code. */

import { downloadPython } from "./downloads.js";
import { facts, showWork } from "./parts.js";

/** @typedef {{answer?: any, refusal?: string, key?: string, isLate?: boolean}} Reply */

const MEMORY = `pocketpig answers ${location.pathname}`;
const GRACE_MS = 2000;
const MOST_REMEMBERED = 12;

export class Stopped extends Error {}

export class Refusal extends Error {
  /** @param {Reply} reply */
  constructor({ refusal, key }) {
    super(refusal);
    this.key = key;
  }
}

/** One worker, which is asked one thing at a time. */
class Python {
  #worker;
  hasStarted = false;
  /** @type {(error: Error) => void} */
  #reject = () => {};

  /**
   * @param {Downloaded} downloaded
   * @param {string} name Of a class in the module of that name.
   */
  constructor({ files, script }, name) {
    const address = `data:text/javascript,${encodeURIComponent(script)}`;
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.postMessage({ files, module: name.toLowerCase(), name });
  }

  /**
   * @param {string} method
   * @param {unknown[]} args
   * @param {(news: any) => void} onNews
   * @returns {Promise<Reply>}
   */
  ask(method, args, onNews) {
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      this.#worker.onerror = () => reject(new Error("this browser could not start Python"));
      this.#worker.onmessage = ({ data }) => {
        this.hasStarted = true;
        if (data.news) onNews(JSON.parse(data.news));
        else if (data.reply) resolve(JSON.parse(data.reply));
        else reject(new Error(data.failure));
      };
      this.#worker.postMessage({ question: JSON.stringify([method, args]) });
    });
  }

  /** @param {Error} why */
  end(why) {
    this.#worker.terminate();
    this.#reject(why);
  }
}

class Late extends Error {}

/** @typedef {{files: Record<string, Blob>, script: string}} Downloaded */
/** @type {Promise<Downloaded> | undefined} */
let downloading;
/** @type {Python | undefined} */
let desk;
/** @type {Python | undefined} */
let interviewer;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let waiting = 0;
let begun = 0;
let isRunning = false;
let stopping = new AbortController();

/**
 * Asks a method of `desk.py`.
 * @param {string} method
 * @param {unknown[]} args
 * @returns {Promise<any>}
 */
export function ask(method, ...args) {
  return inTurn(async (downloaded) => {
    showWork(desk?.hasStarted ? "Working" : "Starting Python");
    desk ??= new Python(downloaded, "Desk");
    const reply = await desk
      .ask(method, args, ([label, done]) => showWork(label, done))
      .catch((error) => {
        desk?.end(error); // It may have run out of memory, so the next question gets another.
        desk = undefined;
        throw error;
      });
    if (reply.refusal) throw new Refusal(reply);
    return reply.answer;
  });
}

/**
 * As `ask`, but the latest answers are kept, so that a later visit need not wait for Python.
 * The site comes with those for the game that it opens on.
 * @param {string} method
 * @param {import("./parts.js").Typed} game
 */
export async function askOrRecall(method, game) {
  const question = JSON.stringify([facts.build, method, Object.entries(game).sort()]);
  const known = new Map([...facts.answers, ...remembered()]);
  if (known.has(question)) {
    if (!desk) ask("check", game).catch(() => {}); // It starts Python for what comes next.
    return known.get(question);
  }
  const answer = await ask(method, game);
  try {
    const latest = [...remembered(), [question, answer]].slice(-MOST_REMEMBERED);
    localStorage.setItem(MEMORY, JSON.stringify(latest));
  } catch {
    // Without storage it is only slower.
  }
  return answer;
}

/** @returns {[question: string, answer: any][]} */
function remembered() {
  try {
    return JSON.parse(localStorage.getItem(MEMORY) ?? "[]");
  } catch {
    return [];
  }
}

/**
 * Runs each strategy file. One that hangs or crashes takes only its own turn with it.
 * @param {Record<string, string>} typed
 * @param {Record<string, string>} files In base64, by name.
 * @returns {Promise<Record<string, Reply>>}
 */
export function interview(typed, files) {
  return inTurn(async (downloaded) => {
    const names = Object.keys(files);
    /** @type {[string, Reply][]} */
    const replies = [];
    for (const name of names) {
      showWork(`Asking ${name}`, replies.length / names.length);
      interviewer ??= new Python(downloaded, "Interviewer");
      replies.push([name, await replyOf(interviewer, [typed, name, files])]);
    }
    interviewer?.end(new Stopped());
    interviewer = undefined;
    return Object.fromEntries(replies);
  });
}

export function stop() {
  dropWhatWaits();
  endPythons();
}

/** For when the rules change. Python is slow to start, so work in hand first has time to end. */
export function giveUp() {
  dropWhatWaits();
  const stale = begun;
  setTimeout(() => isRunning && begun === stale && desk?.hasStarted && endPythons(), GRACE_MS);
}

function dropWhatWaits() {
  stopping.abort();
  stopping = new AbortController();
}

function endPythons() {
  for (const python of [desk, interviewer]) python?.end(new Stopped());
  desk = interviewer = undefined;
}

/**
 * @param {Python} python
 * @param {unknown[]} args
 * @returns {Promise<Reply>}
 */
async function replyOf(python, args) {
  let alarm = 0;
  try {
    return await python.ask("ask", args, ({ left }) => {
      clearTimeout(alarm);
      alarm = setTimeout(() => python.end(new Late()), 1000 * left);
    });
  } catch (error) {
    if (error instanceof Stopped) throw error;
    python.end(new Stopped());
    interviewer = undefined;
    return { isLate: error instanceof Late };
  } finally {
    clearTimeout(alarm);
  }
}

/**
 * @template T
 * @param {(downloaded: Downloaded) => Promise<T>} work
 */
function inTurn(work) {
  const { signal } = stopping;
  /** @type {Promise<never>} */
  const stopped = new Promise((_, reject) => {
    signal.addEventListener("abort", () => reject(new Stopped()));
  });
  const result = Promise.race([stopped, queue.then(download)]).then((downloaded) => {
    begun++;
    isRunning = true;
    return work(downloaded).finally(() => {
      isRunning = false;
    });
  });
  waiting++;
  queue = Promise.allSettled([queue, result]).then(() => --waiting || showWork(""));
  return result;
}

/** A download goes on after it is stopped, and after another has failed. @param {number} done */
function showDownload(done) {
  if (waiting) showWork("Fetching Python", done);
}

function download() {
  if (facts.trouble) throw new Refusal({ refusal: facts.trouble });
  downloading ??= downloadPython(facts.sizes, showDownload).then(
    async (files) => ({ files, script: await files["worker.js"].text() }),
    (error) => {
      downloading = undefined;
      const mend = "It needs the network once. Connect, and try again.";
      throw new Refusal({ refusal: `Python could not be fetched (${error.message}). ${mend}` });
    },
  );
  return downloading;
}
