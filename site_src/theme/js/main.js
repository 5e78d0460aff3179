// Mounts this page, and swaps later ones in place, so that Python starts once in a tab.
import { closest, listen } from "./dom.js";
import { plainLink, samePage } from "./navigation/links.js";
import { checkFirstLoad } from "./navigation/version.js";
import { root } from "./site.js";
import { mountPage, shown } from "./widgets.js";

const loadVisits = () => import("./navigation/visits.js");

// On the window, so that every other listener has had its chance to claim the click.
addEventListener("click", (event) => {
  const link = plainLink(event);
  if (!link) return;
  const url = new URL(link.href);
  if (!url.href.startsWith(root.href) || !/\/$|\.html$/.test(url.pathname)) return;
  link.closest("dialog")?.close();
  closest(link, "[popover]")?.hidePopover?.();
  if (!link.href.includes("#") || !samePage(url, location)) {
    event.preventDefault();
    loadVisits().then(({ follow }) => follow(url), () => location.assign(url));
  } else if (document.documentElement.hasAttribute("data-outdated")) {
    // After the jump, so that the section opens in the new version.
    setTimeout(() => location.reload());
  }
});
// After a reload, the history may already hold swapped pages.
addEventListener("popstate", () => samePage(shown.url, location) || loadVisits().catch(() => location.reload()));
if (history.state?.visit) loadVisits().then(({ resume }) => resume(), console.error);
// These can change the page's height, and the browser alone would then lose the reader's place.
listen(window, ["toggle", "input"], () => loadVisits().catch(() => {}), { capture: true, once: true });

mountPage();
checkFirstLoad();
