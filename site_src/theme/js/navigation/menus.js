// The menus around the text, which show where the reader is.
import { findAll, fragmentTarget } from "../dom.js";

/** Headings, a whole book's chapters, and the rulings on their own page. */
const PLACES = ".prose :is(h2, h3, .book-page h1, section[data-game] > .ruling)[id]:not(form *)";

/** @param {HTMLElement} main @param {AbortSignal} signal */
export function mount(main, signal) {
  followSection(main, signal);
  for (const menu of findAll(document, ".site-menu")) connectMenus(menu, signal);
}

/** Scrolls the menu to the current page, and keeps the Tab key inside an open menu.
 * @param {HTMLElement} menu @param {AbortSignal} signal */
function connectMenus(menu, signal) {
  const [here] = findAll(menu, "[aria-current]");
  /** @type {Element | undefined} */
  let open;

  function showHere() {
    const { top, height } = menu.getBoundingClientRect();
    const depth = (here?.getBoundingClientRect().bottom ?? 0) - top;
    if (depth > height) menu.scrollBy(0, depth - height / 2);
  }

  /** @param {KeyboardEvent} event */
  function keepFocus(event) {
    if (!open || event.key !== "Tab") return;
    const stops = findAll(open, ":is(a, summary):not(details:not([open]) > ul *)");
    if (event.shiftKey) stops.reverse();
    event.preventDefault();
    stops[(stops.findIndex((stop) => stop === event.target) + 1) % stops.length]?.focus();
  }

  for (const sheet of findAll(document, ".sheet")) {
    sheet.addEventListener("beforetoggle", (event) => {
      open = event.newState === "open" ? sheet : undefined;
      if (open === menu) requestAnimationFrame(showHere);
    });
  }
  addEventListener("keydown", keepFocus, { signal });
  document.querySelector(".skip.to-menu")?.addEventListener("click", (event) => {
    event.preventDefault();
    (here ?? menu.querySelector("a"))?.focus({ preventScroll: true });
  });
  showHere();
}

/** Marks the section being read in the contents, and points the language switch at it.
 * @param {HTMLElement} main @param {AbortSignal} signal */
function followSection(main, signal) {
  const places = findAll(main, PLACES);
  /** @param {string} selector */
  const links = (selector) => /** @type {HTMLAnchorElement[]} */ (findAll(document, selector));
  const contents = new Map(links(".page-contents a").map((link) => [link.hash, link]));
  /** The fragments of the places that the reader has reached, the last first. @type {string[]} */
  let passed = [];
  let isAtTarget = false;
  let isGoingBack = false;
  let isPassingThrough = false;

  function measure() {
    if (isPassingThrough) return;
    const top = fragmentTarget()?.getBoundingClientRect().top;
    isAtTarget = top !== undefined && top > -1 && top < innerHeight;
    passed = places
      .filter((place) => {
        const box = place.getBoundingClientRect();
        return scrollY && box.height && box.top < innerHeight / 4;
      })
      .map(({ id }) => `#${encodeURIComponent(id).replaceAll("%2F", "/")}`)
      .reverse();
    point();
  }

  function point() {
    // A fragment that names no element holds a calculator's inputs.
    const keep = location.hash && (isAtTarget || !fragmentTarget());
    const hashes = keep ? [location.hash, ...passed] : passed;
    for (const link of links("a[data-language-switch]")) link.hash = hashes[0] ?? "";
    const current = hashes.map((hash) => contents.get(hash)).find(Boolean);
    for (const link of contents.values()) link.ariaCurrent = link === current ? "location" : null;
  }

  /** Shift+Tab towards the header scrolls the page up, which must not change the current section.
   * @param {FocusEvent} event */
  function noteFocus({ target }) {
    if (!isGoingBack && target instanceof Node && main.contains(target)) return;
    isPassingThrough = true;
    requestAnimationFrame(() => (isPassingThrough = false));
  }

  const options = { signal, capture: true };
  addEventListener("scroll", measure, { signal });
  addEventListener("hashchange", () => (isPassingThrough = false), options);
  addEventListener("hashchange", measure, options);
  addEventListener("click", point, options);
  addEventListener("keydown", (event) => (isGoingBack = event.key === "Tab" && event.shiftKey), options);
  addEventListener("focusin", noteFocus, options);
  measure();
}
