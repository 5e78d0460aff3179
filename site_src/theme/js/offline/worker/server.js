// What the worker asks of the server: the list of files, and files that match it.
import { contents, parseEdition } from "./editions.js";
import { root } from "./scope.js";

/** @typedef {import("./editions.js").SiteFile} SiteFile */

const LIST = new URL("app/files.json", root);
const SILENCE_MS = 30_000;
const REFUSALS = [401, 403, 404, 410];

/** The server has not got what the list promises, as in the middle of a deployment. */
export class MismatchError extends Error {}

/** It has not got the file at all, or will not give it. */
export class RefusedError extends MismatchError {}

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
  const { response, body } = await receive(LIST, "no-cache");
  const edition = response.ok ? parseEdition(await body.text()) : undefined;
  return { edition, live: isLive(response) };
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
    const { response, body } = await receive(url, cache, onProgress);
    isRefused = REFUSALS.includes(response.status);
    // The status is ignored, as some hosts give 404.html only with a 404.
    if ((await sha256(body)).startsWith(file.hash)) {
      const type = response.headers.get("Content-Type");
      return new Response(body, { headers: type ? { "Content-Type": type } : {} });
    }
  }
  throw new (isRefused ? RefusedError : MismatchError)(`${url} is not the file that ${LIST} lists`);
}

/** @param {SiteFile} file @param {(bytes: number) => void} onProgress */
export async function store(file, onProgress) {
  await contents.put(file.key, await download(file, onProgress));
}

/**
 * Reads a whole response. A connection that has gone silent counts as broken.
 * @param {URL} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} [onProgress]
 */
async function receive(url, cache, onProgress) {
  const silence = new AbortController();
  const countDown = () => setTimeout(() => silence.abort(), SILENCE_MS);
  let timer = countDown();
  try {
    const response = await fetch(url, { cache, signal: silence.signal, priority: "low" });
    const reader = response.body?.getReader();
    const chunks = [];
    for (let bytes = 0, step; (step = await reader?.read())?.value; ) {
      clearTimeout(timer);
      timer = countDown();
      chunks.push(step.value);
      bytes += step.value.length;
      onProgress?.(bytes);
    }
    return { response, body: new Blob(chunks) };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Blob} body */
async function sha256(body) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await body.arrayBuffer()));
  return [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
