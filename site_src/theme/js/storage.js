// Loads and saves what the site keeps on the device.
import { root } from "./site.js";

/** @typedef {"localStorage" | "sessionStorage"} Area The device's, or this tab's. */

/** What could not be stored, so that it lasts at least as long as the tab. @type {Map<string, string>} */
const unsaved = new Map();

/** Other sites may share the origin, so keys hold our path. @param {string} name */
export const storageKey = (name) => `harcrend:${root.pathname}:${name}`;

/** False while a record that was saved lives only in this page. @param {string} name */
export const isStored = (name) => !unsaved.has(name);

/** @param {string} name @param {Area} [area] */
export const hasRecord = (name, area = "localStorage") => storedText(name, area) !== null;

/** @param {string} name @param {Area} area */
function storedText(name, area) {
  try {
    return unsaved.get(name) ?? window[area].getItem(storageKey(name));
  } catch {
    return null;
  }
}

/** @param {string | null} text @returns {Record<string, any> | undefined} */
function parse(text) {
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** The record of that name, unless it is missing, damaged or of another version.
 * @param {string} name @param {number} version @param {Area} [area] */
export function load(name, version, area = "localStorage") {
  const record = parse(storedText(name, area));
  return record?.version === version ? record : undefined;
}

/** Stores a record, and tells whether that worked. A damaged or newer one is first kept aside.
 * @param {string} name @param {number} version @param {object} record @param {Area} [area] */
export function save(name, version, record, area = "localStorage") {
  const text = JSON.stringify({ version, ...record });
  const before = storedText(name, area);
  try {
    const found = parse(before)?.version;
    if (before && !(Number.isInteger(found) && found >= 1 && found <= version)) {
      window[area].setItem(storageKey(`${name}:unreadable`), before);
    }
    window[area].setItem(storageKey(name), text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
  dispatchEvent(new Event(storageKey(name)));
  return isStored(name);
}

/** @param {string} name @param {Area} [area] */
export function forget(name, area = "localStorage") {
  unsaved.delete(name);
  if (hasRecord(name, area)) window[area].removeItem(storageKey(name));
}

/** Calls back when a record changes, in this tab or another.
 * @param {string} name @param {() => void} listener @param {AbortSignal} signal */
export function watchRecord(name, listener, signal) {
  const key = storageKey(name);
  addEventListener(key, listener, { signal });
  addEventListener("storage", (event) => [key, null].includes(event.key) && listener(), { signal });
}

/** The names and texts of the records whose names begin so.
 * @param {string} start @param {Area} [area] @returns {[string, string][]} */
export function textsUnder(start, area = "localStorage") {
  try {
    const keys = Object.keys(window[area]).filter((key) => key.startsWith(storageKey(start)));
    return keys.map((key) => [key.slice(storageKey("").length), window[area][key]]);
  } catch {
    return [];
  }
}

/** Tells without opening the database, which holds them. Release 0.2.0 kept them here.
 * @param {string} [game] With none, any game. */
export function hasCharacters(game = "") {
  const starts = [`has-characters:${game}`, `character:${game}`];
  return hasRecord(starts[0]) || starts.some((start) => textsUnder(start).length > 0);
}

/** @param {string} game @param {boolean} hasAny */
export function noteCharacters(game, hasAny) {
  if (!hasAny) forget(`has-characters:${game}`);
  else if (!hasRecord(`has-characters:${game}`)) save(`has-characters:${game}`, 1, {});
}
