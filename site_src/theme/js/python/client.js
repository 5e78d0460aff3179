// The page's side of Python: one worker for the life of the tab, started on first use.
import { config, root } from "../site.js";

/**
 * @typedef {import("./protocol.js").Reason} Reason
 * @typedef {{phase: "idle" | "loading" | "ready" | "failed", progress: number, reason?: Reason}} Status
 */

const WORKER_URL = new URL("worker.js", import.meta.url);

/** @type {Status} */
let status = { phase: "idle", progress: 0 };
const changes = new EventTarget();
/** @type {Map<number, {resolve: (answer: any) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastId = 0;

/** WebKit collects a worker that nothing refers to, even as it starts. @type {Worker | undefined} */
let worker;

/** Start Python, unless that has been tried already. */
export function start() {
  if (status.phase === "idle") launch("default");
}

/** Start again after a failure, past any bad copy in the browser's cache. */
export function retry() {
  if (status.phase === "failed") launch(status.reason === "crash" ? "reload" : "no-cache");
}

/**
 * Answer a request, once Python is ready. Bad input resolves to `{error}`. The promise rejects
 * if Python cannot start, or raises an exception over this request.
 * @param {object} request
 * @returns {Promise<any>}
 */
export function ask(request) {
  return call("ask", JSON.stringify(request));
}

/**
 * The SVG of a QR code. The library that draws it is fetched on the first call.
 * @param {string} text
 * @returns {Promise<string>}
 */
export function qrCode(text) {
  return call("qr", text);
}

/**
 * @param {"ask" | "qr"} type
 * @param {string} request
 * @returns {Promise<any>}
 */
function call(type, request) {
  start();
  return new Promise((resolve, reject) => {
    if (!worker) throw new Error(`Python is not running (${status.reason})`);
    const id = ++lastId;
    send({ type, id, request });
    waiting.set(id, { resolve, reject });
  });
}

/**
 * Call the listener with the status now, and at every change until the signal aborts.
 * @param {(status: Status) => void} listener
 * @param {AbortSignal} [signal]
 */
export function watch(listener, signal) {
  if (signal?.aborted) return;
  changes.addEventListener("change", () => listener(status), { signal });
  listener(status);
}

/** @param {RequestCache} cache */
function launch(cache) {
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
    fail("unsupported", "no WebAssembly or no workers");
    return;
  }
  const launched = new Worker(WORKER_URL, { type: "module" });
  worker = launched;
  launched.onmessage = (event) => worker === launched && receive(event.data);
  launched.onerror = async (event) => {
    const reason = await diagnose(event);
    if (worker === launched) fail(reason, event.message ?? "the worker did not load");
  };
  const { maxTouchPoints } = navigator;
  send({ type: "start", root: root.href, runtime: config.runtime, cache, maxTouchPoints });
  update({ phase: "loading", progress: 0 });
}

/**
 * An error with no message means that the worker's own script did not arrive.
 * @param {ErrorEvent} event
 * @returns {Promise<Reason>}
 */
async function diagnose(event) {
  if (event.message) return "crash";
  const response = await fetch(WORKER_URL, { cache: "no-store" }).catch(() => undefined);
  return response?.status === 404 ? "outdated" : "download";
}

/** @param {import("./protocol.js").ToWorker} message */
function send(message) {
  worker?.postMessage(message);
}

/** @param {import("./protocol.js").FromWorker} message */
function receive(message) {
  switch (message.type) {
    case "progress":
      dispatchEvent(new Event("python-loading"));
      return update({ phase: "loading", progress: message.progress });
    case "ready":
      return update({ phase: "ready", progress: 1 });
    case "failed":
      return fail(message.reason, message.detail);
    case "answer":
      waiting.get(message.id)?.resolve(JSON.parse(message.answer));
      dispatchEvent(new Event("python-answered"));
      break;
    case "exception":
      waiting.get(message.id)?.reject(new Error(message.detail));
  }
  waiting.delete(message.id);
}

/**
 * @param {Reason} reason
 * @param {string} detail
 */
function fail(reason, detail) {
  const error = new Error(`Python stopped (${reason}): ${detail}`);
  console.warn(error.message);
  worker?.terminate();
  worker = undefined;
  for (const { reject } of waiting.values()) reject(error);
  waiting.clear();
  update({ phase: "failed", progress: 0, reason });
}

/** @param {Status} next */
function update(next) {
  status = next;
  changes.dispatchEvent(new Event("change"));
}
