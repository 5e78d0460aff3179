// The open pages. Each is pinned to the edition that it was loaded from, gets no other's files, and
// is told how the stored copy stands. Pins are stored, as the browser stops an idle worker.
import { editionOf, readState, shelf, takeStock, textOf, worker } from "./editions.js";

/**
 * @typedef {import("./editions.js").Edition} Edition
 * @typedef {import("../protocol.js").Shown} Shown
 * @typedef {import("../protocol.js").Status} Status
 */

/** The pin of a page that came from the server, and whose edition is not known. */
export const NETWORK = "";

/** A page that is still loading, or waits behind the Back button, is not listed as open. */
const GRACE_MS = 60 * 60 * 1000;

const stored = shelf("pins");
/** @type {Map<string, {edition: string, seen: number}>} */
const known = new Map();
/** What each page last said that it shows. @type {Map<string, Partial<Shown> & {isOld?: true}>} */
const showing = new Map();
/** @type {Status} */
let status = { ready: false };
let sending = Promise.resolve();

const openPages = () => worker.clients.matchAll({ type: "window" });

/** @param {string} client */
async function read(client) {
  if (client && !known.has(client)) {
    const found = await (await stored.get(client))?.json();
    if (found && !known.has(client)) known.set(client, found);
  }
  return known.get(client);
}

/** The id of a client's edition. Python's worker has none. @param {string} client */
export async function pinOf(client) {
  return (await read(client))?.edition;
}

/** @param {string} client @param {string} edition */
export async function pin(client, edition) {
  if (!client) return;
  const record = { edition, seen: Date.now() };
  known.set(client, record);
  // On a full disk the pin still lasts as long as this worker runs.
  await stored.put(client, new Response(JSON.stringify(record))).catch(() => {});
}

/** Forgets the pages that are long gone, and gives the ids of the editions that the rest use. */
export async function pinnedEditions() {
  const open = new Set((await openPages()).map(({ id }) => id));
  const editions = new Set();
  for (const client of new Set([...(await stored.keys()), ...known.keys()])) {
    const found = await read(client);
    if (found && open.has(client)) await pin(client, found.edition);
    if (found && (open.has(client) || Date.now() - found.seen < GRACE_MS)) {
      editions.add(found.edition);
    } else {
      known.delete(client);
      await stored.delete(client);
    }
  }
  return editions;
}

/** @param {string} client @param {Shown} [shown] */
export function noteShown(client, shown) {
  if (!shown || showing.get(client)?.stamp !== shown.stamp) showing.set(client, { ...shown });
}

/**
 * A page that came from the server joins the stored edition, but only if it is of that edition.
 * @param {Edition} edition The one that the server has now.
 */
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
 * @param {Edition} edition @param {string} client
 */
export async function mayUse(edition, client) {
  const shown = showing.get(client) ?? {};
  return shown.isOld || isInEdition(edition, shown);
}

/** @param {Edition} edition @param {Partial<Shown>} shown */
async function isInEdition(edition, { url, stamp }) {
  return Boolean(url && stamp && (await textOf(edition, url))?.includes(stamp));
}

/**
 * Tells every open page. Reports go out in the order in which they were made.
 * @param {() => Partial<Status> | Promise<Partial<Status>>} findChanges
 */
export function report(findChanges) {
  return (sending = sending.then(findChanges).then(send).catch(console.warn));
}

/** Checks the cache, and reports what it finds. @param {Partial<Status>} [changes] */
export function audit(changes) {
  const nothing = () => ({ ready: false, hasText: false });
  return report(async () => ({ ...changes, ...(await takeStock().catch(nothing)) }));
}

/** @param {Partial<Status>} changes */
async function send(changes) {
  status = { ...status, ...changes };
  const { current, textOnly, wantsWhole } = await readState();
  const onlyReads = !wantsWhole && (!current || textOnly);
  for (const page of await openPages()) {
    const edition = await pinOf(page.id);
    const outdated = edition ? current && edition !== current : showing.get(page.id)?.isOld;
    page.postMessage({ ...status, onlyReads, outdated: Boolean(outdated) });
  }
}
