// The sections, tables and calculators that are pinned on this device, and the list that shows them.
// Its markup is in templates/parts/pins.html.
import { element, find } from "../dom.js";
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

export const storedPins = () => soundPins(load(NAME, VERSION)?.pins);

/** Adds them at the end, or takes them off. Tells whether that was stored.
 * @param {Pin[]} pins @param {boolean} areWanted */
export function setPinned(pins, areWanted) {
  const others = storedPins().filter(({ link }) => !pins.some((pin) => pin.link === link));
  return save(NAME, VERSION, { pins: areWanted ? [...others, ...pins] : others });
}

/** @param {Pin} pin */
export function wordsFor({ title, place }) {
  return [element("b", {}, title), " ", element("small", {}, place)];
}

/** @param {Pin} pin @param {Element} holder It has the message for full storage. */
export function toggleFor(pin, holder) {
  const isPinned = storedPins().some(({ link }) => link === pin.link);
  const button = element("button", { type: "button", className: "pin", ariaPressed: String(isPinned) });
  button.addEventListener("click", () => {
    const isWanted = button.ariaPressed !== "true";
    button.ariaPressed = String(isWanted);
    find(holder, "[role=alert]").hidden = setPinned([pin], isWanted);
  });
  return button;
}

/** @param {HTMLElement} holder */
export function draw(holder) {
  const items = storedPins().map((pin) => {
    const toggle = toggleFor(pin, holder);
    toggle.ariaLabel = `${holder.dataset.pins}: ${pin.title}`;
    const item = element("li", {}, element("a", { href: new URL(pin.link, root).href }, ...wordsFor(pin)), toggle);
    if (pin.game) item.dataset.game = pin.game;
    return item;
  });
  find(holder, "ul").replaceChildren(...items);
  holder.hidden = !items.length;
}

/** One that is taken off stays in sight for now, so that a second tap puts it back.
 * @param {HTMLElement} holder @param {AbortSignal} signal */
export function mount(holder, signal) {
  let isOwnTap = false;
  holder.addEventListener("click", () => (isOwnTap = true), { capture: true });
  holder.addEventListener("click", () => (isOwnTap = false));
  watchRecord(NAME, () => isOwnTap || draw(holder), signal);
  draw(holder);
}
