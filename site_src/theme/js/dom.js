// Shorthands for the page's elements, events and address.

/** @template S @typedef {S extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[S] : HTMLElement} Found */
/** @typedef {WindowEventMap & DocumentEventMap & HTMLElementEventMap} Events */

/** For an element that the template is sure to have.
 * @template {string} S @param {ParentNode} holder @param {S} selector */
export const find = (holder, selector) => /** @type {Found<S>} */ (holder.querySelector(selector));

/** @template {string} S @param {ParentNode} holder @param {S} selector */
export const findAll = (holder, selector) => /** @type {Found<S>[]} */ ([...holder.querySelectorAll(selector)]);

/** @template {string} S @param {unknown} target An event's, which may be no element. @param {S} selector */
export function closest(target, selector) {
  return target instanceof Element ? /** @type {Found<S> | null} */ (target.closest(selector)) : null;
}

/** An element with properties and children. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]} */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {() => void} onclick */
export function closeButton(onclick) {
  const ariaLabel = find(document, "main").dataset.closeLabel;
  return element("button", { type: "button", className: "button", ariaLabel, onclick }, "×");
}

/** One listener for several events.
 * @template {keyof Events} Type @param {EventTarget} target @param {Type[]} types
 * @param {(event: Events[Type]) => unknown} listener @param {AddEventListenerOptions} [options] */
export function listen(target, types, listener, options) {
  for (const type of types) target.addEventListener(type, /** @type {EventListener} */ (listener), options);
}

/** Waits for a style sheet that was just added. @param {HTMLElement} link */
export const loaded = (link) => new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));

/** Of the elements with this attribute, shows those where it has this value, and hides the rest.
 * @param {ParentNode} holder @param {string} attribute @param {string} [value] */
export function showOnly(holder, attribute, value) {
  for (const each of findAll(holder, `[${attribute}]`)) each.hidden = each.getAttribute(attribute) !== value;
}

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

/** Notes something in this entry of the history, where a reload or Back finds it.
 * @param {string} name @param {unknown} value @param {URL} [address] */
export function keepInHistory(name, value, address) {
  history.replaceState({ ...history.state, [name]: value }, "", address);
}
