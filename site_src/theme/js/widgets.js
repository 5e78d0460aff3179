// Loads each part of a page when it is needed: Python, search, previews, tables and dice only on first use.
import { closest, find, findAll, listen } from "./dom.js";
import { plainLink } from "./navigation/links.js";
import { checkVersion, watchVersion } from "./navigation/version.js";
import { config, root } from "./site.js";

/** Each module exports `mount(element, signal)`; the signal aborts when the page is left. */
const WIDGETS = {
  "form[data-calculator]": "./calculator/mount.js",
  "[data-rulings]": "./rulings/mount.js",
  "[data-fight]": "./fight/mount.js",
  "[data-characters]": "./characters/mount.js",
  "[data-eviction]": "./device.js",
  ".list[data-list]": "./tables/list.js",
  "main [data-pins]": "./pins/list.js",
  ".resume": "./resume.js",
  "[data-offline-button]": "./offline/mount.js",
  main: "./navigation/menus.js",
};

/** By the type of event, the module whose `respond(control)` answers each kind of control.
 * @type {Record<string, Record<string, string>>} */
const CONTROLS = {
  click: {
    "[data-dice]:not([data-roll] thead *)": "./dice/tray.js",
    ".table-roll button, [data-roll] thead [data-dice]": "./tables/roll.js",
    ".table-box th > button": "./tables/view.js",
    "[data-pin-open]": "./pins/picker.js",
  },
  input: { ".table-roll input": "./tables/roll.js", ".table-filter input": "./tables/view.js" },
};

const CALCULATOR_CONTROL = "form[data-calculator] :is(input, select, button)";

/** The page on screen. Its `life` aborts when it is left. */
export let shown = { url: new URL(location.href), life: new AbortController() };
let isPythonWanted = false;
/** Opens the first result for a query, once search has loaded. @type {Promise<((query: string) => void) | void>} */
let searching;

export function mountPage() {
  shown = { url: new URL(location.href), life: new AbortController() };
  const { signal } = shown.life;
  if (closest(document.activeElement, CALCULATOR_CONTROL)) startPython();
  watchVersion(signal);
  const filtered = history.state?.tables ? { ":not(.list-tools) > .table-filter": "./tables/view.js" } : {};
  for (const [selector, path] of Object.entries({ ...WIDGETS, ...filtered })) {
    for (const found of findAll(document, selector)) mountWidget(found, path, signal);
  }
}

/** @param {HTMLElement} element @param {string} path @param {AbortSignal} signal */
async function mountWidget(element, path, signal) {
  try {
    const widget = await import(path);
    if (!signal.aborted) await widget.mount(element, signal);
  } catch (error) {
    if (signal.aborted) return;
    element.dataset.state = "failed";
    showFailure();
    console.error(error);
    checkVersion(); // The module may have gone with a deployment.
  }
}

const showFailure = () => document.getElementById("_failed")?.removeAttribute("hidden");
/** A new version brings a notice of its own. */
const explainFailure = async () => (await checkVersion()) || showFailure();

/** Its download takes seconds, so it does not wait for the calculator's own scripts. */
function startPython() {
  if (isPythonWanted) return;
  isPythonWanted = true;
  // A failure here is met again, and reported, when the calculator asks.
  import("./python/client.js").then((client) => client.start(), () => {});
  // These fill the browser's cache for the worker, and keep the connection busy until that runs.
  const scripts = ["worker.js", "downloads.js"].map((name) => new URL(`python/${name}`, import.meta.url));
  for (const url of [root + config.runtime.files.glue.url, ...scripts]) {
    fetch(url).then((response) => response.blob()).catch(() => {});
  }
}

function openSearch() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.search"));
  if (!dialog || dialog.open) return;
  // Before the import: a phone raises its keyboard only during the tap.
  dialog.showModal();
  find(dialog, "input").select();
  searching = import("./search/dialog.js").then(
    (search) => search.connect(dialog, shown.life.signal),
    async () => {
      const cause = (await checkVersion()) ? find(dialog, ".search-outdated").textContent : dialog.dataset.failed;
      find(dialog, "[role=status]").textContent = cause ?? "";
    },
  );
}

/** @param {HTMLAnchorElement} term @param {Event} event */
function preview(term, event) {
  const { signal } = shown.life;
  const isClick = event.type === "click";
  if (isClick && !plainLink(/** @type {MouseEvent} */ (event))) return;
  if (isClick) event.preventDefault();
  import("./preview/popup.js")
    .then(({ respond }) => respond(term, event, signal))
    .catch(() => isClick && location.assign(term.href));
}

listen(document, ["click", "input", "pointerover", "focusin"], (event) => {
  const { target, type } = event;
  if (type !== "pointerover" && closest(target, CALCULATOR_CONTROL)) startPython();
  if (type === "click" && closest(target, "[data-search-open]")) openSearch();
  if (type === "click" && closest(target, "[data-print]")) print();
  // A dialog is itself the target only of a click on its backdrop.
  if (type === "click" && target === closest(target, ".search, .pin-picker")) closest(target, "dialog")?.close();
  for (const [selector, path] of Object.entries(CONTROLS[type] ?? {})) {
    const control = closest(target, selector);
    if (control) import(path).then(({ respond }) => respond(control), explainFailure);
  }
  const link = closest(target, "a");
  if (link?.matches(".term")) preview(link, event);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const [dice, box] = [closest(target, "[data-dice]"), closest(target, "input")];
  const isTyping = closest(target, "input, textarea, select");
  if (dice && ["Enter", " "].includes(key)) {
    event.preventDefault();
    dice.click();
  } else if (key === "Enter" && box?.closest("dialog.search")) {
    event.preventDefault(); // It would close the dialog.
    const query = box.value;
    if (box.type === "search" && !event.isComposing) searching.then((openFirst) => openFirst?.(query));
  } else if (event.ctrlKey || event.metaKey ? key === "k" : key === "/" && !isTyping) {
    event.preventDefault();
    openSearch();
  }
});
