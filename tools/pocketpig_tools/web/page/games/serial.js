/** Collects a real gadget's games over Web Serial, and follows its play. */

import { localDate } from "../python.js";
import { ask } from "./companion.js";

const BAUD = 115_200; // USB ignores it, except that 1,200 can start the bootloader.
const POLL_MS = 250;
const PATIENCE_SECONDS = 4;
const NOTHING_LOST = "The gadget keeps every game that is not stored here.";

/**
 * @typedef {{games: string[], words: string[], state: "" | "collecting" | "following"}} Heard
 *
 * @typedef {object} Keeper
 * @property {() => Promise<void>} prepare
 * @property {(heard: Heard) => Promise<boolean>} take It says whether the games are stored.
 * @property {() => string} name For new games.
 */

/**
 * Resolves to a sentence on why it ended.
 * @param {Keeper} keeper
 * @param {AbortSignal} stop
 */
export async function collect(keeper, stop) {
  if (!navigator.serial) {
    return "This browser cannot talk to a gadget. Chrome and Edge can, and so can pocketpig log.";
  }
  const port = await navigator.serial.requestPort().catch(() => undefined);
  if (!port) return "No port was chosen.";
  await keeper.prepare();
  try {
    await port.open({ baudRate: BAUD, bufferSize: 65_536 });
  } catch {
    return "That port could not be opened. Close any program or tab that has it, and try again.";
  }
  const [reader, writer] = [port.readable?.getReader(), port.writable?.getWriter()];
  try {
    // The gadget speaks only to a host that has raised this.
    await port.setSignals({ dataTerminalReady: true }).catch(() => {});
    const ending = reader && writer && (await converse(reader, writer, keeper, stop));
    return ending ?? `The gadget was unplugged. ${NOTHING_LOST}`;
  } finally {
    reader?.releaseLock();
    writer?.releaseLock();
    await port.close().catch(() => {});
  }
}

/**
 * @param {ReadableStreamDefaultReader<Uint8Array>} reader
 * @param {WritableStreamDefaultWriter<Uint8Array>} writer
 * @param {Keeper} keeper
 * @param {AbortSignal} stop
 */
async function converse(reader, writer, keeper, stop) {
  const read = () => reader.read().catch(() => ({ done: true, value: undefined }));
  const opened = performance.now();
  let reading = read();
  while (!stop.aborted) {
    const got = await Promise.race([reading, new Promise((go) => setTimeout(go, POLL_MS))]);
    if (got?.done) return undefined;
    if (got) reading = read();
    const text = new TextDecoder().decode(got?.value).replace(/[^ -~\n]/g, "");
    const seconds = (performance.now() - opened) / 1000;
    const heard = await ask("exchange", text, seconds, localDate(), keeper.name());
    if (!(await keeper.take(heard))) return `The games could not be stored. ${NOTHING_LOST}`;
    if (!heard.state && seconds > PATIENCE_SECONDS) {
      return "No gadget answers on that port. It has two, so connect again and choose the other.";
    }
    if (heard.send) writer.write(new TextEncoder().encode(heard.send)).catch(() => {});
  }
  return "Disconnected.";
}
