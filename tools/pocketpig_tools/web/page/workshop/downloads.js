/** Fetches what the workers need. Pyodide is kept in a cache of its own, which outlasts a build. */

const CACHE = `pocketpig python ${new URL(".", location.href)}`;
const OURS = ["workshop/packages.zip", "workshop/worker.js"];

/**
 * @param {Record<string, number>} sizes Of each of Pyodide's files.
 * @param {(done: number) => void} onProgress
 * @returns {Promise<Record<string, Blob>>} By the last part of each name.
 */
export async function downloadPython(sizes, onProgress) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let received = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    received += bytes;
    onProgress(Math.min(1, received / total));
  };
  // Without storage it still works, though not offline.
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);

  /** @param {string} name */
  async function keptOrFetched(name) {
    const kept = await cache?.match(name).catch(() => undefined);
    if (kept) return kept.blob();
    const blob = await fetched(name, count);
    if (blob.size !== sizes[name]) throw new Error(`${name} came only in part`);
    cache?.put(name, new Response(blob)).catch(() => {});
    return blob;
  }

  const names = [...Object.keys(sizes), ...OURS];
  const blobs = await Promise.all(
    names.map((name) => (name in sizes ? keptOrFetched(name) : fetched(name, () => {}))),
  );
  for (const request of (await cache?.keys().catch(() => [])) ?? []) {
    if (!names.some((name) => request.url.endsWith(name))) cache?.delete(request);
  }
  return Object.fromEntries(names.map((name, at) => [name.split("/").at(-1), blobs[at]]));
}

/**
 * @param {string} name
 * @param {(bytes: number) => void} count
 */
async function fetched(name, count) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name} gave ${response.status}`);
  const parts = [];
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    count(part.value.length);
  }
  return new Blob(parts);
}
