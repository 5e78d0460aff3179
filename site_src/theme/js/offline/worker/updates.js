// Stores the server's edition. The first copy, an update and a repair are all this one job.
import {
  changeState,
  editionOf,
  isText,
  keepOnly,
  makeCurrent,
  missingFrom,
  readState,
} from "./editions.js";
import { adoptPages, audit, pinnedEditions } from "./pages.js";
import { fetchLatest, MismatchError, progressOf, sizeOf, storeAll } from "./server.js";

/**
 * @typedef {import("./editions.js").Edition} Edition
 * @typedef {import("./editions.js").SiteFile} SiteFile
 * @typedef {import("../protocol.js").Status} Status
 * @typedef {{asked?: true, wantsWhole?: true}} Wishes
 */

const MEGABYTE = 1024 * 1024;
/** A larger download waits until the reader asks for it. */
const UNASKED_MEGABYTES = 50;
/** The same for someone who only reads. Text travels compressed, to about a quarter of this. */
const UNASKED_TEXT_MEGABYTES = 10;

let running = Promise.resolve();
/** @type {Promise<void> | undefined} */
let queued;
/** Kept here too, as the stored state may be evicted. @type {Wishes} */
export const wishes = {};

const publications = new EventTarget();

/** Resolves when new pages begin to come from another edition. */
export function nextEdition() {
  return new Promise((resolve) => publications.addEventListener("edition", resolve, { once: true }));
}

/** Resolves after an attempt that began later than this call. Never rejects. */
export function update() {
  queued ??= running.then(async () => {
    queued = undefined;
    const outcome = await attempt().catch((error) => ({ obstacle: obstacleOf(error) }));
    await audit({ percent: undefined, obstacle: undefined, ...outcome });
  });
  running = queued;
  return queued;
}

/** @returns {Promise<Partial<Status>>} */
async function attempt() {
  await changeState(wishes);
  const { edition, live } = await fetchLatest();
  await changeState({ live });
  if (!edition) throw new MismatchError("The server has no list of files");

  const { current, textOnly, wantsWhole, asked, withheld = [] } = await readState();
  const inUse = await Promise.all([current, ...(await pinnedEditions())].map(editionOf));
  await keepOnly([edition, ...inUse.filter((each) => each !== undefined)]);

  const missing = await missingFrom(edition);
  const text = missing.filter(({ path }) => isText(path));
  const rest = missing.filter(({ path }) => !isText(path));
  // What the server has refused before is asked for again, but does not count in size or progress.
  const expected = missing.filter(({ key }) => !withheld.includes(key));
  const megabytes = megabytesOf(expected);
  const hasWhole = Boolean(current) && !textOnly;
  const needsWhole = hasWhole || wantsWhole;
  const takesAll = needsWhole && (asked || megabytes <= UNASKED_MEGABYTES);
  const takesText = !hasWhole && !live && megabytesOf(text) <= UNASKED_TEXT_MEGABYTES;
  /** @type {Partial<Status>} */
  const leftOut = needsWhole ? { obstacle: "large", megabytes } : { obstacle: "unasked" };
  // An old text that cannot be replaced must not hide the server's pages for good. With a
  // current edition that is not stored, they come from the server.
  const giveUpText = () => textOnly && changeState({ current: edition.id });
  if (!takesAll && !takesText) {
    await giveUpText();
    return leftOut;
  }

  const awaited = takesAll ? expected : text;
  if (awaited.length > 0) await audit({ percent: 0, obstacle: undefined });
  // A reader who asks for the whole site meanwhile must not see the bar fill twice.
  const advance = needsWhole ? progressOf(awaited) : () => {};
  await storeAll(text, advance).catch(async (error) => {
    if (obstacleOf(error) !== "connection") await giveUpText();
    throw error;
  });
  // A first copy can be used once its text is stored. A whole copy is replaced only by another.
  if (!hasWhole) await publish(edition, { textOnly: true }, live);
  if (!takesAll) return leftOut;
  await publish(edition, { textOnly: false, withheld: await storeAll(rest, advance) }, live);
  return {};
}

/** @param {Edition} edition @param {import("./editions.js").State} extent @param {boolean} live */
async function publish(edition, extent, live) {
  await makeCurrent(edition, extent);
  publications.dispatchEvent(new Event("edition"));
  if (!live) await adoptPages(edition);
}

/** @param {SiteFile[]} files */
function megabytesOf(files) {
  return Math.ceil(sizeOf(files) / MEGABYTE);
}

/** @param {unknown} error @returns {import("../protocol.js").Obstacle} */
function obstacleOf(error) {
  if (error instanceof MismatchError || error instanceof SyntaxError) {
    console.warn(error.message);
    return "changing";
  }
  return error instanceof DOMException && error.name === "QuotaExceededError" ? "space" : "connection";
}
