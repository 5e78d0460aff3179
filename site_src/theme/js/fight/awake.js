// Keeps the screen on, where the browser can.
import { lacksWakeLock } from "../device.js";
import { load, save } from "../storage.js";

const NAME = "awake";
const VERSION = 1;

/** @param {import("../core/session.js").Session} session */
export function connectWakeLock(session) {
  const { signal } = session;
  const button = session.find("[data-action=awake]");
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

  if (!("wakeLock" in navigator)) return;
  session.atOnce.awake = async () => {
    isWanted = button.getAttribute("aria-pressed") !== "true";
    save(NAME, VERSION, { on: isWanted });
    if (!(await follow())) session.notice(lacksWakeLock() ? "old_ios" : "sleepy");
  };
  button.hidden = false;
  // The browser lets go of the lock whenever the tab is hidden.
  document.addEventListener("visibilitychange", follow, { signal });
  signal.addEventListener("abort", follow);
  follow();
}
