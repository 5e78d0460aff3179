import { closest } from "../dom.js";

/** The link of a click that asks for nothing special, such as a new tab or a download. @param {MouseEvent} event */
export function plainLink(event) {
  const link = closest(event.target, "a");
  const special = event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (special || event.defaultPrevented || !(link instanceof HTMLAnchorElement) || !link.href) return null;
  return link.target || link.hasAttribute("download") ? null : link;
}

/** @param {URL | Location} one @param {URL | Location} other */
export const samePage = (one, other) => one.pathname === other.pathname && one.search === other.search;

/** The element that the address's fragment names, if any. */
export function fragmentTarget() {
  const id = location.hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(id));
  } catch {
    return document.getElementById(id);
  }
}
