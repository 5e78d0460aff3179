// Lists all that can be pinned on this page: itself, its sections, its tables and its calculators.
import { closest, element, find } from "../dom.js";
import { extraStyles } from "../extra-styles.js";
import { root } from "../site.js";
import { toggleFor, wordsFor } from "./list.js";

const PINNABLE = ".prose > :is(h2, h3, h4)[id], .prose .table-box[id], .prose form[data-calculator]:not([data-standalone])";

/** @param {Element | null | undefined} part */
const textOf = (part) => part?.textContent?.trim() ?? "";

/** @param {string} address */
const fromRoot = (address) => address.slice(root.href.length).replace(/(index\.html)?(\?[^#]*)?(?=#|$)/, "");

/** @param {DOMStringMap} words */
function pinnables({ table = "", form: calculator = "" }) {
  const heading = find(document, "main h1");
  const page = fromRoot(location.href.split("#")[0]);
  const game = document.documentElement.dataset.game ?? "";
  const book = textOf(document.querySelector(".kicker a"));
  /** @param {Element} part @param {string} link @param {string} title @param {string[]} trail */
  const pinnable = (part, link, title, ...trail) => {
    const place = [book, ...trail].filter((each) => each && each !== title).join(" · ");
    return { part, pin: { link, title, place, game } };
  };
  const isCalculator = document.body.matches(".kind-calculator");
  const found = [pinnable(heading, page, textOf(heading), isCalculator ? calculator : "")];
  let section = textOf(heading);
  for (const part of document.querySelectorAll(PINNABLE)) {
    if (part.closest(".list-entry")) continue;
    const link = `${page}#${encodeURIComponent(part.id)}`;
    if (part.matches("form")) {
      // Its own page opens ready to use.
      const own = part.querySelector(".calculator-title")?.querySelector("a");
      found.push(pinnable(part, own ? fromRoot(own.href) : link, part.getAttribute("aria-label") ?? "", calculator));
    } else if (part.matches(".table-box")) {
      const columns = [...part.querySelectorAll("thead th")].slice(0, 3).map(textOf).join(", ");
      found.push(pinnable(part, link, textOf(part.querySelector("caption")) || section, columns ? `${table}: ${columns}` : table));
    } else {
      section = textOf(part);
      found.push(pinnable(part, link, section, textOf(heading)));
    }
  }
  return found;
}

/** @param {HTMLElement} opener */
export async function respond(opener) {
  await extraStyles();
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector(".pin-picker"));
  const found = pinnables(dialog.dataset);
  const toggles = found.map(({ pin }) => toggleFor(pin, dialog));
  toggles.forEach((toggle, at) => toggle.append(element("span", {}, ...wordsFor(found[at].pin))));
  dialog.querySelector("ul")?.replaceChildren(...toggles.map((toggle) => element("li", {}, toggle)));
  closest(opener, "[popover]")?.hidePopover?.();
  dialog.showModal();
  // It opens at what the reader has on screen.
  const tops = found.map(({ part }) => part.getBoundingClientRect().top);
  const inView = tops.findIndex((top) => top >= 0 && top < innerHeight / 2);
  toggles[inView >= 0 ? inView : Math.max(tops.filter((top) => top < 0).length - 1, 0)].focus();
}
