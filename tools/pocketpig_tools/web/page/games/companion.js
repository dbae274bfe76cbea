/** Asks the methods of `companion.py`. It starts when this is first imported. */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const failed = new Promise((_, reject) => {
  worker.onerror = () => reject(new Error("the reviewer could not be loaded; reload the page"));
});
failed.catch(() => {}); // Whoever asks is told.

/**
 * Questions are answered in the order in which they are asked.
 * @param {string} method
 * @param {unknown[]} args
 * @returns {Promise<any>}
 */
export function ask(method, ...args) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ question: JSON.stringify([method, args]) }, [port2]);
  const answered = new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => {
      port1.close();
      "refusal" in data ? reject(new Error(data.refusal)) : resolve(data.answer);
    };
  });
  return Promise.race([answered, failed]);
}

/** Gives it games that later questions name by their handles. @param {[number, string][]} texts */
export function lend(texts) {
  worker.postMessage({ texts });
}
