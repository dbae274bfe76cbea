/** Runs `companion.py` away from the page, which then never waits for it. */

import { solvedFile } from "../house.js";
import { download, loadPython } from "../python.js";

/**
 * @typedef {{ask(question: string): string}} Companion
 * @typedef {{Companion(facts: string, textOf: (handle: number) => unknown, give: (text: string) => unknown): Companion}} Module
 */

/** @type {Map<number, string>} They stay out of MicroPython's heap, which is slow when it is large. */
const texts = new Map();
/** @type {string[]} */
const given = [];
const started = loadPython("companion").then(({ python, facts, module }) => ({
  python,
  companion: /** @type {Module} */ (module).Companion(
    facts,
    (handle) => texts.get(handle),
    (text) => given.push(text),
  ),
}));
let queue = Promise.resolve();

addEventListener("message", ({ data, ports: [port] }) => {
  for (const [handle, text] of data.texts ?? []) texts.set(handle, text);
  if (!port) return;
  queue = queue
    .then(() => answer(data.question))
    .catch((error) => ({ refusal: String(error) }))
    .then((reply) => port.postMessage(reply));
});

/** Python cannot wait, so it names any file that it lacks and is asked again. @param {string} question */
async function answer(question) {
  const { python, companion } = await started;
  while (true) {
    const reply = JSON.parse(companion.ask(question));
    if (given.length) reply.answer.texts = given.splice(0);
    if (!reply.wants) return reply;
    const stored = await solvedFile(reply.wants).catch(() => undefined);
    const content = stored ?? (await download(reply.wants));
    python.FS.writeFile(`/${reply.wants}`, content, { canOwn: true });
  }
}
