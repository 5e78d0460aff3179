// A list of pages. Its address keeps the filter, and on a wide screen an entry opens beside it.
import { element, find, findAll, keepInHistory, plainLink } from "../dom.js";
import { fetchPage } from "../navigation/documents.js";
import { excerptOf } from "../navigation/excerpt.js";
import { checkVersion } from "../navigation/version.js";
import { entriesOf } from "./filtering.js";
import { toolOf } from "./parts.js";
import { nameOfEntry, ownsAddress, remember, respond, show, viewOf } from "./view.js";

/** @param {HTMLElement} list @param {AbortSignal} signal */
export function mount(list, signal) {
  const [table, pane] = [find(list, "table"), find(list, ".list-entry")];
  const form = toolOf(table, "filter");
  const box = find(form, "input");
  const links = findAll(table, "a");
  const isWide = () => pane.offsetWidth > 0;

  /** Gives the entry that it opens, if any. */
  function readAddress() {
    if (!ownsAddress(table) || !location.hash.includes("=")) return undefined;
    const view = new URLSearchParams(location.hash.slice(1));
    show(table, view);
    const link = view.has("open") && links.find((each) => nameOfEntry(each) === view.get("open"));
    if (link) open(link);
    remember(table);
    return link;
  }

  /** @param {HTMLAnchorElement} link */
  async function open(link) {
    for (const each of findAll(table, "a[aria-current]")) each.ariaCurrent = null;
    link.ariaCurrent = "true";
    if (!isWide()) return;
    const [found, isOutdated] = await Promise.all([fetchPage(new URL(link.href), signal).catch(() => {}), checkVersion()]);
    if (!link.ariaCurrent || signal.aborted) return;
    // Two versions must not stand side by side.
    if (isOutdated) return location.assign(link.href);
    pane.replaceChildren(...(found ? excerptOf(found.page, found.url).childNodes : [list.dataset.failed ?? ""]));
    const title = pane.querySelector("h1");
    title?.replaceChildren(element("a", { href: link.href }, title.textContent));
    pane.scrollTo(0, 0);
  }

  table.addEventListener("click", (event) => {
    const link = plainLink(event);
    if (!link) return;
    keepInHistory("listPlace", { link: link.href, top: link.getBoundingClientRect().top });
    if (!isWide()) return;
    event.preventDefault();
    open(link);
    remember(table);
  });
  form.querySelector("[data-clear]")?.addEventListener("click", () => {
    show(table, new URLSearchParams({ sort: viewOf(table).get("sort") ?? "" }));
    respond(box);
  });
  addEventListener("hashchange", readAddress, { signal });

  // The reader may have typed while this module was on its way.
  if (String(viewOf(table))) respond(box);
  else if (history.state?.tables) show(table);
  const linked = readAddress();
  const { link, top } = history.state?.listPlace ?? {};
  const left = links.find(({ href }) => href === link);
  if (left) returnTo(left, top);
  else if (linked) linked.scrollIntoView({ block: "nearest" });
  box.addEventListener("focus", () => entriesOf(table));
}

/** A list is one block of the page, and its rows get their real height only as they come into view.
 * So the place is measured from the link. @param {HTMLElement} link @param {number} offset */
async function returnTo(link, offset) {
  const { holdPlace } = await import("../navigation/place.js");
  link.focus({ preventScroll: true });
  holdPlace({ block: -1, offset }, link);
}
