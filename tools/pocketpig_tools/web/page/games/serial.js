/** Collects a real gadget's games over Web Serial, and follows its play. */

import { localDate } from "../python.js";
import { ask } from "./companion.js";

const BAUD = 115_200; // USB ignores it, except that 1,200 can start the bootloader.
const POLL_MS = 250;
const PATIENCE_SECONDS = 4;
const NOTHING_LOST = "The gadget keeps every game that is not stored here.";
const INSTEAD = "Chrome or Edge on a computer can, and so can pocketpig log.";
const ON_ANDROID = `Most Android phones cannot talk to a gadget over USB. ${INSTEAD}`;
const IS_BUSY = "Close any program or tab that has it, and try again.";
const ON_LINUX =
  "On Linux you need to be in the dialout group (uucp on Arch): run " +
  `"sudo usermod -aG dialout $USER", and log in again. If you are in it: ${IS_BUSY}`;

/**
 * @typedef {{texts?: string[], words: string[], state: "" | "collecting" | "following", left: number}} Heard
 *
 * @typedef {object} Keeper
 * @property {() => Promise<void>} prepare
 * @property {(heard: Heard) => Promise<boolean>} take It says whether the games are stored.
 * @property {() => string[]} people For new games.
 */

/**
 * Resolves to a sentence on why it ended.
 * @param {Keeper} keeper
 * @param {AbortSignal} stop
 */
export async function collect(keeper, stop) {
  const isAndroid = /Android/.test(navigator.userAgent);
  if (!navigator.serial)
    return isAndroid ? ON_ANDROID : `This browser cannot talk to a gadget. ${INSTEAD}`;
  const port = await navigator.serial.requestPort().catch(() => undefined);
  if (!port) return isAndroid ? `No port was chosen. ${ON_ANDROID}` : "No port was chosen.";
  await keeper.prepare();
  try {
    await port.open({ baudRate: BAUD, bufferSize: 65_536 });
  } catch {
    const isLinux = /Linux/.test(navigator.userAgent) && !isAndroid;
    return `That port could not be opened. ${isLinux ? ON_LINUX : IS_BUSY}`;
  }
  const line = new Line(port);
  try {
    // The gadget speaks only to a host that has raised this.
    await port.setSignals({ dataTerminalReady: true }).catch(() => {});
    const ending = await converse(line, keeper, stop);
    return ending ?? `The gadget was unplugged. ${NOTHING_LOST}`;
  } finally {
    line.release();
    await port.close().catch(() => {});
  }
}

/**
 * @param {Line} line
 * @param {Keeper} keeper
 * @param {AbortSignal} stop
 */
async function converse(line, keeper, stop) {
  const opened = performance.now();
  let reading = line.read();
  while (!stop.aborted) {
    const got = await Promise.race([reading, new Promise((go) => setTimeout(go, POLL_MS))]);
    if (got?.done) return undefined;
    if (got) reading = line.read();
    const text = new TextDecoder().decode(got?.value).replace(/[^ -~\n]/g, "");
    const seconds = (performance.now() - opened) / 1000;
    const heard = await ask("exchange", text, seconds, localDate(), keeper.people());
    if (!(await keeper.take(heard))) return `The games could not be stored. ${NOTHING_LOST}`;
    if (!heard.state && seconds > PATIENCE_SECONDS) {
      return "No gadget answers on that port. It has two, so connect again and choose the other.";
    }
    if (heard.send) line.write(heard.send);
  }
  return "Disconnected.";
}

/**
 * An open port. An overrun or a garbled byte ends its stream but leaves it with a new one, and the
 * collector asks again for what was lost. Only a port that is gone has none.
 */
class Line {
  #port;
  /** @type {ReadableStreamDefaultReader<Uint8Array> | undefined} */
  #reader;
  /** @type {WritableStreamDefaultWriter<Uint8Array> | undefined} */
  #writer;
  #isReleased = false;

  /** @param {SerialPort} port */
  constructor(port) {
    this.#port = port;
  }

  async read() {
    while (!this.#isReleased) {
      this.#reader ??= this.#port.readable?.getReader();
      if (!this.#reader) break;
      try {
        return await this.#reader.read();
      } catch {
        this.#reader.releaseLock();
        this.#reader = undefined;
      }
    }
    return { done: true, value: undefined };
  }

  /** @param {string} text */
  write(text) {
    const writer = this.#writer ?? this.#port.writable?.getWriter();
    this.#writer = writer;
    writer?.write(new TextEncoder().encode(text)).catch(() => {
      writer.releaseLock();
      if (this.#writer === writer) this.#writer = undefined;
    });
  }

  release() {
    this.#isReleased = true;
    this.#reader?.releaseLock();
    this.#writer?.releaseLock();
  }
}
