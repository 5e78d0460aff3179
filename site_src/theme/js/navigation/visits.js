// Moves between pages without unloading the document, and makes Back and Forward work.
import { closest, element, keepInHistory } from "../dom.js";
import { newId } from "../site.js";
import { mountPage, shown } from "../widgets.js";
import { canSwapTo, fetchPage, loadStyles, pinAddresses, swapTo } from "./documents.js";
import { fragmentTarget, samePage } from "./links.js";
import { holdPlace, notePlace, places, releasePlace, scrollToPlace } from "./place.js";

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

/** @param {URL} url */
export async function follow(url) {
  const found = await prepare(url, () => location.assign(url));
  if (!found) return;
  notePlace(entry, url.href);
  history.scrollRestoration = "manual";
  if (found.url.href === location.href) history.replaceState(null, "");
  else history.pushState(null, "", found.url);
  show(found.page);
}

/** Follows the address after Back, Forward or a jump within the page. */
async function traverse() {
  releasePlace();
  const place = places.get(history.state?.visit);
  if (samePage(shown.url, location)) {
    cancel();
    nameEntry();
    if (place) holdPlace(place);
  } else {
    const found = await prepare(new URL(location.href), () => location.reload());
    if (found) show(found.page, place);
  }
}

/** Fetches a page, and ends the life of the one on screen if it can be swapped for it.
 * @param {URL} url @param {() => void} loadFully Leaves the page to the browser, which also reports any failure. */
async function prepare(url, loadFully) {
  cancel();
  const { signal } = request;
  document.documentElement.dataset.loading = "";
  try {
    const found = await fetchPage(url, signal);
    pinAddresses(found.page, found.url, "link, script");
    if (!canSwapTo(found.page)) return void loadFully();
    await loadStyles(found.page);
    signal.throwIfAborted();
    // While the address is still the old page's, as its widgets may save something.
    shown.life.abort();
    return found;
  } catch {
    if (!signal.aborted) loadFully();
  }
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
  if (place) scrollToPlace(place);
  else if (target) reveal(target);
  else scrollTo(0, 0);
  // Stands in for `:target`, which pushState does not update.
  target?.setAttribute("data-target", "");
  const leftBy = [...document.links].find((link) => link.href === place?.link && isInView(link));
  const focused = leftBy ?? target ?? document.querySelector("main") ?? document.body;
  if (focused.tabIndex < 0) focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
  if (place) holdPlace(place);
  announcer.textContent = document.title;
  mountPage();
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
