// Downloads files into the cache, a few at a time, and reports how far it has come.
import { isAttachment } from "./kinds.js";
import { root } from "./scope.js";
import { RefusedError, store } from "./server.js";
import { reportProgress } from "./status.js";

/** @typedef {import("./editions.js").SiteFile} SiteFile */

/** Fewer than a browser's six connections, so that the reader's own requests do not queue. */
const PARALLEL = 4;
/** Each request counts as this many bytes, or small pages would not move the progress bar. */
const REQUEST_BYTES = 50_000;
/** Storing takes the network and the processor from Python, so it waits until that has been idle. */
const PAUSE_MS = 500;
/** Each report redraws every open page, so progress waits for this much gain or time. */
const REPORT_PERCENT = 7;
const REPORT_MS = 500;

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
    reportProgress(percent);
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
      await store(file, (bytes) => {
        advance(bytes - counted);
        counted = bytes;
      });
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
