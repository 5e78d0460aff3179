// Runs the rules core in Pyodide, away from the page's thread.
import * as downloads from "./downloads.js";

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

/** @type {Promise<Pyodide>} */
let loaded;
/** The function of rest_finder.py. @type {(name: string, text: string) => any} */
let call;
/** True unless the start has failed. @type {Promise<boolean | void>} */
let started;
/** The zips of modules that have been asked for. @type {Map<string, Promise<void>>} */
const zips = new Map();
let nextReport = 0;

/** @param {MessageEvent<import("./protocol.js").ToWorker>} event */
self.onmessage = async ({ data: message }) => {
  if (message.type === "start") {
    started = startPython(message).then(() => true, reportFailure);
    return;
  }
  const { type, id, request } = message;
  // Any other request is likely to need the rest, so that comes while Python starts.
  if (type === "ask" && !zips.has("rest") && !JSON.parse(request)?.calculator) addZip("rest");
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
  downloads.arrivals.addEventListener("bytes", reportProgress);
  const wasm = downloads.begin(start);
  const library = downloads.zip("library");
  handOver(wasm, library);
  loaded = downloads.wasmReaches(SCRIPTS_AFTER).then(() => loadPyodide(start.runtime.abi));
  const core = addZip("core");
  const setup = downloads.wasmReaches(CORE_AFTER).then(async () => (await downloads.blob("setup")).text());
  const [pyodide] = await Promise.all([loaded, core, setup, wasm, library]);
  call = pyodide.pyimport("rest_finder").call;
  await callCore("start", await setup);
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
  return loader.loadPyodide({
    indexURL: new URL(".", downloads.urlOf("wasm")).href,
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
 * Downloads a zip of modules, and lets Python import from it.
 * @param {"core" | "rest" | "qr"} role
 */
function addZip(role) {
  if (!zips.has(role)) {
    const arrived = downloads.wasmReaches(CORE_AFTER).then(() => downloads.zip(role));
    const added = Promise.all([loaded, arrived]).then(([pyodide, zip]) => {
      pyodide.FS.writeFile(`/${role}.zip`, zip);
      pyodide.pyimport("sys").path.insert(0, `/${role}.zip`);
    });
    added.catch(() => zips.delete(role)); // Whoever needs it next tries again.
    zips.set(role, added);
  }
  return zips.get(role);
}

/**
 * If the core turns out to need the rest of the modules, it is called again once they have come.
 * @param {"start" | "handle"} name @param {string} text @returns {Promise<string>}
 */
async function callCore(name, text) {
  // No request may overtake one that waits.
  const result = name === "handle" && zips.has("rest") ? false : call(name, text);
  if (result !== false) return result;
  await addZip("rest");
  return call(name, text);
}

/** @param {string} text */
async function drawQrCode(text) {
  const [pyodide] = await Promise.all([loaded, addZip("qr"), addZip("rest")]);
  return JSON.stringify(pyodide.pyimport("qr_code").svg(text));
}

function reportProgress() {
  const downloaded = downloads.shareOf();
  // Each report repaints the page, which would slow a start from the cache.
  if (performance.now() < nextReport && downloaded < 1) return;
  nextReport = performance.now() + REPORT_INTERVAL_MS;
  post({ type: "progress", progress: downloaded * DOWNLOAD_SHARE });
}

/** @param {unknown} error */
function reportFailure(error) {
  const reason = error instanceof downloads.StartError ? error.reason : "crash";
  post({ type: "failed", reason, detail: String(error) });
}

/** @param {import("./protocol.js").FromWorker} message */
function post(message) {
  self.postMessage(message);
}
