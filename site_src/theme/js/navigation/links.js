import { root } from "../site.js";

/** @typedef {(signal: AbortSignal) => void} MountPage */

/**
 * The link of a click that asks for nothing special, such as a new tab or a download.
 * @param {MouseEvent} event
 */
export function plainLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  const special = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (special || event.defaultPrevented || !(link instanceof HTMLAnchorElement)) return null;
  return link.target || link.hasAttribute("download") ? null : link;
}

/**
 * Mounts this page, and swaps later ones in place, so that Python starts once in a tab.
 * @param {MountPage} mountPage
 */
export function interceptLinks(mountPage) {
  const shown = { url: new URL(location.href), life: new AbortController(), mountPage };
  /** @type {Promise<import("./visits.js").Visits> | undefined} */
  let visits;
  let isLoaded = false;
  const load = () =>
    (visits ??= import("./visits.js").then(({ Visits }) => {
      isLoaded = true;
      return new Visits(shown);
    }));

  // On the window, so that every other listener has had its chance to claim the click.
  addEventListener("click", (event) => {
    const link = plainLink(event);
    if (!link) return;
    const url = new URL(link.href);
    if (!url.href.startsWith(root.href) || !/\/$|\.html$/.test(url.pathname)) return;
    link.closest("dialog")?.close();
    /** @type {HTMLElement | null} */ (link.closest("[popover]"))?.hidePopover?.();
    if (link.href.includes("#") && samePage(url, location)) {
      // After the jump, so that the section opens in the new version.
      if (document.documentElement.hasAttribute("data-outdated")) setTimeout(() => location.reload());
      return;
    }
    event.preventDefault();
    load().then(
      (loaded) => loaded.follow(link, url),
      () => location.assign(url),
    );
  });
  // After a reload, the history may already hold swapped pages.
  addEventListener("popstate", () => {
    if (isLoaded || samePage(shown.url, location)) return;
    load().then(
      (loaded) => loaded.traverse(),
      () => location.reload(),
    );
  });
  if (history.state?.visit) load().then((loaded) => loaded.resume(), console.error);
  // These can change the page's height, and the browser alone would then lose the reader's place.
  for (const type of ["toggle", "input"]) {
    addEventListener(type, () => load().catch(() => {}), { capture: true, once: true });
  }
  mountPage(shown.life.signal);
}

/** @param {URL | Location} one @param {URL | Location} other */
export function samePage(one, other) {
  return one.pathname === other.pathname && one.search === other.search;
}

/** The element that the address's fragment names, if any. */
export function fragmentTarget() {
  const id = location.hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(id));
  } catch {
    return document.getElementById(id);
  }
}
