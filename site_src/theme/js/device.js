// What this browser will do for the site: keep its data, and keep the screen on.
import { find, showOnly } from "./dom.js";
import { isInstalled, isIos } from "./site.js";

const { userAgent } = navigator;
const isSafari = isIos || (/Safari\//.test(userAgent) && !/Chrom(e|ium)\//.test(userAgent));
/** Firefox asks the user about `persist()`. Other browsers decide in silence. */
const promptsToPersist = /Firefox\//.test(userAgent);

/** Before iOS 18.4, an installed app's wake lock has no effect, even where it is granted. */
export function lacksWakeLock() {
  const [, major, minor] = userAgent.match(/(?:OS |Version\/)(1[6-8])[._](\d+)/) ?? [];
  return isIos && isInstalled && (Number(major) < 18 || Number(minor) < 4);
}

/**
 * Asks the browser not to evict the site's data, and resolves to whether it has agreed.
 * @param {boolean} [isExplained] The user has read why, so the browser may prompt.
 */
export async function protectStorage(isExplained = false) {
  const mayAsk = isExplained || !promptsToPersist;
  try {
    return await (mayAsk ? navigator.storage.persist() : navigator.storage.persisted());
  } catch {
    return false; // There is no `navigator.storage` over plain HTTP.
  }
}

/**
 * Says when the browser may delete the characters and fights. The markup is embeds/eviction.html.
 * @param {HTMLElement} note
 */
export function mount(note) {
  const ask = find(note, "button");

  /** @param {boolean} isExplained */
  async function show(isExplained) {
    const isProtected = await protectStorage(isExplained);
    let risk = isProtected ? "none" : "space";
    if (isSafari && !isInstalled) risk = isIos ? "ios" : "safari";
    showOnly(note, "data-risk", risk);
    ask.hidden = !promptsToPersist || !navigator.storage;
    note.dataset.eviction = risk;
  }

  ask.addEventListener("click", () => show(true));
  return show(false);
}
