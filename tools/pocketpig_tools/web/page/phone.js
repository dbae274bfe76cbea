/** What the page asks of the phone besides play: its screen, its downloads and its cache. */

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;
let isWanted = false;

// An iPhone grants the lock only within a tap.
addEventListener("click", () => keepScreenOn(isWanted));

/** Shaking is not touching, so the screen would go dark in mid-game. @param {boolean} on */
export function keepScreenOn(on) {
  isWanted = on;
  if (on) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => {
      wakeLock = undefined;
      return undefined;
    });
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, parts, type = "application/jsonl") {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {() => void} onNewBuild It is in the cache, and a reload would start it. */
export function workOffline(onNewBuild) {
  try {
    const workers = navigator.serviceWorker;
    let hasBuild = Boolean(workers.controller);
    workers.addEventListener("controllerchange", () => {
      if (hasBuild) onNewBuild();
      hasBuild = true;
    });
    const look = () => workers.register("offline.js").then((worker) => worker.update());
    look().catch(() => {});
    // The address without its last slash is beyond a worker's reach, but a redirect is remembered.
    const folder = new URL(".", location.href).pathname.slice(0, -1);
    if (folder && navigator.onLine) fetch(folder).catch(() => {});
    document.addEventListener("visibilitychange", () => document.hidden || look().catch(() => {}));
  } catch {
    // Without HTTPS or storage there are no workers, and the page still plays.
  }
}
