// Loads and saves what the site keeps on the device.
import { hasRecord, storageKey, storedText, unsaved } from "./stored.js";

/** @import { Area } from "./stored.js" */

/** False while a record that was saved lives only in this page. @param {string} name */
export const isStored = (name) => !unsaved.has(name);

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
