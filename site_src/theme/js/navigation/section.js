// Marks the section being read in the contents, and points the language switch at it.
import { findAll } from "../dom.js";
import { fragmentTarget } from "./links.js";

/** Headings, a whole book's chapters, and the rulings on their own page. */
const PLACES = ".prose :is(h2, h3, .book-page h1, section[data-game] > .ruling)[id]:not(form *)";

/** @param {HTMLElement} main @param {AbortSignal} signal */
export function mount(main, signal) {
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
