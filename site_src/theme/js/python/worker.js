// Runs the rules core in Pyodide, away from the page's thread.
import { Downloads, StartError } from "./downloads.js";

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

/** @type {Downloads} */
let downloads;
/** @type {Pyodide} */
let pyodide;
/** The functions of rest_finder.py. @type {Record<string, (name: string, text: string) => any>} */
let core;
/** True unless the start has failed. @type {Promise<boolean | void>} */
let started;
/** The zip of all that a calculator does not need. @type {Promise<Uint8Array> | undefined} */
let rest;
const written = new Set();
let nextReport = 0;

/** @param {MessageEvent<import("./protocol.js").ToWorker>} event */
self.onmessage = async ({ data: message }) => {
  if (message.type === "start") {
    started = startPython(message).then(() => true, reportFailure);
    return;
  }
  const { type, id, request } = message;
  // Any other request is likely to need the rest, so that comes while Python starts.
  if (type === "ask" && !rest && !JSON.parse(request)?.calculator) downloadRest();
  if (!(await started)) return;
  try {
    const answer = await (type === "qr" ? drawQrCode(request) : callCore("handle", request));
    post({ type: "answer", id, answer });
  } catch (error) {
    // Python outlives its own exceptions, and a QR library that did not arrive.
    if (type === "qr" || (error instanceof Error && error.name === "PythonError")) {
      post({ type: "exception", id, detail: error instanceof Error ? error.message : String(error) });
    } else {
      reportFailure(error);
    }
  }
};

/** @param {import("./protocol.js").Start} start */
async function startPython(start) {
  // Pyodide avoids WebAssembly GC on iOS, where it crashes. It tells an iPad from a Mac by this
  // property, which a worker lacks, and it looks as soon as its loader is imported.
  Object.defineProperty(navigator, "maxTouchPoints", { value: start.maxTouchPoints });
  downloads = new Downloads(start, reportProgress);
  const wasm = downloads.wasm();
  const library = downloads.zip("library");
  handOver(wasm, library);
  const [, coreZip, setup] = await Promise.all([
    downloads.wasmReaches(SCRIPTS_AFTER).then(() => loadPyodide(start.runtime.abi)),
    downloads.wasmReaches(CORE_AFTER).then(() => downloads.zip("core")),
    downloads.wasmReaches(CORE_AFTER).then(() => downloads.blob("setup")).then((blob) => blob.text()),
    wasm,
    library,
  ]);
  addZip("/core.zip", coreZip);
  pyodide.pyimport("sys").path.insert(0, "/core.zip");
  const { install, call, call_without_rest } = pyodide.pyimport("rest_finder");
  install();
  core = { call, call_without_rest };
  await callCore("start", setup);
  // Collection was off for the start (see stand_ins.py). What the start made is never garbage.
  const gc = pyodide.pyimport("gc");
  gc.freeze();
  gc.enable();
  // For the memory benchmarks, and for anyone at the worker's console.
  Object.assign(self, { pyodide });
  post({ type: "ready" });
}

/** @param {string} abi */
async function loadPyodide(abi) {
  const [loader, glue] = await Promise.all([downloads.script("loader"), downloads.script("glue")]);
  pyodide = await loader.loadPyodide({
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

/**
 * If the core turns out to need the rest of the modules, it is called again once they have come.
 * @param {"start" | "handle"} name @param {string} text @returns {Promise<string>}
 */
async function callCore(name, text) {
  const result = rest && name === "handle" ? false : core.call_without_rest(name, text);
  if (result !== false) return result;
  addZip("/rest.zip", await downloadRest());
  return core.call(name, text);
}

function downloadRest() {
  rest ??= downloads.wasmReaches(CORE_AFTER).then(() => downloads.zip("rest"));
  rest.catch(() => (rest = undefined)); // Whoever needs it next tries again.
  return rest;
}

/** @param {string} text */
async function drawQrCode(text) {
  if (!written.has("/qr.zip")) {
    const [qrZip, restZip] = await Promise.all([downloads.zip("qr"), downloadRest()]);
    addZip("/rest.zip", restZip);
    addZip("/qr.zip", qrZip);
    pyodide.pyimport("sys").path.append("/qr.zip");
  }
  return JSON.stringify(pyodide.pyimport("qr_code").svg(text));
}

/** @param {string} path @param {Uint8Array} zip */
function addZip(path, zip) {
  if (!written.has(path)) pyodide.FS.writeFile(path, zip);
  written.add(path);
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
