// Shows the state of the stored copy on the header's button, and in full in a dialog.
// The markup and the words are templates/parts/offline-panel.html.
import { findAll } from "../dom.js";
import { extraStyles } from "../extra-styles.js";
import { isOutdated, showNotice } from "../navigation/version.js";
import { isInstalled, isIos, root } from "../site.js";
import { askForCopy, changes, keepWhole, status } from "./copy.js";
import { installation } from "./mount.js";

/** @type {WeakMap<HTMLElement, Promise<HTMLDialogElement>>} */
const panels = new WeakMap();

/** @param {HTMLElement} button @param {AbortSignal} signal */
export function showState(button, signal) {
  if (!panels.has(button)) {
    const built = build(button, signal);
    panels.set(button, built);
    built.catch(() => panels.delete(button));
  }
  return panels.get(button);
}

/**
 * Has the whole site stored. A click also opens the dialog.
 * @param {HTMLElement} button @param {AbortSignal} signal @param {Event} [cause]
 */
export async function connect(button, signal, cause) {
  if (signal.aborted) return;
  const isAsked = cause?.type === "click";
  keepWhole();
  // Where a download is waiting for consent, the reader sees its size first.
  if (isAsked && (status.onlyReads || !status.ready) && status.obstacle !== "large") askForCopy();
  const dialog = await showState(button, signal);
  if (!isAsked || !dialog || dialog.open || signal.aborted) return;
  draw(button, dialog);
  dialog.showModal();
}

/** Adds one of the template's dialogs. @param {string} name Its class. @param {AbortSignal} [signal] */
export async function addDialog(name, signal) {
  const url = new URL(`app/panel.${document.documentElement.lang}.txt`, root);
  const [response] = await Promise.all([fetch(url, { signal, cache: "no-cache" }), extraStyles()]);
  const markup = new DOMParser().parseFromString(await response.text(), "text/html");
  const dialog = markup.querySelector(`dialog.${name}`);
  if (!(dialog instanceof HTMLDialogElement)) throw new Error(`No dialog "${name}" at ${url}`);
  signal?.throwIfAborted();
  return document.body.appendChild(dialog);
}

/** @param {HTMLElement} button @param {AbortSignal} signal */
async function build(button, signal) {
  const dialog = await addDialog("offline", signal);

  /** @type {Record<string, () => unknown>} */
  const actions = {
    store: askForCopy,
    reload: () => location.reload(),
    close: () => dialog.close(),
    install() {
      installation.offer?.prompt?.();
      installation.offer = undefined;
      dialog.close();
    },
  };
  dialog.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement) actions[target.dataset.offlineAction ?? ""]?.();
  });
  changes.addEventListener("change", () => draw(button, dialog), { signal });
  draw(button, dialog);
  return dialog;
}

/** The states that hold now, the main one first. An element shows if its `data-when` has one. */
function facts() {
  const { ready, hasText, percent, obstacle, withheld } = status;
  const install = isIos ? "ios" : installation.offer ? "offer" : "menu";
  const found = isInstalled ? [] : [install];
  if (!ready) {
    const halt = obstacle && obstacle !== "unasked" ? obstacle : "checking";
    return [percent === undefined ? halt : "storing", ...(hasText ? ["text"] : []), ...found];
  }
  if (withheld) found.push("withheld");
  if (percent !== undefined) found.push("updating");
  else if (obstacle === "large" || obstacle === "space") found.push(`update-${obstacle}`);
  return [...(isOutdated() ? ["outdated"] : []), "ready", ...found];
}

/** @param {HTMLElement} button @param {HTMLDialogElement} dialog */
function draw(button, dialog) {
  const now = facts();
  for (const element of findAll(dialog, "[data-when]")) {
    element.hidden = !element.dataset.when?.split(" ").some((each) => now.includes(each));
  }
  for (const size of findAll(dialog, "[data-megabytes]")) size.textContent = `${status.megabytes}`;
  const percent = `${status.percent ?? 0}`;
  dialog.querySelector("progress")?.setAttribute("value", percent);
  const label = dialog.getAttribute(`data-label-${now[0]}`) ?? dialog.dataset.labelOther ?? "";
  if (now[0] !== "checking") button.textContent = label.replace("#", percent);
  button.dataset.offlineButton = now[0];
  // The reader must step in before the new version can be stored, and the panel says how.
  if (now.some((fact) => fact.startsWith("update-"))) showNotice(() => button.click());
}
