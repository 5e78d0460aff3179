// A page that came from the server joins the stored edition, but only if it is of that edition.
import { editionOf, textOf } from "./editions.js";
import { openPages, pin, pinOf } from "./pins.js";

/** @typedef {import("../protocol.js").Shown} Shown */

/** What each page last said that it shows. @type {Map<string, Partial<Shown> & {isOld?: true}>} */
const showing = new Map();

/** @param {string} client @param {Shown} [shown] */
export function noteShown(client, shown) {
  if (!shown || showing.get(client)?.stamp !== shown.stamp) showing.set(client, { ...shown });
}

/** Whether the server has replaced the page since it gave it out. @param {string} client */
export const isLeftBehind = (client) => Boolean(showing.get(client)?.isOld);

/** @param {import("./editions.js").Edition} edition The one that the server has now. */
export async function adoptPages(edition) {
  for (const { id } of await openPages()) {
    const shown = showing.get(id);
    if (!shown || (await editionOf(await pinOf(id)))) continue;
    // A page with no stamp cannot be told from the edition's own.
    if (!shown.stamp || (await isInEdition(edition, shown))) await pin(id, edition.id);
    else shown.isOld = true;
  }
}

/**
 * Whether the edition may serve a page that came from the server. Not if the page may be the newer.
 * @param {import("./editions.js").Edition} edition @param {string} client
 */
export async function mayUse(edition, client) {
  return isLeftBehind(client) || isInEdition(edition, showing.get(client) ?? {});
}

/** @param {import("./editions.js").Edition} edition @param {Partial<Shown>} shown */
async function isInEdition(edition, { url, stamp }) {
  return Boolean(url && stamp && (await textOf(edition, url))?.includes(stamp));
}
