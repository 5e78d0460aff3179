// Swaps pages in place, so that Python starts once in a tab, and makes Back and Forward work.
// The window gets the event `swapped` after each.
import { closest, element, fragmentTarget, keepInHistory, samePage } from "../dom.js";
import { newId, shown } from "../site.js";
import { canSwapTo, fetchPage, loadStyles, pinAddresses, swapTo } from "./documents.js";
import { holdPlace, notePlace, places, releasePlace } from "./place.js";

const announcer = element("div", { className: "visually-hidden", ariaLive: "polite" });
let request = new AbortController();
/** The id of the history entry that the page on screen belongs to. */
let entry = "";

function nameEntry() {
  if (!history.state?.visit) keepInHistory("visit", newId());
  entry = history.state.visit;
}

function cancel() {
  request.abort();
  request = new AbortController();
  delete document.documentElement.dataset.loading;
}

/** Returns to the place that this page was left at, before a reload or a visit elsewhere. */
export function resume() {
  const place = places.get(entry);
  // A widget that has taken the focus has also chosen where to scroll.
  if (place && !document.activeElement?.matches("main *")) holdPlace(place);
}

/** Follows the address after Back, Forward or a jump within the page. */
function traverse() {
  releasePlace();
  if (!samePage(shown.url, location)) return void visit(new URL(location.href), false);
  cancel();
  nameEntry();
  const place = places.get(entry);
  if (place) holdPlace(place);
}

/** Shows a page. One that cannot be swapped in is left to the browser, which also reports any failure.
 * @param {URL} address @param {boolean} isNew False if the history is already there, after Back or Forward. */
export async function visit(address, isNew) {
  cancel();
  const { signal } = request;
  document.documentElement.dataset.loading = "";
  try {
    const { page, url } = await fetchPage(address, signal);
    pinAddresses(page, url, "link, script");
    if (!canSwapTo(page)) throw new Error(`${url} has other code`);
    await loadStyles(page);
    signal.throwIfAborted();
    // While the address is still the old page's, as its widgets may save something.
    shown.life.abort();
    if (isNew) addEntry(url, address.href);
    show(page, places.get(history.state?.visit));
  } catch {
    if (signal.aborted) return;
    if (isNew) location.assign(address);
    else location.reload();
  }
}

/** @param {URL} url @param {string} link The one by which the reader leaves. */
function addEntry(url, link) {
  notePlace(entry, link);
  history.scrollRestoration = "manual";
  if (url.href === location.href) history.replaceState(null, "");
  else history.pushState(null, "", url);
}

/** Does for a swapped page what the browser does for a loaded one: scroll, focus and announce.
 * @param {Document} page @param {import("./place.js").Place} [place] Given when the reader comes back. */
function show(page, place) {
  nameEntry();
  history.scrollRestoration = "manual";
  delete document.documentElement.dataset.loading;
  releasePlace();
  swapTo(page);
  const target = fragmentTarget();
  if (place) holdPlace(place);
  else if (target) reveal(target);
  else scrollTo(0, 0);
  // Stands in for `:target`, which pushState does not update.
  target?.setAttribute("data-target", "");
  const leftBy = [...document.links].find((link) => link.href === place?.link && isInView(link));
  const focused = leftBy ?? target ?? document.querySelector("main") ?? document.body;
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
  if (place) holdPlace(place); // Again, as the focus has released it.
  announcer.textContent = document.title;
  Object.assign(shown, { url: new URL(location.href), life: new AbortController() });
  dispatchEvent(new Event("swapped"));
}

/** @param {Element} target */
function reveal(target) {
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(target);
  target.scrollIntoView();
}

/** @param {Element} link */
function isInView(link) {
  const { top, bottom } = link.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

announcer.dataset.keep = "";
document.body.append(announcer);
// A style sheet whose address is written anew is dropped until it has loaded again, and the page jumps.
pinAddresses(document, shown.url, "link:not([rel=stylesheet]), script");
// Back may be what has loaded this module.
if (samePage(shown.url, location)) nameEntry();
else traverse();
addEventListener("popstate", traverse);
addEventListener("hashchange", () => document.querySelector("[data-target]")?.removeAttribute("data-target"));
// A link within the page scrolls at once, so the place is noted before it acts.
addEventListener("click", ({ target }) => closest(target, "a[href]") && notePlace(entry), { capture: true });
addEventListener("scroll", () => notePlace(entry));
// After a reload the browser scrolls first, long before `resume` can correct it.
addEventListener("pagehide", () => {
  cancel();
  history.scrollRestoration = "auto";
});
