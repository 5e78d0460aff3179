// The dialogs of templates/parts/offline-panel.html, which are fetched when first needed.
import { extraStyles } from "../extra-styles.js";
import { root } from "../site.js";

/** Adds one to the page. @param {string} name Its class. @param {AbortSignal} [signal] */
export async function addDialog(name, signal) {
  const url = new URL(`app/panel.${document.documentElement.lang}.txt`, root);
  const [response] = await Promise.all([fetch(url, { signal, cache: "no-cache" }), extraStyles()]);
  const markup = new DOMParser().parseFromString(await response.text(), "text/html");
  const dialog = markup.querySelector(`dialog.${name}`);
  if (!(dialog instanceof HTMLDialogElement)) throw new Error(`No dialog "${name}" at ${url}`);
  signal?.throwIfAborted();
  return document.body.appendChild(dialog);
}
