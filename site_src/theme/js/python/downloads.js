// Fetches the runtime's files for the worker, with progress and a reason for every failure.

/**
 * @typedef {import("./protocol.js").Role} Role
 * @typedef {import("./protocol.js").Reason} Reason
 */

const STALL_MS = 30_000;

// Taken now, because the worker later points the global `fetch` at what is downloaded here.
const fetchFromNetwork = fetch.bind(self);

export class StartError extends Error {
  /**
   * @param {Reason} reason
   * @param {unknown} cause
   */
  constructor(reason, cause) {
    super(String(cause));
    this.reason = reason;
  }
}

export class Downloads {
  #start;
  #onProgress;
  #total;
  #received = 0;
  /** @type {{share: number, resolve: (value?: unknown) => void}[]} */
  #awaitingWasm = [];
  #wasmShare = 0;

  /**
   * @param {import("./protocol.js").Start} start
   * @param {(fraction: number) => void} onProgress
   */
  constructor(start, onProgress) {
    this.#start = start;
    this.#onProgress = onProgress;
    const all = Object.values(start.runtime.files).reduce((sum, file) => sum + file.size, 0);
    // These two come on demand, and have no part in the progress.
    this.#total = all - this.#size("qr") - this.#size("rest");
  }

  /** @param {Role} role */
  url(role) {
    return new URL(this.#start.runtime.files[role].url, this.#start.root).href;
  }

  /** @param {Role} role */
  async bytes(role) {
    const bytes = new Uint8Array(this.#size(role));
    await this.#read(role, await this.#open(role), (chunk, offset) => bytes.set(chunk, offset));
    return bytes;
  }

  /** A zip file, which is published with zlib's compression around it. @param {Role} role */
  async zip(role) {
    const compressed = new Blob([await this.bytes(role)]).stream();
    const zip = new Response(compressed.pipeThrough(new DecompressionStream("deflate")));
    return new Uint8Array(await inTime(zip.arrayBuffer()));
  }

  /** @param {Role} role */
  async script(role) {
    try {
      const module = await import(this.url(role));
      this.#count(role, this.#size(role));
      return module;
    } catch (error) {
      if (error instanceof SyntaxError) throw new StartError("unsupported", error);
      // A failed import hides the HTTP status, and a fetch shows it.
      await this.#open(role);
      throw new StartError("download", error);
    }
  }

  wasm() {
    if (this.#start.cache !== "default") return this.#downloadWasm();
    return this.#storedWasm().catch(() => this.#downloadWasm());
  }

  /** Resolves once this share of the wasm has arrived. @param {number} share */
  wasmReaches(share) {
    return new Promise((resolve) => {
      this.#awaitingWasm.push({ share, resolve });
      this.#wasmHasReached(0);
    });
  }

  /** @param {number} reached */
  #wasmHasReached(reached) {
    this.#wasmShare = Math.max(this.#wasmShare, reached);
    for (const { share, resolve } of this.#awaitingWasm) if (share <= this.#wasmShare) resolve();
  }

  /** Chromium reuses the machine code of earlier starts, but not if we read the response too. */
  async #storedWasm() {
    const request = fetchFromNetwork(this.url("wasm"), { cache: "only-if-cached", mode: "same-origin" });
    const stored = await inTime(request);
    if (stored.ok) this.#wasmHasReached(1);
    const module = await inTime(WebAssembly.compileStreaming(stored));
    this.#count("wasm", this.#size("wasm"));
    return module;
  }

  /** Compile the wasm while it arrives. */
  async #downloadWasm() {
    const response = await this.#open("wasm");
    const arrived = this.#read("wasm", response.clone(), (chunk, offset) =>
      this.#wasmHasReached((offset + chunk.length) / this.#size("wasm")),
    );
    const compiled =
      response.headers.get("Content-Type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : response.arrayBuffer().then(WebAssembly.compile);
    // A broken download fails the compiler too, so the download's error is reported first.
    compiled.catch(() => {});
    await arrived;
    return compiled.catch((error) => {
      throw error instanceof WebAssembly.CompileError ? new StartError("unsupported", error) : error;
    });
  }

  /** @param {Role} role */
  async #open(role) {
    const url = this.url(role);
    const response = await inTime(fetchFromNetwork(url, { cache: this.#start.cache }));
    if (response.ok) return response;
    // Paths carry content hashes, so a missing file means that the site has been deployed anew.
    const reason = response.status === 404 ? "outdated" : "download";
    throw new StartError(reason, `${url}: HTTP ${response.status}`);
  }

  /**
   * @param {Role} role
   * @param {Response} response
   * @param {(chunk: Uint8Array, offset: number) => void} onChunk
   */
  async #read(role, response, onChunk) {
    const size = this.#size(role);
    const reader = response.body?.getReader();
    let length = 0;
    while (reader) {
      const { done, value } = await inTime(reader.read());
      if (done) break;
      length += value.length;
      if (length > size) break;
      onChunk(value, length - value.length);
      this.#count(role, value.length);
    }
    if (length !== size) throw new StartError("download", `${response.url}: not ${size} bytes`);
  }

  /** @param {Role} role */
  #size(role) {
    return this.#start.runtime.files[role].size;
  }

  /** @param {Role} role @param {number} bytes */
  #count(role, bytes) {
    if (role === "qr" || role === "rest") return;
    this.#received += bytes;
    if (this.#received <= this.#total) this.#onProgress(this.#received / this.#total);
  }
}

/**
 * Wait for one step of a download. A connection that has gone silent counts as broken.
 * @template T
 * @param {Promise<T>} step
 * @returns {Promise<T>}
 */
function inTime(step) {
  return new Promise((resolve, reject) => {
    const giveUp = (/** @type {unknown} */ cause) => reject(new StartError("download", cause));
    const timer = setTimeout(giveUp, STALL_MS, "the connection went silent");
    step.then(resolve, giveUp).finally(() => clearTimeout(timer));
  });
}
