/** Passes the phone's acceleration on. What counts as a shake is for the firmware to say. */

const PATIENCE_MS = 1500;
const REFUSED = "Motion is not allowed for this page, so shaking does nothing. Use the buttons.";
const NO_SENSOR = "No motion sensor answers here, so shaking does nothing. Use the buttons.";

/**
 * @param {(x: number, y: number, z: number) => void} onReading
 * @param {(why: string) => void} onNone
 */
export function feelMotion(onReading, onNone) {
  let hasFelt = false;
  window.addEventListener("devicemotion", ({ accelerationIncludingGravity: reading }) => {
    if (reading?.x == null || reading.y == null || reading.z == null) return;
    if (!hasFelt) document.body.classList.add("feels-motion");
    hasFelt = true;
    onReading(reading.x, reading.y, reading.z);
  });

  // An iPhone asks its owner, but only from within a tap.
  let hasAsked = false;
  async function ask() {
    if (hasAsked || hasFelt) return;
    hasAsked = true;
    /** @type {{name: string, requestPermission?: () => Promise<string>} | undefined} */
    const sensor = globalThis.DeviceMotionEvent;
    try {
      if ((await sensor?.requestPermission?.()) === "denied") onNone(REFUSED);
      else setTimeout(() => hasFelt || onNone(NO_SENSOR), PATIENCE_MS);
    } catch {
      hasAsked = false; // That did not count as a tap.
    }
  }
  addEventListener("click", ask);
  addEventListener("keyup", ask);
}
