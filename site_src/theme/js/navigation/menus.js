// Scrolls the menu to the current page, and keeps the Tab key inside an open menu.
import { findAll } from "../dom.js";

/** @param {HTMLElement} menu @param {AbortSignal} signal */
export function mount(menu, signal) {
  const [here] = findAll(menu, "[aria-current]");
  /** @type {Element | undefined} */
  let open;

  function showHere() {
    const { top, height } = menu.getBoundingClientRect();
    const depth = (here?.getBoundingClientRect().bottom ?? 0) - top;
    if (depth > height) menu.scrollBy(0, depth - height / 2);
  }

  /** @param {KeyboardEvent} event */
  function keepFocus(event) {
    if (!open || event.key !== "Tab") return;
    const stops = findAll(open, ":is(a, summary):not(details:not([open]) > ul *)");
    if (event.shiftKey) stops.reverse();
    event.preventDefault();
    stops[(stops.findIndex((stop) => stop === event.target) + 1) % stops.length]?.focus();
  }

  for (const sheet of findAll(document, ".sheet")) {
    sheet.addEventListener("beforetoggle", (event) => {
      open = event.newState === "open" ? sheet : undefined;
      if (open === menu) requestAnimationFrame(showHere);
    });
  }
  addEventListener("keydown", keepFocus, { signal });
  document.querySelector(".skip.to-menu")?.addEventListener("click", (event) => {
    event.preventDefault();
    (here ?? menu.querySelector("a"))?.focus({ preventScroll: true });
  });
  showHere();
}
