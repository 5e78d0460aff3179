// Keeps what a widget last showed, to put it back at once while Python is still starting.
import { listen } from "./dom.js";
import { ownStamp } from "./navigation/version.js";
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
  /** What `recall` last gave. @type {Entry | undefined} */
  #recalled;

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
    this.#recalled = entry?.basis === this.#basis() ? entry : undefined;
    return this.#recalled && JSON.parse(this.#recalled.shown);
  }

  /** Call it after each drawing, once the data are stored. Tells whether that is the very screen
   * that was recalled, drawn from the same data. @param {Shown} shown */
  keep(shown) {
    if (this.#signal.aborted) return false;
    this.#unstored = { name: this.#name, basis: this.#basis(), shown: JSON.stringify(shown) };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#flush(), DELAY_MS);
    return this.#unstored.basis === this.#recalled?.basis && this.#unstored.shown === this.#recalled.shown;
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
