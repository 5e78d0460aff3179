// Keeps the screen on, where the browser can.
import { lacksWakeLock } from "../device.js";
import { load, save } from "../storage.js";

const NAME = "awake";
const VERSION = 1;

/** Returns what the button does.
 * @param {HTMLElement} button @param {(notice: string) => void} refused
 * @param {AbortSignal} signal */
export function connectWakeLock(button, refused, signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let isWanted = load(NAME, VERSION)?.on === true;

  /** Tells whether the screen is as wanted. */
  async function follow() {
    const isNeeded = () => isWanted && !signal.aborted && !document.hidden;
    const mayAsk = isNeeded() && !lacksWakeLock();
    const next = mayAsk ? await navigator.wakeLock.request().catch(() => undefined) : undefined;
    lock?.release();
    lock = next;
    if (!isNeeded()) lock?.release();
    const isHeld = isNeeded() && lock !== undefined;
    button.setAttribute("aria-pressed", String(isHeld));
    return isHeld === isNeeded();
  }

  if ("wakeLock" in navigator) {
    button.hidden = false;
    // The browser lets go of the lock whenever the tab is hidden.
    document.addEventListener("visibilitychange", follow, { signal });
    signal.addEventListener("abort", follow);
    follow();
  }
  return async () => {
    isWanted = button.getAttribute("aria-pressed") !== "true";
    save(NAME, VERSION, { on: isWanted });
    if (!(await follow())) refused(lacksWakeLock() ? "old_ios" : "sleepy");
  };
}
