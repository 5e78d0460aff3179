// Fetches the runtime's files for the worker, with progress and a reason for every failure.
import { watchedFetch } from "../watched-fetch.js";

/** @typedef {import("./protocol.js").Role} Role */

/** What the start waits for. The other files come on demand. @type {Role[]} */
const FIRST = ["loader", "glue", "wasm", "library", "core", "setup"];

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

export class Downloads {
  #start;
  #onProgress;
  /** @type {Partial<Record<Role, number>>} */
  #received = {};
  #arrivals = new EventTarget();

  /** @param {import("./protocol.js").Start} start @param {(share: number) => void} onProgress */
  constructor(start, onProgress) {
    this.#start = start;
    this.#onProgress = onProgress;
  }

  /** @param {Role} role */
  url(role) {
    return new URL(this.#start.runtime.files[role].url, this.#start.root).href;
  }

  /** @param {Role} role */
  async blob(role) {
    return new Blob(await (await this.#open(role)).readWhole());
  }

  /** A zip file, which is published with zlib's compression around it. @param {Role} role */
  async zip(role) {
    const zip = (await this.blob(role)).stream().pipeThrough(new DecompressionStream("deflate"));
    return new Uint8Array(await new Response(zip).arrayBuffer().catch(broken));
  }

  /** @param {Role} role */
  async script(role) {
    const module = await import(this.url(role)).catch(async (error) => {
      if (error instanceof SyntaxError) throw new StartError("unsupported", error);
      await this.#open(role); // A failed import hides the HTTP status, and a fetch shows it.
      broken(error);
    });
    this.#count(role, this.#size(role));
    return module;
  }

  wasm() {
    if (this.#start.cache !== "default") return this.#downloadWasm();
    return this.#storedWasm().catch(() => this.#downloadWasm());
  }

  /** Resolves once this share of the wasm has arrived. @param {number} share */
  async wasmReaches(share) {
    while ((this.#received.wasm ?? 0) < share * this.#size("wasm")) {
      await new Promise((next) => this.#arrivals.addEventListener("bytes", next, { once: true }));
    }
  }

  /** Chromium reuses the machine code of earlier starts, but not if we read the response too. */
  async #storedWasm() {
    const stored = await fetch(this.url("wasm"), { cache: "only-if-cached", mode: "same-origin" });
    if (stored.ok) this.#count("wasm", this.#size("wasm"));
    return WebAssembly.compileStreaming(stored);
  }

  /** Compiles the wasm while it arrives, if the host gives it the type that this takes. */
  async #downloadWasm() {
    const { response, readWhole } = await this.#open("wasm");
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
  async #open(role) {
    const url = this.url(role);
    const { cache } = this.#start;
    const { response, readChunks } = await watchedFetch(url, { cache }).catch(broken);
    // Paths carry content hashes, so a missing file means that the site has been deployed anew.
    if (response.status === 404) throw new StartError("outdated", `${url}: HTTP 404`);
    if (!response.ok) broken(`${url}: HTTP ${response.status}`);
    const readWhole = async () => {
      const chunks = await readChunks((bytes) => this.#count(role, bytes)).catch(broken);
      const size = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
      return size === this.#size(role) ? chunks : broken(`${url}: not ${this.#size(role)} bytes`);
    };
    return { response, readWhole };
  }

  /** @param {Role} role */
  #size(role) {
    return this.#start.runtime.files[role].size;
  }

  /** @param {Role} role @param {number} bytes All that has arrived of it. */
  #count(role, bytes) {
    if (!FIRST.includes(role) || bytes <= (this.#received[role] ?? 0)) return;
    this.#received[role] = Math.min(bytes, this.#size(role));
    this.#arrivals.dispatchEvent(new Event("bytes"));
    const received = FIRST.reduce((sum, each) => sum + (this.#received[each] ?? 0), 0);
    this.#onProgress(received / FIRST.reduce((sum, each) => sum + this.#size(each), 0));
  }
}
