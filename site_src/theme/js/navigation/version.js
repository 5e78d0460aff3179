// Notices when a deployment has replaced the page on screen. Each page bears a stamp of its content.
import { listen } from "../dom.js";

const STAMP = /<meta name="harcrend-stamp" content="(\w+)">/;

/** @type {string | undefined} */
let outdatedStamp;
let hasShownFight = false;

export const ownStamp = () =>
  document.querySelector("meta[name=harcrend-stamp]")?.getAttribute("content") ?? "";

export const isOutdated = () => outdatedStamp === ownStamp();

/** @param {() => void} act What the notice's button does. */
export function showNotice(act) {
  const notice = /** @type {HTMLElement | null} */ (document.querySelector(".new-version"));
  if (!notice) return;
  const [accept, dismiss] = notice.querySelectorAll("button");
  accept.onclick = act;
  dismiss.onclick = () => notice.classList.add("dismissed");
  notice.hidden = false;
}

export function markOutdated() {
  outdatedStamp = ownStamp();
  // The next link then loads the new version. A tab with a fight in it waits for the reader.
  document.documentElement.toggleAttribute("data-outdated", !hasShownFight);
  showNotice(() => location.reload());
}

/**
 * Fetches this page again, past the browser's cache, and resolves to whether it has changed.
 * The service worker answers a stored page from the same edition, so that one never has.
 */
export async function checkVersion() {
  const stamp = ownStamp();
  const isReplaced = await fetch(location.href, { cache: "no-cache", headers: { Accept: "text/html" } })
    .then(async (response) => {
      // A page with no stamp, such as a network's login page, says nothing of the site.
      const latest = (await response.text()).match(STAMP)?.[1] ?? stamp;
      return response.status === 404 || latest !== stamp;
    })
    .catch(() => false);
  if (isReplaced && stamp === ownStamp()) markOutdated();
  return isReplaced;
}

export const showFailure = () => document.getElementById("_failed")?.removeAttribute("hidden");

/** Says that a script did not load, unless a new version is the cause: that has a notice of its own. */
export const explainFailure = async () => (await checkVersion()) || showFailure();

/** @param {AbortSignal} signal */
export function watchVersion(signal) {
  hasShownFight ||= Boolean(document.querySelector("[data-fight], [data-characters]"));
  const onReturn = () => document.hidden || checkVersion();
  document.addEventListener("visibilitychange", onReturn, { signal });
}

/** Reloads an old page that the browser took from its cache, unless the reader has begun to use it. */
export async function checkFirstLoad() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (load?.transferSize || load?.type === "reload") return;
  let isTouched = false;
  listen(window, ["pointerdown", "keydown"], () => (isTouched = true), { once: true });
  if ((await checkVersion()) && !isTouched) location.reload();
}
