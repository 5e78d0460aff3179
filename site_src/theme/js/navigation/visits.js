// Moves between pages without unloading the document, and makes Back and Forward work.
import { arrive } from "./arrival.js";
import { canSwapTo, fetchPage, loadStyles, pinAddresses, swapTo } from "./documents.js";
import { samePage } from "./links.js";
import { holdPlace, notePlace, placeIn, releasePlace } from "./place.js";

/** @typedef {import("./place.js").Place} Place */
/** @typedef {{url: URL, life: AbortController, mountPage: import("./links.js").MountPage}} Shown */

/** The id of the current history entry, which is made on first use. @returns {string} */
function nameEntry() {
  if (!history.state?.visit) {
    history.replaceState({ ...history.state, visit: Math.random().toString(36).slice(2) }, "");
  }
  return history.state.visit;
}

export class Visits {
  #request = new AbortController();
  /** The history entry that the page on screen belongs to. */
  #entry = "";
  #shown;

  /** @param {Shown} shown */
  constructor(shown) {
    this.#shown = shown;
    if (samePage(shown.url, location)) this.#entry = nameEntry();
    pinAddresses(document, shown.url);
    addEventListener("popstate", () => this.traverse());
    // A link within the page scrolls at once, so the place is noted before it acts.
    addEventListener("click", () => notePlace(this.#entry), { capture: true });
    addEventListener("scroll", () => notePlace(this.#entry));
    // After a reload the browser scrolls first, long before `resume` can correct it.
    addEventListener("pagehide", () => {
      this.#cancel();
      history.scrollRestoration = "auto";
    });
  }

  /** Returns to the place that this page was left at, before a reload or a visit elsewhere. */
  resume() {
    const place = placeIn(this.#entry);
    // A widget that has taken the focus has also chosen where to scroll.
    if (place && !document.activeElement?.matches("main *")) holdPlace(place);
  }

  /** @param {HTMLAnchorElement} link @param {URL} url */
  follow(link, url) {
    return this.#open(
      url,
      () => location.assign(url),
      (reached) => {
        notePlace(this.#entry, link.href);
        history.scrollRestoration = "manual";
        if (reached.href === location.href) history.replaceState(null, "");
        else history.pushState(null, "", reached);
        return undefined;
      },
    );
  }

  /** Follows the address after Back, Forward or a jump within the page. */
  async traverse() {
    releasePlace();
    const place = placeIn(history.state?.visit);
    if (!samePage(this.#shown.url, location)) {
      return this.#open(new URL(location.href), () => location.reload(), () => place);
    }
    this.#cancel();
    this.#entry = nameEntry();
    if (place) holdPlace(place);
  }

  /**
   * @param {URL} url
   * @param {() => void} loadFully Leaves the page to the browser, which also reports any failure.
   * @param {(reached: URL) => Place | undefined} enter Updates the history; gives where to scroll.
   */
  async #open(url, loadFully, enter) {
    this.#cancel();
    const { signal } = this.#request;
    document.documentElement.dataset.loading = "";
    try {
      const { page, url: reached } = await fetchPage(url, signal);
      pinAddresses(page, reached);
      if (!canSwapTo(page)) return loadFully();
      await loadStyles(page);
      if (signal.aborted) return;
      // While the address is still the old page's, as its widgets may save something.
      this.#shown.life.abort();
      this.#show(page, enter(reached));
    } catch {
      if (!signal.aborted) loadFully();
    }
  }

  /** @param {Document} page @param {Place | undefined} place */
  #show(page, place) {
    const life = new AbortController();
    Object.assign(this.#shown, { url: new URL(location.href), life });
    this.#entry = nameEntry();
    history.scrollRestoration = "manual";
    delete document.documentElement.dataset.loading;
    releasePlace();
    swapTo(page);
    arrive(place);
    this.#shown.mountPage(life.signal);
  }

  #cancel() {
    this.#request.abort();
    this.#request = new AbortController();
    delete document.documentElement.dataset.loading;
  }
}
