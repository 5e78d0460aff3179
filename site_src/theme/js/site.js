/** The site's root URL. Fixed at first load, as the address changes when pages are swapped. */
export const root = new URL(document.documentElement.dataset.root || "./", location.href);

/** What the build tells the scripts. */
export const config = JSON.parse(document.getElementById("site-config")?.textContent || "{}");

/** The page on screen. Its `life` aborts when it is left. */
export const shown = { url: new URL(location.href), life: new AbortController() };

// An iPad calls itself a Mac, but a Mac has no touch screen.
export const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;

export const isInstalled =
  matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;

export const newId = () => Math.random().toString(36).slice(2);
