// Loads each part of a page when it is needed. Python, search, previews, tables, dice and the
// swapping of pages wait for their first use.
import { closest, find, findAll, listen, plainLink, samePage } from "./dom.js";
import { checkFirstLoad, checkVersion, explainFailure, showFailure, watchVersion } from "./navigation/version.js";
import { config, root, shown } from "./site.js";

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

const loadVisits = () => import("./navigation/visits.js");

let isPythonWanted = false;
/** Opens the first result for a query, once search has loaded. @type {Promise<((query: string) => void) | void>} */
let searching;

function mountPage() {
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

/** Its download takes seconds, so it does not wait for the calculator's own scripts. */
function startPython() {
  if (isPythonWanted) return;
  isPythonWanted = true;
  // A failure here is met again, and reported, when the calculator asks.
  import("./python/client.js").then((client) => client.start(), () => {});
  // These fill the browser's cache for the worker, and keep the connection busy until that runs.
  const scripts = ["python/worker.js", "python/downloads.js", "watched-fetch.js"];
  for (const url of [root + config.runtime.files.glue.url, ...scripts]) {
    fetch(new URL(url, import.meta.url)).then((response) => response.blob()).catch(() => {});
  }
}

function openSearch() {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.search"));
  if (!dialog || dialog.open) return;
  // Before the import: a phone raises its keyboard only during the tap.
  dialog.showModal();
  find(dialog, "input").select();
  searching = import("./search/dialog.js").then(
    (search) => search.connect(dialog),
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

// On the window, so that every other listener has had its chance to claim the click.
addEventListener("click", (event) => {
  const link = plainLink(event);
  if (!link) return;
  const url = new URL(link.href);
  if (!url.href.startsWith(root.href) || !/\/$|\.html$/.test(url.pathname)) return;
  link.closest("dialog")?.close();
  closest(link, "[popover]")?.hidePopover?.();
  if (!link.href.includes("#") || !samePage(url, location)) {
    event.preventDefault();
    loadVisits().then(({ visit }) => visit(url, true), () => location.assign(url));
  } else if (document.documentElement.hasAttribute("data-outdated")) {
    // After the jump, so that the section opens in the new version.
    setTimeout(() => location.reload());
  }
});
// After a reload, the history may already hold swapped pages.
addEventListener("popstate", () => samePage(shown.url, location) || loadVisits().catch(() => location.reload()));
if (history.state?.visit) loadVisits().then(({ resume }) => resume(), console.error);
// These can change the page's height, and the browser alone would then lose the reader's place.
listen(window, ["toggle", "input"], () => loadVisits().catch(() => {}), { capture: true, once: true });
addEventListener("swapped", mountPage);

mountPage();
checkFirstLoad();
