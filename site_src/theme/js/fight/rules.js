// Opens a page of rules over the fight. It has an entry in the history, so Back closes it.
import { plainLink } from "../dom.js";
import { fetchPage } from "../navigation/documents.js";
import { excerptOf } from "../navigation/excerpt.js";
import { checkVersion } from "../navigation/version.js";
import { mount as mountRuling } from "../rulings/mount.js";
import { root } from "../site.js";

/** A page that is mainly one of these is for using, not for reading. */
const TOOL = ".kind-calculator, .kind-fight, .kind-characters";

/** @param {import("../core/session.js").Session} session */
export function connectRules(session) {
  const { element, signal } = session;
  const dialog = session.dialog("rule");
  const text = /** @type {HTMLElement} */ (dialog.querySelector(".rule-text"));
  const wholePage = /** @type {HTMLAnchorElement} */ (dialog.querySelector("[data-whole-page]"));
  let reading = new AbortController();

  /** @param {URL} url */
  async function show(url) {
    reading.abort();
    const life = (reading = new AbortController()).signal;
    wholePage.href = url.href;
    text.textContent = dialog.dataset.loading ?? "";
    if (!dialog.open) dialog.showModal();
    const [found, isOutdated] = await Promise.all([fetchPage(url).catch(() => {}), checkVersion()]);
    if (life.aborted) return;
    if (!found || isOutdated) text.textContent = dialog.dataset[found ? "outdated" : "failed"] ?? "";
    else if (found.page.body.matches(TOOL)) leaveFor(found.url);
    else draw(found.page, found.url, life);
  }

  /** @param {Document} page @param {URL} url @param {AbortSignal} life */
  function draw(page, url, life) {
    const target = page.getElementById(decodeURIComponent(url.hash.slice(1)));
    text.replaceChildren(...excerptOf(page, url).childNodes);
    text.dataset.game = page.documentElement.dataset.game ?? "";
    for (const box of text.querySelectorAll("[data-rulings]")) {
      mountRuling(/** @type {HTMLElement} */ (box), life);
    }
    text.scrollTo(0, 0);
    target?.setAttribute("data-target", "");
    target?.closest("details")?.setAttribute("open", "");
    target?.scrollIntoView({ behavior: "instant" });
    text.focus({ preventScroll: true });
  }

  /** Leaves the rule's entry first, so that Back from there is the fight. @param {URL} url */
  function leaveFor(url) {
    wholePage.href = url.href;
    // After every other listener: moving through the history cancels a visit that has begun.
    addEventListener("popstate", () => setTimeout(() => wholePage.click()), { once: true, signal });
    dialog.close();
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const link = plainLink(event);
    if (!link || !(element.contains(link) || link.closest("dialog.search"))) return;
    const url = new URL(link.href);
    const isPage = url.href.startsWith(root.href) && url.pathname.endsWith("/");
    if (!isPage || (link === wholePage && !dialog.open)) return;
    event.preventDefault();
    if (link.matches("[data-whole-page]")) return leaveFor(url);
    /** @type {HTMLDialogElement | null} */ (link.closest("dialog.search"))?.close();
    const state = { ...history.state, rule: url.href };
    if (history.state?.rule) history.replaceState(state, "");
    else history.pushState(state, "");
    show(url);
  }

  function followHistory() {
    if (history.state?.rule) show(new URL(history.state.rule));
    else dialog.close();
  }

  function closed() {
    if (dialog.open) return;
    reading.abort();
    text.replaceChildren();
    if (history.state?.rule) history.back();
  }

  document.addEventListener("click", click, { signal });
  addEventListener("popstate", followHistory, { signal });
  dialog.addEventListener("close", closed, { signal });
  signal.addEventListener("abort", () => reading.abort());
  followHistory();
}
