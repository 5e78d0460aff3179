// Reads a term's definition from its glossary page, so that no page carries a copy.
import { element } from "../dom.js";
import { fetchPage, pinAddresses } from "../navigation/documents.js";
import { checkVersion, ownStamp } from "../navigation/version.js";

/** The last glossary that was of one version with the page on screen. */
let known = { key: "", glossary: /** @type {Document | undefined} */ (undefined) };

/** Gives nothing if the page is outdated, as the glossary might contradict it. @param {URL} url */
async function glossaryAt(url) {
  const key = `${ownStamp()} ${url.pathname}`;
  const earlier = known.key === key ? known.glossary : undefined;
  try {
    const [{ page, url: reached }, isOutdated] = await Promise.all([fetchPage(url), checkVersion()]);
    if (isOutdated) return earlier;
    pinAddresses(page, reached, "main a, main img");
    known = { key, glossary: page };
    return page;
  } catch (error) {
    if (earlier) return earlier;
    throw error;
  }
}

/** @param {HTMLAnchorElement} term */
export async function definitionOf(term) {
  const url = new URL(term.href);
  const glossary = await glossaryAt(url);
  if (!glossary) {
    const excuse = document.querySelector(".new-version")?.getAttribute("data-preview") ?? "";
    return { title: term.textContent, text: element("p", {}, excuse) };
  }
  const heading = glossary.getElementById(decodeURIComponent(url.hash.slice(1)));
  const paragraph = heading?.nextElementSibling;
  if (!heading || !paragraph?.matches("p, ul, ol")) throw new Error(`No definition at ${url}`);
  const text = document.importNode(paragraph, true);
  // Previews do not nest, and so the link to the rule stands out.
  for (const inner of text.querySelectorAll("a.term")) inner.replaceWith(...inner.childNodes);
  return { title: heading.textContent, text };
}
