// The service worker. It answers each request from the edition of the page that makes it, and
// belongs to no one edition itself. A new worker waits until no page is open. One that changes a
// format must call `skipWaiting` instead.
import {
  allEditions,
  contents,
  currentEdition,
  editionOf,
  isHashed,
  isText,
  pathOf,
  readState,
  root,
  textOf,
  worker,
} from "./editions.js";
import { audit, mayUse, NETWORK, noteShown, pin, pinOf } from "./pages.js";
import { askIfLive, download, fetchLatest } from "./server.js";
import { nextEdition, update, wishes } from "./updates.js";

/** The 404 page finds the site's root by asking for this, which no edition lists. */
const BUILD_LIST = "harcrend-files.json";
/** How long a page waits for a newer edition to be stored. */
const UPDATE_WAIT_MS = 2000;
/** Where the stored page is of little use, as its Python has gone from the server. */
const LONG_UPDATE_WAIT_MS = 15_000;
/** If the server's list of files takes longer, the stored text is shown. */
const LIST_WAIT_MS = 1000;
/** On this machine, `harcrend serve` may have replaced a static server on the same port. */
const IS_OWN_MACHINE = /(^|\.)localhost$|^127\.[\d.]+$|^\[::1\]$/.test(root.hostname);
/** `serve` answers only after its first build. From any other host, silence means no signal. */
const LIVE_WAIT_MS = IS_OWN_MACHINE ? 60_000 : 3000;

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(root.href)) event.respondWith(answer(event));
});

worker.addEventListener("message", (event) => {
  if (event.source instanceof Client) event.waitUntil(check(event.source, event.data));
});

/** @param {Client} page @param {import("../protocol.js").Check} message */
async function check(page, { asked, controlled, onlyReads, shown }) {
  if (asked) wishes.asked = true;
  if (!onlyReads) wishes.wantsWhole = true;
  noteShown(page.id, shown);
  if (!controlled) {
    await pin(page.id, NETWORK);
    await worker.clients.claim();
  }
  await Promise.all([audit(), update()]);
}

/** @param {FetchEvent} event @returns {Promise<Response>} */
async function answer(event) {
  const { request } = event;
  const isLoad = request.mode === "navigate";
  const client = isLoad ? event.resultingClientId : event.clientId;
  const isPage = isLoad || request.headers.get("Accept") === "text/html";
  const mayBeLive = isPage && (IS_OWN_MACHINE || (await readState()).live);
  const isLive = mayBeLive && (await askIfLive(LIVE_WAIT_MS));

  const stored = isLive ? undefined : await (isLoad ? load(event) : fromOwnEdition(event));
  if (stored) return stored;
  if (isLoad || isLive) await pin(client, NETWORK);
  // The browser's own cache may hold a page of an earlier edition too.
  const revalidates = isPage || (await readState()).live;
  return fetch(request, revalidates ? { cache: "no-cache" } : {}).catch(async (error) => {
    const substitute = await withoutNetwork(event, client);
    if (!substitute) throw error;
    return substitute;
  });
}

/** @template T @param {Promise<T>} work @param {number} patienceMs */
function within(work, patienceMs) {
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, patienceMs));
  return Promise.race([work.catch(() => undefined), timeout]);
}

/**
 * A new document is of the newest edition that is stored. The server's page would be newer, but
 * if the connection then failed, its search and its links would be of the older one.
 * @param {FetchEvent} event
 */
async function load(event) {
  const published = nextEdition();
  const updated = update();
  event.waitUntil(updated);
  const patienceMs = await patienceForUpdate(event.request);
  if (patienceMs) await within(Promise.race([published, updated]), patienceMs);
  const edition = await currentEdition();
  if (!edition) return undefined;
  await pin(event.resultingClientId, edition.id);
  // If the page was evicted and the server has only a newer one, that is shown.
  return fromEdition(edition, event).catch(() => undefined);
}

/** In milliseconds. @param {Request} request */
async function patienceForUpdate(request) {
  const { current, textOnly } = await readState();
  const isReload = ["no-cache", "reload"].includes(request.cache);
  if (!textOnly) return current && isReload ? UPDATE_WAIT_MS : 0;
  const latest = (await within(fetchLatest(), LIST_WAIT_MS))?.edition;
  if (!latest || latest.id === current) return 0;
  const stored = await textOf(await currentEdition(), request.url);
  const needsPython = isReload || stored?.includes('data-head-start="python"');
  return needsPython ? LONG_UPDATE_WAIT_MS : UPDATE_WAIT_MS;
}

/** @param {FetchEvent} event */
async function fromOwnEdition(event) {
  const own = await editionOf(await pinOf(event.clientId));
  if (own) return fromEdition(own, event);
  // Python's worker has no edition, and nor has a page that came from the server.
  const path = pathOf(event.request.url);
  if (!isHashed(path)) return undefined;
  const file = [await currentEdition(), ...(await allEditions())]
    .map((edition) => edition?.files.get(path))
    .find(Boolean);
  return file && contents.get(file.key);
}

/**
 * Gives nothing where the server is to answer. Rejects if a part of the text cannot be had.
 * @param {import("./editions.js").Edition} edition @param {FetchEvent} event
 */
async function fromEdition({ files }, event) {
  const { request } = event;
  const path = pathOf(request.url);
  const file = files.get(path);
  if (!file) {
    // A page's links are relative, so it needs the slash.
    const folder = new URL(request.url);
    folder.pathname += "/";
    return files.has(`${path}/index.html`) ? Response.redirect(folder) : undefined;
  }
  const stored = await contents.get(file.key);
  const isEvicted = !stored && (isText(path) || !(await readState()).textOnly);
  if (isEvicted) event.waitUntil(Promise.all([audit(), update()]));
  if (!stored && !isText(path)) return undefined;
  return partOf(stored ?? (await download(file)), request.headers.get("Range"));
}

/** @param {FetchEvent} event @param {string} client */
async function withoutNetwork(event, client) {
  const edition = await currentEdition();
  if (!edition) return undefined;
  const path = pathOf(event.request.url);
  if (path === BUILD_LIST) return new Response(JSON.stringify({ files: [...edition.files.keys()] }));
  const pinned = await pinOf(client);
  const isOpenPage = pinned === NETWORK && event.request.mode !== "navigate";
  if (pinned || (isOpenPage && !(await mayUse(edition, client)))) return undefined;
  const stored = await fromEdition(edition, event);
  if (stored || edition.files.has(path) || event.request.mode !== "navigate") return stored;
  const notFound = await contents.get(edition.files.get("404.html")?.key ?? "");
  return notFound && new Response(notFound.body, { status: 404, headers: notFound.headers });
}

/**
 * The part of a response that a `Range` header asks for. Safari plays no sound or video without.
 * @param {Response} whole
 * @param {string | null} range
 */
async function partOf(whole, range) {
  const [, from, to] = range?.match(/^bytes=(\d*)-(\d*)$/) ?? [];
  if (!from && !to) return whole;
  const body = await whole.blob();
  const start = from ? Number(from) : Math.max(0, body.size - Number(to));
  const end = from && to ? Math.min(Number(to) + 1, body.size) : body.size;
  if (start >= end) {
    const headers = { "Content-Range": `bytes */${body.size}` };
    return new Response(null, { status: 416, headers });
  }
  const headers = {
    "Content-Type": body.type,
    "Content-Length": `${end - start}`,
    "Content-Range": `bytes ${start}-${end - 1}/${body.size}`,
  };
  return new Response(body.slice(start, end), { status: 206, headers });
}
