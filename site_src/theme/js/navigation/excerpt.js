// A fetched page's text, to be shown within another page.
import { element, find } from "../dom.js";
import { pinAddresses } from "./documents.js";

/** It has a link in place of each calculator, and nothing else that needs to be mounted.
 * @param {Document} page @param {URL} url */
export function excerptOf(page, url) {
  const article = find(page, "main article");
  pinAddresses(article, url, "a, img");
  for (const each of article.querySelectorAll("script, noscript, .needs-script:not(.table-tools)")) each.remove();
  // A preview would open under a dialog.
  for (const term of article.querySelectorAll("a.term")) term.replaceWith(...term.childNodes);
  for (const form of article.querySelectorAll("form[data-calculator]")) {
    const title = form.querySelector(".calculator-title")?.textContent ?? form.getAttribute("aria-label");
    const link = element("a", { className: "button", href: new URL(`#${form.id}`, url).href }, title ?? "");
    link.dataset.wholePage = "";
    form.replaceWith(link);
  }
  // The other page may hold the same heading or ruling.
  for (const name of ["id", "name", "aria-labelledby", "aria-describedby"]) {
    for (const each of article.querySelectorAll(`[${name}]`)) {
      each.setAttribute(name, each.getAttribute(name)?.replace(/\S+/g, "_rule-$&") ?? "");
    }
  }
  return article;
}
