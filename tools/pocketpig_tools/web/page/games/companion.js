/** Asks the methods of `companion.py`, in a worker that starts when it is first needed. */

/** @type {{worker: Worker, failed: Promise<never>} | undefined} */
let started;

function start() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Promise<never>} */
  const failed = new Promise((_, reject) => {
    worker.onerror = () => reject(new Error("the reviewer could not be loaded; reload the page"));
  });
  return { worker, failed };
}

/**
 * Questions are answered in the order in which they are asked.
 * @param {string} method
 * @param {unknown[]} args
 * @returns {Promise<any>}
 */
export function ask(method, ...args) {
  started ??= start();
  const { port1, port2 } = new MessageChannel();
  started.worker.postMessage({ question: JSON.stringify([method, args]) }, [port2]);
  const answered = new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      "refusal" in data ? reject(new Error(data.refusal)) : resolve(data.answer);
    };
  });
  return Promise.race([answered, started.failed]);
}

/** Gives it games that later questions name by their handles. @param {[number, string][]} texts */
export function lend(texts) {
  started ??= start();
  started.worker.postMessage({ texts });
}
