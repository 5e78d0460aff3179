// Asks Pagefind, and turns its answers into plain results.
import { root } from "../site.js";
import { wordsOf } from "./words.js";

/**
 * @typedef {object} Result
 * @property {string} title The section's heading.
 * @property {string[]} names What else it is called.
 * @property {Record<string, string>} rows Those names that are rows of its tables, with their anchors.
 * @property {string[]} words All that it holds, in the form in which words are compared.
 * @property {string} excerpt Escaped text, with the matches in `<mark>`.
 * @property {string} link From the site root.
 * @property {string} page The title of the section's page.
 * @property {string} game
 * @property {string} kind "page", "ruling", "glossary" or "calculator".
 */
/** @typedef {{excerpt: string, content: string, meta: Record<string, string>}} Fragment */
/** @typedef {{id: string, data(): Promise<Fragment>}} Hit */
/**
 * @typedef {object} Index
 * @property {(query: string, options: object) => Promise<{results: Hit[]}>} search
 * @property {(folder: string, options: object) => Promise<void>} mergeIndex
 * @property {() => void} destroy
 */

const FOLDER = new URL("search/", root);
const TRUSTED_MS = 60_000;
const OPTIONS = {
  basePath: FOLDER.pathname,
  excerptLength: 18,
  excerptEllipsis: "…",
  ranking: { metaWeights: { title: 10, names: 10, details: 0 } },
};

/** @type {{language: string, index: Promise<Index>, since: number} | undefined} */
let loaded;
let failures = 0;

/** A large book's index comes in parts; see harcrend/search.py. @param {string} language */
async function openIndex(language) {
  // A module keeps the first language's stemmer, and a browser remembers a failed import.
  const code = new URL(`pagefind.js?${language}-${failures}`, FOLDER);
  const entry = fetch(new URL("pagefind-entry.json", FOLDER), { cache: "no-cache" });
  const [module, { languages }] = await Promise.all([
    import(code.href),
    entry.then((response) => response.json()),
  ]);
  // A query takes a few milliseconds, which is not worth a second download and a thread.
  /** @type {Index} */
  const index = module.createInstance({ ...OPTIONS, noWorker: true });
  const parts = Object.keys(languages).filter((name) => name.startsWith(`${language.toLowerCase()}-x-`));
  // Merging waits for ever if the first part cannot be loaded, while a search fails.
  if (parts.length) await index.search("", {});
  // Pagefind refuses to merge a folder that its own `basePath` starts with, and the parts share one
  // folder. So `basePath` must stay a path, and this a full URL.
  await Promise.all(parts.map((part) => index.mergeIndex(FOLDER.href, { ...OPTIONS, language: part })));
  return index;
}

/** The index in the page's language. */
function loadIndex() {
  const language = document.documentElement.lang;
  if (loaded?.language !== language) {
    loaded = { language, index: openIndex(language), since: Date.now() };
  }
  return loaded.index;
}

/** The next query reads the index anew, which a deployment may have replaced. */
export function forgetIndex() {
  loaded?.index.then((index) => index.destroy()).catch(() => {});
  loaded = undefined;
}

/** @param {Hit} hit @returns {Promise<Result>} */
async function read(hit) {
  const { excerpt, content, meta } = await hit.data().catch(startAfresh);
  // Each character stands for the low byte of its code; see harcrend/search.py.
  const bytes = Uint8Array.from(meta.details, (character) => character.charCodeAt(0));
  const details = JSON.parse(new TextDecoder().decode(bytes));
  // An excerpt from the start of a section would repeat the heading.
  const repeated = excerpt.startsWith("…") ? 0 : meta.title.split(/\s+/).length;
  const names = meta.names?.split(" | ") ?? [];
  return {
    ...details,
    title: meta.title,
    names,
    words: wordsOf([content, ...names].join(" ")),
    excerpt: excerpt.split(" ").slice(repeated).join(" "),
  };
}

/**
 * The connection broke, or a new version replaced the index.
 * @param {unknown} error @returns {never}
 */
function startAfresh(error) {
  loaded = undefined;
  failures += 1;
  throw error;
}

/**
 * Pagefind's hits, its best first. Reading one may fetch a file.
 * @param {string} query
 * @param {string} game Empty for every game.
 * @returns {Promise<{id: string, read(): Promise<Result>}[]>}
 */
export async function search(query, game) {
  const { results: hits } = await loadIndex()
    .then((index) => index.search(query, { filters: game ? { game } : {} }))
    .catch(startAfresh);
  // Pagefind takes a part that it cannot fetch for an empty one, as after a new deployment.
  if (query && !hits.length && loaded && Date.now() - loaded.since > TRUSTED_MS) {
    loaded = undefined;
    return search(query, game);
  }
  return hits.map((hit) => ({ id: hit.id, read: () => read(hit) }));
}
