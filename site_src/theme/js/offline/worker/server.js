// What the worker asks of the server: the list of files, and files that match it.
import { watchedFetch } from "../../watched-fetch.js";
import { contents, isAttachment, parseEdition, root } from "./editions.js";
import { report } from "./pages.js";

/** @typedef {import("./editions.js").SiteFile} SiteFile */

const LIST = new URL("app/files.json", root);
const REFUSALS = [401, 403, 404, 410];
/** Fewer than a browser's six connections, so that the reader's own requests do not queue. */
const PARALLEL = 4;
/** Each request counts as this many bytes, or small pages would not move the progress bar. */
const REQUEST_BYTES = 50_000;
/** Storing takes the network and the processor from Python, so it waits until that has been idle. */
const PAUSE_MS = 500;
/** Each report redraws every open page, so progress waits for this much gain or time. */
const REPORT_PERCENT = 7;
const REPORT_MS = 500;

/** The server has not got what the list promises, as in the middle of a deployment. */
export class MismatchError extends Error {}

/** It has not got the file at all, or will not give it. */
class RefusedError extends MismatchError {}

/**
 * `harcrend serve` forbids caching, and a server without the list has stopped serving this site.
 * In both cases a stored page must not hide the server's.
 * @param {Response} list
 */
function isLive(list) {
  return list.status === 404 || /no-store/.test(list.headers.get("Cache-Control") ?? "");
}

/** @param {number} patienceMs */
export function askIfLive(patienceMs) {
  const signal = AbortSignal.timeout(patienceMs);
  return fetch(LIST, { method: "HEAD", cache: "no-store", signal }).then(isLive, () => false);
}

/** The edition that the server has now, past the browser's cache. */
export async function fetchLatest() {
  const { response, readChunks } = await watchedFetch(LIST, { cache: "no-cache", priority: "low" });
  const text = await new Blob(await readChunks()).text();
  return { edition: response.ok ? parseEdition(text) : undefined, live: isLive(response) };
}

/**
 * Gets a file with exactly the listed content. The browser's cache is tried first, however old
 * its copy: that is what spares a second download of the runtime.
 * @param {SiteFile} file
 * @param {(bytes: number) => void} [onProgress] Called with the bytes received so far.
 */
export async function download(file, onProgress) {
  const path = file.path.replace(/(^|\/)index\.html$/, "$1");
  const url = new URL(path.split("/").map(encodeURIComponent).join("/"), root);
  let isRefused = false;
  for (const cache of /** @type {const} */ (["force-cache", "reload"])) {
    const { response, readChunks } = await watchedFetch(url, { cache, priority: "low" });
    const body = new Blob(await readChunks(onProgress));
    isRefused = REFUSALS.includes(response.status);
    // The status is ignored, as some hosts give 404.html only with a 404.
    if ((await sha256(body)).startsWith(file.hash)) {
      const type = response.headers.get("Content-Type");
      return new Response(body, { headers: type ? { "Content-Type": type } : {} });
    }
  }
  throw new (isRefused ? RefusedError : MismatchError)(`${url} is not the file that ${LIST} lists`);
}

/** @param {Blob} body */
async function sha256(body) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

let answeredAt = 0;
new BroadcastChannel(`${root}answered`).onmessage = () => (answeredAt = Date.now());

async function pause() {
  while (Math.abs(Date.now() - answeredAt) < PAUSE_MS) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS / 2));
  }
}

/** @param {SiteFile[]} files */
export function sizeOf(files) {
  return files.reduce((sum, { size }) => sum + size, 0);
}

/** Gives a function that counts received bytes towards all of these. @param {SiteFile[]} files */
export function progressOf(files) {
  const total = sizeOf(files) + files.length * REQUEST_BYTES;
  let done = 0;
  let shown = 0;
  let shownAt = 0;
  return (/** @type {number} */ bytes) => {
    done += bytes;
    const percent = Math.min(99, Math.floor((100 * done) / total));
    const isDue = percent >= shown + REPORT_PERCENT || Date.now() - shownAt > REPORT_MS;
    if (!total || percent <= shown || !isDue) return;
    [shown, shownAt] = [percent, Date.now()];
    report(() => ({ percent, obstacle: undefined }));
  };
}

/**
 * Stops at the first failure. What is stored by then stays, for the next attempt to build on.
 * @param {SiteFile[]} files
 * @param {(bytes: number) => void} advance
 * @returns {Promise<string[]>} The keys of the attachments that the server refuses to give.
 */
export async function storeAll(files, advance) {
  const queue = [...files];
  /** @type {string[]} */
  const withheld = [];

  /** @param {SiteFile} file */
  async function storeOne(file) {
    let counted = 0;
    await pause();
    try {
      const response = await download(file, (bytes) => {
        advance(bytes - counted);
        counted = bytes;
      });
      await contents.put(file.key, response);
    } catch (error) {
      if (error instanceof RefusedError && isAttachment(file.path)) return withheld.push(file.key);
      queue.length = 0;
      throw error;
    }
  }

  async function work() {
    for (let file; (file = queue.shift()); advance(REQUEST_BYTES)) await storeOne(file);
  }

  for (const result of await Promise.allSettled(Array.from({ length: PARALLEL }, work))) {
    if (result.status === "rejected") throw result.reason;
  }
  return withheld.sort();
}
