// Keeps what a widget last showed, to put it back at once while Python is still starting.
import { closest, listen } from "./dom.js";
import { ownStamp } from "./navigation/version.js";
import { watch } from "./python/client.js";
import { storedPositions } from "./rulings/settings.js";
import { root } from "./site.js";
import { load, save } from "./storage.js";

/** @typedef {{name: string, basis: string, shown: string}} Entry */

const NAME = "last-shown";
const VERSION = 1;
/** For all widgets together. It can all be drawn again, so it must not crowd out what cannot. */
const MOST_CHARACTERS = 150_000;
/** Storing waits until the tap has been drawn. */
const DELAY_MS = 250;

/** The latest first. @returns {Entry[]} */
function entries() {
  const found = load(NAME, VERSION)?.entries;
  return Array.isArray(found) ? found.filter((entry) => typeof entry?.shown === "string") : [];
}

/** @param {Entry} entry */
function store(entry) {
  const kept = [];
  let room = MOST_CHARACTERS;
  for (const each of [entry, ...entries().filter(({ name }) => name !== entry.name)]) {
    const size = JSON.stringify(each).length;
    if (size > room) continue;
    room -= size;
    kept.push(each);
  }
  save(NAME, VERSION, { entries: kept });
}

/** @template Shown */
export class LastShown {
  #name;
  #data;
  #signal;
  /** @type {Entry | undefined} */
  #unstored;
  #timer = 0;
  /** Set while the screen is one that was put back. @type {((fresh?: Entry) => void) | undefined} */
  #confirm;

  /**
   * @param {string} name
   * @param {() => unknown} data All that the screen is drawn from, as it is now. The site's
   *   version, the language and the rulings are added here.
   * @param {AbortSignal} signal
   */
  constructor(name, data, signal) {
    this.#name = name;
    this.#data = data;
    this.#signal = signal;
    const flush = () => this.#flush();
    listen(window, ["visibilitychange", "pagehide"], flush, { signal });
    signal.addEventListener("abort", flush);
  }

  /** What was kept, if it is still true. @returns {Shown | undefined} */
  recall() {
    const entry = this.#unstored ?? entries().find(({ name }) => name === this.#name);
    return entry?.basis === this.#basis() ? JSON.parse(entry.shown) : undefined;
  }

  /**
   * Draws what was kept, if it is still true, and marks the widget `data-recalled`. The first tap
   * on one of `buttons` then waits, and is made once `keep` has been given the very same screen.
   * @param {HTMLElement} widget @param {string} buttons @param {(shown: Shown) => void} draw
   */
  putBack(widget, buttons, draw) {
    const shown = this.recall();
    if (!shown) return;
    draw(shown);
    widget.dataset.recalled = "";
    const basis = this.#basis();
    const release = holdTap(widget, buttons, this.#signal);
    this.#confirm = (fresh) => {
      this.#confirm = undefined;
      delete widget.dataset.recalled;
      release(fresh?.basis === basis && fresh.shown === JSON.stringify(shown));
    };
  }

  /** Call it after each drawing, once the data are stored. @param {Shown} shown */
  keep(shown) {
    if (this.#signal.aborted) return;
    this.#unstored = { name: this.#name, basis: this.#basis(), shown: JSON.stringify(shown) };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), DELAY_MS);
    this.#confirm?.(this.#unstored);
  }

  /** Call it if Python cannot draw the screen: the tap that waits is dropped. */
  disown() {
    this.#confirm?.();
  }

  /** A page's stamp covers its language, and names the core, the wording and the scripts. */
  #basis() {
    return JSON.stringify([ownStamp(), root.pathname, storedPositions(), this.#data()]);
  }

  #flush() {
    if (this.#unstored) store(this.#unstored);
    this.#unstored = undefined;
  }
}

/**
 * Holds back taps. Only the first is kept, as a later one answers a screen that nobody has seen.
 * @param {HTMLElement} widget @param {string} buttons @param {AbortSignal} signal
 * @returns {(isMade: boolean) => void} Ends the holding.
 */
function holdTap(widget, buttons, signal) {
  const holding = new AbortController();
  /** @type {HTMLElement | undefined} */
  let held;

  function drop() {
    held?.removeAttribute("aria-busy");
    held = undefined;
  }

  /** @param {MouseEvent} event */
  function hold(event) {
    const button = closest(event.target, buttons);
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    held ??= button;
    held.setAttribute("aria-busy", "true");
  }

  signal.addEventListener("abort", () => holding.abort());
  widget.addEventListener("click", hold, { capture: true, signal: holding.signal });
  // With another roll in its box, it would be another tap.
  widget.addEventListener("input", drop, { signal: holding.signal });
  watch(({ phase }) => phase === "failed" && drop(), holding.signal);
  return (isMade) => {
    const button = held;
    drop();
    holding.abort();
    if (isMade) button?.click();
  };
}
