// Looks at what the device holds, which is all that a page of rules needs of storage.js.
import { root } from "./site.js";

/** @typedef {"localStorage" | "sessionStorage"} Area The device's, or this tab's. */

/** What could not be stored, so that it lasts at least as long as the tab. @type {Map<string, string>} */
export const unsaved = new Map();

/** Other sites may share the origin, so keys hold our path. @param {string} name */
export const storageKey = (name) => `harcrend:${root.pathname}:${name}`;

/** @param {string} name @param {Area} [area] */
export const hasRecord = (name, area = "localStorage") => storedText(name, area) !== null;

/** @param {string} name @param {Area} area */
export function storedText(name, area) {
  try {
    return unsaved.get(name) ?? window[area].getItem(storageKey(name));
  } catch {
    return null;
  }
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
