// Does for a swapped page what the browser does for a loaded one: scroll, focus and announce.
import { fragmentTarget } from "./links.js";
import { holdPlace, scrollToPlace } from "./place.js";

const announcer = document.createElement("div");
announcer.className = "visually-hidden";
announcer.dataset.keep = "";
announcer.setAttribute("aria-live", "polite");
document.body.append(announcer);

/** @param {HTMLElement} element */
function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** @param {Element} element */
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {HTMLElement | null} target */
function scrollToTarget(target) {
  if (!target) return scrollTo(0, 0);
  for (let fold = target.closest("details"); fold; ) {
    fold.open = true;
    fold = fold.parentElement?.closest("details") ?? null;
  }
  target.scrollIntoView();
}

/** @param {import("./place.js").Place} [place] Given when the reader comes back. */
export function arrive(place) {
  const target = fragmentTarget();
  if (place) scrollToPlace(place);
  else scrollToTarget(target);
  // Stands in for `:target`, which pushState does not update.
  target?.setAttribute("data-target", "");
  const leftBy = [...document.links].find((link) => link.href === place?.link && isInView(link));
  focus(leftBy ?? target ?? document.querySelector("main") ?? document.body);
  if (place) holdPlace(place);
  announcer.textContent = document.title;
}

addEventListener("hashchange", () => {
  document.querySelector("[data-target]")?.removeAttribute("data-target");
});
