// What is stored. An edition is one build of the site: a list of paths, each with the hash of its
// content. Files are kept by that hash, so editions share what they have in common.

/**
 * @typedef {{path: string, hash: string, size: number, key: string}} SiteFile
 * @typedef {{id: string, files: Map<string, SiteFile>, text: string}} Edition
 * @typedef {object} State
 * @property {string} [current] The newest edition that was stored.
 * @property {boolean} [textOnly] Only its pages, theme and search were.
 * @property {string[]} [withheld] The keys of its attachments that the server refuses to give.
 * @property {boolean} [live] The server last wanted to be asked for every page.
 * @property {boolean} [wantsWhole] A page has wanted more than the text.
 * @property {boolean} [asked] The reader has asked for a copy.
 */

const FORMAT = 1;

// What a file is for, told from where the build puts it. Any other file is an attachment.
const PAGE = /(^|\/)index\.html$|^404\.html$/;
const THEME = /^assets\/[0-9a-f]{10}\//;
const SEARCH_OR_APP = /^search\/(pagefind|wasm\.|\w+\/.*\.pf_)|^app\/(panel\.|.*\.webmanifest$)/;
const PYTHON = /^(runtime|core)\/[0-9a-f]{10,}[/.]/;

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

export const root = new URL(worker.registration.scope);

export const contents = shelf("files");
const lists = shelf("editions");
const states = shelf("state");

/** @type {Map<string, Edition>} */
const parsed = new Map();

/** Needed for reading or searching. @param {string} path */
export const isText = (path) => [PAGE, THEME, SEARCH_OR_APP].some((kind) => kind.test(path));

/** The site works without it. @param {string} path */
export const isAttachment = (path) => !isText(path) && !PYTHON.test(path);

/** The path holds a hash of the content, so any edition's file will do. @param {string} path */
export const isHashed = (path) => THEME.test(path) || PYTHON.test(path);

/**
 * Entries by name in one cache. It is opened for each use, as a handle would outlive its eviction.
 * @param {string} name
 */
export function shelf(name) {
  const cacheName = `harcrend:${root.pathname}:${name}`; // Other sites may share the origin.
  const folder = `${root}app/stored/`;
  const open = () => caches.open(cacheName);
  return {
    /** @param {string} key */
    get: (key) => caches.match(folder + key, { cacheName }),
    /** @param {string} key @param {Response} response */
    put: async (key, response) => (await open()).put(folder + key, response),
    /** @param {string} key */
    delete: async (key) => (await open()).delete(folder + key),
    keys: async () => (await (await open()).keys()).map(({ url }) => url.slice(folder.length)),
  };
}

/** The file that an address names. As on a static host, the query is ignored. @param {string} url */
export function pathOf(url) {
  const path = new URL(url).pathname.slice(root.pathname.length);
  try {
    return decodeURIComponent(path).replace(/(^|\/)$/, "$1index.html");
  } catch {
    return path;
  }
}

/** @param {string} text The build's `app/files.json`. @returns {Edition} */
export function parseEdition(text) {
  const { version, edition: id, files: listed } = JSON.parse(text);
  if (version !== FORMAT) throw new SyntaxError(`The list of files is of version ${version}`);
  const files = new Map();
  for (const [path, [hash, size]] of Object.entries(listed)) {
    // Equal bytes under another extension are served as another type.
    files.set(path, { path, hash, size, key: hash + (path.match(/\.\w+$/) ?? "") });
  }
  return { id, files, text };
}

/** @param {string | undefined} id */
export async function editionOf(id) {
  if (!id) return undefined;
  if (!parsed.has(id)) {
    const text = await (await lists.get(id))?.text();
    if (text) parsed.set(id, parseEdition(text));
  }
  return parsed.get(id);
}

export async function allEditions() {
  const editions = await Promise.all((await lists.keys()).map(editionOf));
  return editions.filter((edition) => edition !== undefined);
}

/** @returns {Promise<State>} */
export async function readState() {
  return (await (await states.get("state"))?.json()) ?? {};
}

/** @param {State} changes */
export async function changeState(changes) {
  const before = await readState();
  const text = JSON.stringify({ ...before, ...changes });
  if (text !== JSON.stringify(before)) await states.put("state", new Response(text));
}

export async function currentEdition() {
  return editionOf((await readState()).current);
}

/** The stored text of a page. @param {Edition | undefined} edition @param {string} url */
export async function textOf(edition, url) {
  const file = edition?.files.get(pathOf(url));
  return file && (await contents.get(file.key))?.text();
}

/** The edition's files that the cache lacks, each content once. @param {Edition} edition */
export async function missingFrom(edition) {
  const wanted = new Map([...edition.files.values()].map((file) => [file.key, file]));
  for (const key of await contents.keys()) wanted.delete(key);
  return [...wanted.values()];
}

/** Looks at the cache itself, as a browser may silently evict any part of it. */
export async function takeStock() {
  const { current, withheld = [] } = await readState();
  const edition = await editionOf(current);
  if (!edition || !(await lists.get(edition.id))) return { ready: false, hasText: false };
  const missing = await missingFrom(edition);
  return {
    ready: missing.every(({ key }) => withheld.includes(key)),
    hasText: !missing.some(({ path }) => isText(path)),
    withheld: withheld.length,
  };
}

/** Pages loaded from now on are of this edition. @param {Edition} edition @param {State} extent */
export async function makeCurrent(edition, extent) {
  if (!(await lists.get(edition.id))) await lists.put(edition.id, new Response(edition.text));
  await changeState({ current: edition.id, ...extent });
}

/** Deletes every other edition, and every file that these do not use. @param {Edition[]} kept */
export async function keepOnly(kept) {
  for (const id of await lists.keys()) {
    if (kept.some((edition) => edition.id === id)) continue;
    parsed.delete(id);
    await lists.delete(id);
  }
  const used = new Set(kept.flatMap(({ files }) => [...files.values()].map(({ key }) => key)));
  for (const key of await contents.keys()) if (!used.has(key)) await contents.delete(key);
}
