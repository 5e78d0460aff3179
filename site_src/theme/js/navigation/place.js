// Where a reader is in a page. It is measured from a block of the text, not from the page's top,
// because a calculator or a fold above may have another height when the reader returns.
import { listen } from "../dom.js";
import { load, save } from "../storage.js";

/**
 * @typedef {object} Place
 * @property {number} block The block's index, or -1 for the top of the page.
 * @property {number} offset How far below the top of the screen it begins.
 * @property {string} [link] The link by which the reader left.
 */

const BLOCKS = "main :is(.prose, .book-page):not(.prose .prose) > *";
const NAME = "places";
const VERSION = 1;
/** No browser keeps more history entries than this in a tab. */
const MOST_PLACES = 100;

/** By the name of each history entry, the latest last. @type {Map<string, Place>} */
export const places = new Map(Object.entries(load(NAME, VERSION, "sessionStorage")?.places ?? {}));
let holding = new AbortController();

addEventListener("pagehide", () => {
  save(NAME, VERSION, { places: Object.fromEntries(places) }, "sessionStorage");
});

/** @param {string} entry @param {string} [link] */
export function notePlace(entry, link) {
  places.delete(entry);
  places.set(entry, { ...measure(), link });
  const [oldest] = places.keys();
  if (places.size > MOST_PLACES) places.delete(oldest);
}

/** The first block that begins on the screen, or else the one that fills it. */
function measure() {
  let found = { block: -1, offset: -scrollY };
  if (scrollY === 0) return found;
  for (const [block, element] of document.querySelectorAll(BLOCKS).entries()) {
    const { top, height } = element.getBoundingClientRect();
    if (height === 0) continue;
    if (top < innerHeight) found = { block, offset: top };
    if (top >= 0) break;
  }
  return found;
}

/** Scrolls there, and again whenever a widget changes the page's height, until the reader acts.
 * @param {Place} place @param {Element} [anchor] What to measure from, in place of a block. */
export function holdPlace({ block, offset }, anchor) {
  releasePlace();
  const { signal } = holding;
  const root = document.documentElement;
  let left = { top: 0, height: 0 };

  function scroll() {
    const from = anchor ?? document.querySelectorAll(BLOCKS)[block] ?? root;
    scrollBy(0, from.getBoundingClientRect().top - offset);
    left = { top: scrollY, height: root.scrollHeight };
  }

  scroll();
  const resizes = new ResizeObserver(scroll);
  resizes.observe(document.body);
  signal.addEventListener("abort", () => resizes.disconnect());
  const hasReaderScrolled = () => root.scrollHeight === left.height && scrollY !== left.top;
  addEventListener("scroll", () => hasReaderScrolled() && releasePlace(), { signal });
  const options = { signal, capture: true, passive: true };
  listen(window, ["pointerdown", "keydown", "wheel", "focusin"], releasePlace, options);
}

export function releasePlace() {
  holding.abort();
  holding = new AbortController();
}
