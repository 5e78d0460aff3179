// Runs the rules core in Pyodide, away from the page's thread.
import { Downloads, StartError } from "./downloads.js";

/** @typedef {(text: string) => Promise<string>} Handler */
/** @typedef {{ask: Handler, qr: Handler}} Python */
/**
 * The little that we use of Pyodide.
 * @typedef {object} Pyodide
 * @property {{writeFile(path: string, content: Uint8Array): void}} FS
 * @property {(name: string) => any} pyimport
 */

// The rest of the progress bar stands for Python's own start.
const DOWNLOAD_SHARE = 0.9;
const REPORT_INTERVAL_MS = 200;
// How much of the wasm comes before the other files are asked for. The page may still be fetching
// Pyodide's script at first, and the core is best downloaded while Pyodide starts.
const SCRIPTS_AFTER = 0.3;
const CORE_AFTER = 0.955;
const CORE_PATH = "/core.zip";
const QR_PATH = "/qr.zip";

/** @type {Promise<Python | void>} */
let started;
/** @type {Downloads} */
let downloads;
/** The zip of all that a calculator does not need. @type {Promise<Uint8Array> | undefined} */
let rest;
let isRestAdded = false;
let nextReport = 0;

/** @param {MessageEvent<import("./protocol.js").ToWorker>} event */
self.onmessage = async ({ data: message }) => {
  if (message.type === "start") {
    started = startPython(message).catch(reportFailure);
    return;
  }
  const { type, id, request } = message;
  // Any other request is likely to need the rest, so that comes while Python starts.
  if (type === "ask" && !rest && !JSON.parse(request)?.calculator) downloadRest();
  const python = await started;
  if (!python) return;
  try {
    post({ type: "answer", id, answer: await python[type](request) });
  } catch (error) {
    // Python outlives its own exceptions, and a QR library that did not arrive.
    if (type === "qr" || (error instanceof Error && error.name === "PythonError")) {
      post({ type: "exception", id, detail: error instanceof Error ? error.message : String(error) });
    } else {
      reportFailure(error);
    }
  }
};

function downloadRest() {
  rest ??= downloads.wasmReaches(CORE_AFTER).then(() => downloads.zip("rest"));
  rest.catch(() => (rest = undefined)); // Whoever needs it next tries again.
  return rest;
}

/** @param {Pyodide} pyodide */
async function addRest(pyodide) {
  const zip = await downloadRest();
  if (!isRestAdded) pyodide.FS.writeFile(pyodide.pyimport("rest_finder").PATH, zip);
  isRestAdded = true;
}

/**
 * @param {import("./protocol.js").Start} start
 * @returns {Promise<Python>}
 */
async function startPython(start) {
  // Pyodide avoids WebAssembly GC on iOS, where it crashes. It tells an iPad from a Mac by this
  // property, which a worker lacks, and it looks as soon as its loader is imported.
  Object.defineProperty(navigator, "maxTouchPoints", { value: start.maxTouchPoints });
  downloads = new Downloads(start, reportProgress);
  const wasm = downloads.wasm();
  const library = downloads.zip("library");
  handOver(wasm, library);
  const [pyodide, core, setup] = await Promise.all([
    downloads.wasmReaches(SCRIPTS_AFTER).then(() => loadPyodide(start.runtime.abi)),
    downloads.wasmReaches(CORE_AFTER).then(() => downloads.zip("core")),
    downloads.wasmReaches(CORE_AFTER).then(() => downloads.bytes("setup")),
    wasm,
    library,
  ]);
  pyodide.FS.writeFile(CORE_PATH, core);
  pyodide.pyimport("sys").path.insert(0, CORE_PATH);
  const call = callerOfCore(pyodide);
  await call("start", new TextDecoder().decode(setup));
  // Collection was off for the start (see stand_ins.py). What the start made is never garbage.
  const gc = pyodide.pyimport("gc");
  gc.freeze();
  gc.enable();
  // For the memory benchmarks, and for anyone at the worker's console.
  Object.assign(self, { pyodide });
  post({ type: "ready" });
  return { ask: (request) => call("handle", request), qr: qrDrawer(pyodide) };
}

/**
 * Calls a function of the core. If it needs the rest of the modules, it is called again once
 * they have come.
 * @param {Pyodide} pyodide
 * @returns {(name: "start" | "handle", text: string) => Promise<string>}
 */
function callerOfCore(pyodide) {
  const { install, call, call_without_rest } = pyodide.pyimport("rest_finder");
  install();
  return async (name, text) => {
    const result = rest && name === "handle" ? false : call_without_rest(name, text);
    if (result !== false) return result;
    await addRest(pyodide);
    return call(name, text);
  };
}

/** @param {Pyodide} pyodide @returns {Handler} */
function qrDrawer(pyodide) {
  /** @type {((text: string) => string) | undefined} */
  let svg;
  return async (text) => {
    if (!svg) {
      const [zip] = await Promise.all([downloads.zip("qr"), addRest(pyodide)]);
      pyodide.FS.writeFile(QR_PATH, zip);
      pyodide.pyimport("sys").path.append(QR_PATH);
      svg = pyodide.pyimport("qr_code").svg;
    }
    return JSON.stringify(svg?.(text));
  };
}

/** @param {string} abi @returns {Promise<Pyodide>} */
async function loadPyodide(abi) {
  const [loader, glue] = await Promise.all([downloads.script("loader"), downloads.script("glue")]);
  return loader.loadPyodide({
    indexURL: new URL(".", downloads.url("wasm")).href,
    createPyodideModule: glue.default,
    // No packages are ever installed, so the published list of them is not shipped.
    lockFileContents: { info: { abi_version: abi }, packages: {} },
  });
}

/**
 * Give Pyodide's loader our own downloads. It has no option for that, and on its own it would show
 * no progress, and wait for ever after a failed download.
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {Promise<Uint8Array<ArrayBuffer>>} library
 */
function handOver(wasm, library) {
  // We report a failed download ourselves, so Pyodide's promise never settles.
  /** @type {() => Promise<never>} */
  const never = () => new Promise(() => {});
  self.fetch = async (url) =>
    new Response(String(url).endsWith(".zip") ? await library.catch(never) : null);
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    const module = await wasm.catch(never);
    const instantiating = WebAssembly.instantiate(module, imports);
    instantiating.catch(reportFailure);
    return { module, instance: await instantiating };
  };
}

/** @param {number} downloaded */
function reportProgress(downloaded) {
  // Each report repaints the page, which would slow a start from the cache.
  if (performance.now() < nextReport && downloaded < 1) return;
  nextReport = performance.now() + REPORT_INTERVAL_MS;
  post({ type: "progress", progress: downloaded * DOWNLOAD_SHARE });
}

/** @param {unknown} error */
function reportFailure(error) {
  const reason = error instanceof StartError ? error.reason : "crash";
  post({ type: "failed", reason, detail: String(error) });
}

/** @param {import("./protocol.js").FromWorker} message */
function post(message) {
  self.postMessage(message);
}
