// Shows a term's definition beside it. Hover and focus show it in passing; a press holds it open.
import { closeButton, element, findAll, listen } from "../dom.js";
import { extraStyles } from "../extra-styles.js";
import { definitionOf } from "./definitions.js";

/** Long enough that crossing a term, or the gap to its preview, changes nothing. */
const HOVER_DELAY_MS = 250;
const GAP = 8;

/** @type {{term: HTMLAnchorElement, box: HTMLElement, life: AbortController} | undefined} */
let open;
/** The term that focus is being handed back to, which must not reopen its preview. */
let dismissed = /** @type {HTMLAnchorElement | undefined} */ (undefined);

const isHeld = () => open?.box.contains(document.activeElement);
const pause = () => new Promise((resolve) => setTimeout(resolve, HOVER_DELAY_MS));

function close() {
  if (!open) return;
  const { term, box, life } = open;
  life.abort();
  if (isHeld()) {
    dismissed = term;
    term.addEventListener("blur", () => (dismissed = undefined), { once: true });
    term.focus({ preventScroll: true });
  }
  open = undefined;
  box.remove();
  term.removeAttribute("aria-describedby");
}

/** Below the term where that fits, else above it. @param {HTMLElement} box @param {Element} term */
function position(box, term) {
  const { left, top, bottom } = term.getBoundingClientRect();
  const dock = document.querySelector(".tools")?.getBoundingClientRect().top ?? 0;
  const floor = dock > bottom ? dock : innerHeight;
  const height = box.offsetHeight + GAP;
  const below = bottom + height < floor || top < height;
  const furthest = document.documentElement.clientWidth - box.offsetWidth - GAP * 1.5;
  box.style.left = `${Math.max(0, Math.min(left, furthest)) + scrollX}px`;
  box.style.top = `${(below ? bottom + GAP : top - height) + scrollY}px`;
}

/** @param {HTMLAnchorElement} term @param {HTMLElement} box @param {AbortSignal} signal */
function closeWhenLeft(term, box, signal) {
  /** @param {Event} event */
  function closeIfOutside({ target }) {
    if (target instanceof Node && !box.contains(target) && !term.contains(target)) close();
  }

  /** @param {KeyboardEvent} event */
  function closeByKey(event) {
    const stops = findAll(box, "a, button");
    const edges = event.shiftKey ? [box, stops[0]] : [stops.at(-1)];
    // Closing hands focus back to the term, so Tab goes on from there.
    const tabbingOut = event.key === "Tab" && edges.some((edge) => edge === event.target);
    if (event.key === "Escape" || tabbingOut) close();
  }

  async function closeIfUnattended() {
    await pause();
    const attended = isHeld() || box.matches(":hover") || term.matches(":hover, :focus-visible");
    if (!attended && !signal.aborted) close();
  }

  listen(document, ["pointerdown", "focusin"], closeIfOutside, { signal });
  document.addEventListener("keydown", closeByKey, { signal });
  term.addEventListener("pointerleave", closeIfUnattended, { signal });
  box.addEventListener("pointerleave", closeIfUnattended, { signal });
  addEventListener("hashchange", close, { signal });
  addEventListener("resize", () => position(box, term), { signal });
}

/**
 * @param {HTMLAnchorElement} term
 * @param {Event} event A click, pointerover or focusin on the term.
 * @param {AbortSignal} page Aborts when the page is left.
 */
export async function respond(term, event, page) {
  const pressed = event.type === "click";
  const hovered = event instanceof PointerEvent && !pressed;
  const isWanted = () =>
    pressed ||
    (hovered
      ? event.pointerType === "mouse" && term.matches(":hover") && !isHeld()
      : term.matches(":focus-visible") && term !== dismissed);

  if (hovered) await pause();
  if (!isWanted()) return;
  const [{ title, text }] = await Promise.all([definitionOf(term), extraStyles()]);
  if (page.aborted || !isWanted()) return;
  if (open?.term !== term) {
    close();
    const box = element("div", { className: "preview", role: "dialog", ariaLabel: title, tabIndex: -1 });
    box.append(closeButton(close), element("a", { href: term.href }, title), text);
    open = { term, box, life: new AbortController() };
    document.body.append(box);
    text.id = "preview-text";
    term.setAttribute("aria-describedby", text.id);
    position(box, term);
    closeWhenLeft(term, box, open.life.signal);
    page.addEventListener("abort", close, { signal: open.life.signal });
  }
  if (pressed) open.box.focus({ preventScroll: true });
}
