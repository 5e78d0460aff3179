// Fetches the runtime's files for the worker, with progress and a reason for every failure.
import { watchedFetch } from "../watched-fetch.js";

/** @typedef {import("./protocol.js").Role} Role */

/** What the start waits for. The other files come on demand. @type {Role[]} */
const FIRST = ["loader", "glue", "wasm", "library", "core", "setup"];

/** @type {import("./protocol.js").Start} */
let start;
/** In bytes. @type {Partial<Record<Role, number>>} */
const received = {};
/** Fires "bytes" whenever more of the first files has arrived. */
export const arrivals = new EventTarget();

export class StartError extends Error {
  /** @param {import("./protocol.js").Reason} reason @param {unknown} cause */
  constructor(reason, cause) {
    super(String(cause));
    this.reason = reason;
  }
}

/** @param {unknown} cause @returns {never} */
function broken(cause) {
  throw new StartError("download", cause);
}

/** @param {Role} role */
export const urlOf = (role) => new URL(start.runtime.files[role].url, start.root).href;

/** @param {Role} role */
const sizeOf = (role) => start.runtime.files[role].size;

/** How much of these files has arrived, from 0 to 1. @param {Role[]} roles */
export function shareOf(roles = FIRST) {
  const bytes = roles.reduce((sum, role) => sum + (received[role] ?? 0), 0);
  return bytes / roles.reduce((sum, role) => sum + sizeOf(role), 0);
}

/** The first download, which the others wait for. @param {import("./protocol.js").Start} message */
export function begin(message) {
  start = message;
  return start.cache === "default" ? storedWasm().catch(downloadWasm) : downloadWasm();
}

/** Resolves once this share of the wasm has arrived. @param {number} share */
export async function wasmReaches(share) {
  while (shareOf(["wasm"]) < share) {
    await new Promise((next) => arrivals.addEventListener("bytes", next, { once: true }));
  }
}

/** @param {Role} role */
export async function blob(role) {
  return new Blob(await (await open(role)).readWhole());
}

/** A zip file, which is published with zlib's compression around it. @param {Role} role */
export async function zip(role) {
  const inflated = (await blob(role)).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(inflated).arrayBuffer().catch(broken));
}

/** @param {Role} role */
export async function script(role) {
  const module = await import(urlOf(role)).catch(async (error) => {
    if (error instanceof SyntaxError) throw new StartError("unsupported", error);
    await open(role); // A failed import hides the HTTP status, and a fetch shows it.
    broken(error);
  });
  count(role, sizeOf(role));
  return module;
}

/** Chromium reuses the machine code of earlier starts, but not if we read the response too. */
async function storedWasm() {
  const stored = await fetch(urlOf("wasm"), { cache: "only-if-cached", mode: "same-origin" });
  if (stored.ok) count("wasm", sizeOf("wasm"));
  return WebAssembly.compileStreaming(stored);
}

/** Compiles the wasm while it arrives, if the host gives it the type that this takes. */
async function downloadWasm() {
  const { response, readWhole } = await open("wasm");
  const compiled =
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response.clone())
      : response.clone().arrayBuffer().then(WebAssembly.compile);
  // A broken download fails the compiler too, so the download's error is reported first.
  compiled.catch(() => {});
  await readWhole();
  return compiled.catch((error) => {
    throw error instanceof WebAssembly.CompileError ? new StartError("unsupported", error) : error;
  });
}

/** @param {Role} role */
async function open(role) {
  const url = urlOf(role);
  const { response, readChunks } = await watchedFetch(url, { cache: start.cache }).catch(broken);
  // Paths carry content hashes, so a missing file means that the site has been deployed anew.
  if (response.status === 404) throw new StartError("outdated", `${url}: HTTP 404`);
  if (!response.ok) broken(`${url}: HTTP ${response.status}`);
  const readWhole = async () => {
    const chunks = await readChunks((bytes) => count(role, bytes)).catch(broken);
    const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
    return size === sizeOf(role) ? chunks : broken(`${url}: not ${sizeOf(role)} bytes`);
  };
  return { response, readWhole };
}

/** @param {Role} role @param {number} bytes All that has arrived of it. */
function count(role, bytes) {
  if (!FIRST.includes(role) || bytes <= (received[role] ?? 0)) return;
  received[role] = Math.min(bytes, sizeOf(role));
  arrivals.dispatchEvent(new Event("bytes"));
}
