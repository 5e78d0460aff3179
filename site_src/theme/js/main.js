import { awaitFirstUse } from "./first-use.js";
import { interceptLinks } from "./navigation/links.js";
import { checkFirstLoad, checkVersion, watchVersion } from "./navigation/version.js";

/**
 * A widget's module exports `mount(element, signal)`; the signal aborts when the page is left.
 * @type {Record<string, string>}
 */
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
  "[data-print]": "./print.js",
  ".site-menu": "./navigation/menus.js",
  main: "./navigation/section.js",
};

/** @param {Element} element @param {string} path @param {AbortSignal} signal */
async function mountWidget(element, path, signal) {
  try {
    const widget = await import(path);
    if (!signal.aborted) await widget.mount(element, signal);
  } catch (error) {
    if (signal.aborted) return;
    element.setAttribute("data-state", "failed");
    document.getElementById("_failed")?.removeAttribute("hidden");
    console.error(error);
    checkVersion(); // The module may have gone with a deployment.
  }
}

/** @param {AbortSignal} signal */
function mountPage(signal) {
  awaitFirstUse(signal);
  watchVersion(signal);
  const filtered = history.state?.tables ? { ":not(.list-tools) > .table-filter": "./tables/view.js" } : {};
  for (const [selector, path] of Object.entries({ ...WIDGETS, ...filtered })) {
    for (const found of document.querySelectorAll(selector)) mountWidget(found, path, signal);
  }
}

interceptLinks(mountPage);
checkFirstLoad();
