// Python, search, previews, tables and dice cost a reader nothing until they are used.
import { plainLink } from "./navigation/links.js";
import { checkVersion } from "./navigation/version.js";
import { config, root } from "./site.js";

const CALCULATOR_CONTROL = "form[data-calculator] :is(input, select, button)";

let isPythonWanted = false;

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

/**
 * By the type of event, the module whose `respond(control)` answers each kind of control.
 * @type {Record<string, Record<string, string>>}
 */
const CONTROLS = {
  click: {
    "[data-dice]:not([data-roll] thead *)": "./dice/tray.js",
    ".table-roll button, [data-roll] thead [data-dice]": "./tables/roll.js",
    ".table-box th > button": "./tables/view.js",
    "[data-pin-open]": "./pins/picker.js",
  },
  input: { ".table-roll input": "./tables/roll.js", ".table-filter input": "./tables/view.js" },
};

async function showFailure() {
  if (!(await checkVersion())) document.getElementById("_failed")?.removeAttribute("hidden");
}

/** @param {AbortSignal} signal */
export function awaitFirstUse(signal) {
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.search"));

  function openSearch() {
    if (!dialog || dialog.open) return;
    // Before the import: a phone raises its keyboard only during the tap.
    dialog.showModal();
    dialog.querySelector("input")?.select();
    import("./search/dialog.js").then(
      (search) => search.connect(dialog, signal),
      async () => {
        const outdated = dialog.querySelector(".search-outdated")?.textContent;
        const cause = (await checkVersion()) ? outdated : dialog.dataset.failed;
        dialog.querySelector("[role=status]")?.replaceChildren(cause ?? "");
      },
    );
  }

  /** @param {Event} event */
  function handle(event) {
    const { target, type } = event;
    if (!(target instanceof Element)) return;
    if (type !== "pointerover" && target.closest(CALCULATOR_CONTROL)) startPython();
    if (type === "click" && target.closest("[data-search-open]")) openSearch();
    for (const [selector, path] of Object.entries(CONTROLS[type] ?? {})) {
      const control = target.closest(selector);
      if (control) import(path).then((module) => module.respond(control), showFailure);
    }
    const term = /** @type {HTMLAnchorElement | null} */ (target.closest("a.term"));
    if (!term) return;
    if (type === "click") {
      if (!plainLink(/** @type {MouseEvent} */ (event))) return;
      event.preventDefault();
    }
    import("./preview/popup.js")
      .then((preview) => preview.respond(term, event, signal))
      .catch(() => type === "click" && location.assign(term.href));
  }

  if (document.activeElement?.matches(CALCULATOR_CONTROL)) startPython();
  // Left alone, Enter would close the dialog. Search may not have loaded yet, so it is noted.
  dialog?.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    dialog.dataset.entered = event.target.value;
  });
  for (const type of ["click", "input", "pointerover", "focusin"]) {
    document.addEventListener(type, handle, { signal });
  }
  document.addEventListener(
    "keydown",
    (event) => {
      if (["Enter", " "].includes(event.key) && event.target instanceof HTMLElement && event.target.dataset.dice) {
        event.preventDefault();
        event.target.click();
      }
      const typing = document.activeElement?.matches("input, textarea, select");
      if (event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !typing) {
        event.preventDefault();
        openSearch();
      }
    },
    { signal },
  );
}
