// Shows the pins as links. Its markup is in templates/parts/pins.html.
import { element, find } from "../dom.js";
import { root } from "../site.js";
import { isPinned, setPinned, storedPins, watchPins } from "./store.js";

/** @typedef {import("./store.js").Pin} Pin */

/** @param {Pin} pin */
export function wordsFor({ title, place }) {
  return [element("b", {}, title), " ", element("small", {}, place)];
}

/** @param {Pin} pin @param {Element} holder It has the message for full storage. */
export function toggleFor(pin, holder) {
  const button = element("button", { type: "button", className: "pin", ariaPressed: String(isPinned(pin)) });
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
  watchPins(() => isOwnTap || draw(holder), signal);
  draw(holder);
}
