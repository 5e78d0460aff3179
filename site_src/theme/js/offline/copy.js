// The page's side of the stored copy: starts the service worker, and keeps asking how things stand.
import { protectStorage } from "../device.js";
import { markOutdated, ownStamp } from "../navigation/version.js";
import { root } from "../site.js";
import { save } from "../storage.js";

/** @typedef {import("./protocol.js").Status} Status */

const SCRIPT = `${root}service-worker.js`;
const RECORD_VERSION = 1;
/** A new page gets this long to draw itself before the cache is checked. */
const SETTLE_MS = 1000;
/** A browser stops a worker that no page speaks to, even in the middle of a download. */
const TICK_MS = 5000;
const ROUTINE_MS = 10 * 60 * 1000;

/** @type {Status} */
export let status = { ready: false, onlyReads: true };
export const changes = new EventTarget();

let isStarted = false;
let onlyReads = true;
let retries = 0;
let checkedAt = 0;
let settling = 0;

/**
 * Stores the text alone. Called on every page until the whole site is wanted.
 * @param {() => Promise<unknown>} onWhole Called if the whole site turns out to be stored or wanted.
 * @param {AbortSignal} signal
 */
export function keepText(onWhole, signal) {
  if (signal.aborted) return;
  const tell = () => (status.ready || !status.onlyReads) && onWhole().catch(() => {});
  changes.addEventListener("change", tell, { signal });
  tell();
  start();
}

/** Called for every page that is shown once the whole site is wanted. */
export function keepWhole() {
  if (onlyReads) save("offline", RECORD_VERSION, {});
  onlyReads = false;
  start();
}

function start() {
  markDocument();
  clearTimeout(settling);
  if (isStarted) {
    settling = setTimeout(() => check(), SETTLE_MS);
    return;
  }
  isStarted = true;
  if (!navigator.serviceWorker) return show({ ready: false, obstacle: "unsupported" });
  navigator.serviceWorker.addEventListener("message", ({ source, data }) => {
    if (source instanceof ServiceWorker && source.scriptURL === SCRIPT) show(data);
  });
  navigator.serviceWorker.startMessages();
  // The worker holds its downloads back while Python loads or is being asked.
  const answered = new BroadcastChannel(`${root}answered`);
  for (const type of ["python-loading", "python-answered"]) {
    addEventListener(type, () => answered.postMessage(null));
  }
  addEventListener("online", () => check());
  document.addEventListener("visibilitychange", () => document.hidden || check());
  setInterval(tick, TICK_MS);
  check();
}

/** The reader's own request, which also asks the browser not to evict what is stored. */
export function askForCopy() {
  protectStorage();
  check(true);
}

/** @param {boolean} [asked] */
async function check(asked = false) {
  if (!navigator.serviceWorker) return;
  checkedAt = Date.now();
  try {
    const worker = await activeWorker();
    /** @type {import("./protocol.js").Check} */
    const message = {
      asked,
      onlyReads,
      controlled: navigator.serviceWorker.controller?.scriptURL === SCRIPT,
      shown: { url: location.href, stamp: ownStamp() },
    };
    worker.postMessage(message);
  } catch {
    const response = await fetch(SCRIPT, { cache: "no-store" }).catch(() => undefined);
    show({ ready: false, onlyReads, obstacle: response?.ok ? "unsupported" : "connection" });
  }
}

/** Looked up each time, as the browser may have evicted the worker with the files. */
async function activeWorker() {
  const found = await navigator.serviceWorker.getRegistration(root);
  if (found?.active?.scriptURL === SCRIPT) return activated(found.active);
  if (status.ready || status.hasText) show({ ready: false, onlyReads });
  const registration = await navigator.serviceWorker.register(SCRIPT, { type: "module" });
  return activated(registration.installing ?? registration.waiting ?? registration.active);
}

/** @param {ServiceWorker | null} worker */
async function activated(worker) {
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  if (worker?.state !== "activated") throw new Error("The service worker did not start");
  return worker;
}

/** @param {Status} next */
function show(next) {
  status = next;
  if (status.outdated) markOutdated();
  markDocument();
  changes.dispatchEvent(new Event("change"));
}

/** Checks soon while there is work to finish, but ever less often if it keeps failing. */
function tick() {
  const { ready, percent, obstacle } = status;
  // "unsupported" may pass too, as a half-deployed worker gives the same error.
  const mayPass = ["changing", "connection", "unsupported"].includes(obstacle ?? "");
  const isBusy = percent !== undefined || !(ready || obstacle);
  const backOff = Math.min(ROUTINE_MS, TICK_MS * (2 ** retries - 1));
  const wait = isBusy ? 0 : mayPass ? backOff : ROUTINE_MS;
  if (!mayPass && !isBusy) retries = 0;
  if (Date.now() - checkedAt < wait) return;
  if (mayPass) retries += 1;
  check();
}

function markDocument() {
  const { dataset } = document.documentElement;
  const wantsWhole = !onlyReads || !status.onlyReads;
  if (status.ready) dataset.offline = "ready";
  else if (wantsWhole) dataset.offline = status.percent === undefined ? "no" : "storing";
  else if (status.hasText) dataset.offline = "text";
  else delete dataset.offline;
}
