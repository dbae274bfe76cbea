/** Runs `companion.py` away from the page, which then never waits for it. */

import { download, loadPython } from "../python.js";

/** @typedef {{Companion(facts: string): {ask(question: string): string}}} Module */

const started = loadPython("companion").then(({ python, facts, module }) => ({
  python,
  companion: /** @type {Module} */ (module).Companion(facts),
}));

addEventListener("message", async ({ data, ports: [port] }) => {
  try {
    const { python, companion } = await started;
    let reply = JSON.parse(companion.ask(data));
    if (reply.wants) {
      python.FS.writeFile(`/${reply.wants}`, await download(reply.wants), { canOwn: true });
      reply = JSON.parse(companion.ask(data));
    }
    port.postMessage(reply);
  } catch (error) {
    port.postMessage({ refusal: String(error) });
  }
});
