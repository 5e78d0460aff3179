// The sections, tables and calculators that the reader has pinned on this device.
import { root } from "../site.js";
import { load, save, watchRecord } from "../storage.js";

/**
 * @typedef {object} Pin
 * @property {string} link From the site's root. It tells one pin from another.
 * @property {string} title
 * @property {string} place Where it is, such as its game and its page.
 * @property {string} game
 */

const NAME = "pins";
const VERSION = 1;

/** It may come from a file, and must not lead off the site. @param {any} pin @returns {pin is Pin} */
function isPin(pin) {
  if (!["link", "title", "place", "game"].every((key) => typeof pin?.[key] === "string")) return false;
  return !/^[/\\]|^[^#]*[:\s]/.test(pin.link) && new URL(pin.link, root).href.startsWith(root.href);
}

/** @param {unknown} pins */
export function soundPins(pins) {
  return Array.isArray(pins) ? pins.filter(isPin) : [];
}

export function storedPins() {
  return soundPins(load(NAME, VERSION)?.pins);
}

/** @param {Pin} pin */
export function isPinned({ link }) {
  return storedPins().some((each) => each.link === link);
}

/** Adds them at the end, or takes them off. Tells whether that was stored.
 * @param {Pin[]} pins @param {boolean} areWanted */
export function setPinned(pins, areWanted) {
  const others = storedPins().filter(({ link }) => !pins.some((pin) => pin.link === link));
  return save(NAME, VERSION, { pins: areWanted ? [...others, ...pins] : others });
}

/** @param {() => void} listener @param {AbortSignal} signal */
export function watchPins(listener, signal) {
  watchRecord(NAME, listener, signal);
}
