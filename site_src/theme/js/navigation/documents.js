// Fetches a page of the site and puts it in place of the one on screen.
import { findAll, loaded } from "../dom.js";

/** Parts of the head that stay put if the next page has them too. */
const LOADED_ONCE = "script, link[rel=stylesheet], link[rel=icon], link[rel=manifest], meta[http-equiv]";
const STYLES = "link[rel=stylesheet]";
const CODE = "script:not([type$=json])";

/** Gives the page, and its address after any redirect. @param {URL} url @param {AbortSignal} [signal] */
export async function fetchPage(url, signal) {
  // The browser's cache may hold the page from before a deployment.
  const response = await fetch(url, { signal, cache: "no-cache", headers: { Accept: "text/html" } });
  if (!response.ok || !response.headers.get("Content-Type")?.startsWith("text/html")) {
    throw new Error(`${url} is not a page (${response.status})`);
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const reached = new URL(response.redirected ? response.url : url);
  reached.hash = url.hash;
  return { page, url: reached };
}

/** Makes links absolute, as the address that they are relative to is about to change.
 * @param {ParentNode} parent @param {URL} base @param {string} selector */
export function pinAddresses(parent, base, selector) {
  for (const element of parent.querySelectorAll(selector)) {
    for (const name of ["href", "src"]) {
      const address = element.getAttribute(name);
      if (address !== null) element.setAttribute(name, new URL(address, base).href);
    }
  }
}

/** A loaded style sheet keeps its relative address, but knows where that led. @param {Element} part */
function identityOf(part) {
  return part instanceof HTMLLinkElement && part.matches(STYLES) ? (part.sheet?.href ?? part.href) : part.outerHTML;
}

/** What ties a page to its build: the configuration, the hashed code and the hashed main styles.
 * @param {Document} page */
function buildOf(page) {
  const scripts = findAll(page, `#site-config, ${CODE}:not([data-head-start])`);
  return [...scripts, ...findAll(page, STYLES).slice(0, 1)].map(identityOf).join();
}

/**
 * Pages of two builds must not mix, and an author's own script expects a fresh document.
 * @param {Document} page
 */
export function canSwapTo(page) {
  const scripted = [page, document].some((each) => each.querySelector(`main ${CODE}`));
  const isOutdated = document.documentElement.hasAttribute("data-outdated");
  return !scripted && !isOutdated && buildOf(page) === buildOf(document);
}

/** @param {Element} element @param {Document} page */
function isKeptIn(element, page) {
  return findAll(page.head, LOADED_ONCE).map(identityOf).includes(identityOf(element));
}

/**
 * Loads the style sheets that only this page has, so that it never shows without them.
 * @param {Document} page
 */
export function loadStyles(page) {
  const sheets = findAll(page.head, STYLES).filter((sheet) => !isKeptIn(sheet, document));
  const loading = sheets.map((sheet) => document.head.appendChild(document.importNode(sheet))).map(loaded);
  return Promise.all(loading);
}

/** @param {Document} page */
export function swapTo(page) {
  for (const old of [...document.head.children]) if (!isKeptIn(old, page)) old.remove();
  document.head.append(...[...page.head.children].filter((added) => !isKeptIn(added, document)));

  // Other attributes of the root element are state that scripts keep, such as `data-offline`.
  for (const name of ["lang", "dir", "data-root", "data-game"]) {
    const value = page.documentElement.getAttribute(name);
    if (value === null) document.documentElement.removeAttribute(name);
    else document.documentElement.setAttribute(name, value);
  }

  // The parser ran without scripts, so it took the contents of these for real elements.
  for (const fallback of page.querySelectorAll("noscript")) fallback.remove();
  for (const old of [...document.body.childNodes]) {
    if (!(old instanceof Element && old.hasAttribute("data-keep"))) old.remove();
  }
  document.body.className = page.body.className;
  document.body.prepend(...page.body.childNodes);
}
