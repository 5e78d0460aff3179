// Turns a query into the results to show: only true matches, and the likeliest first.
import { search } from "./engine.js";
import { isSought, match, narrowed, ranked } from "./ranking.js";
import { basesOf, isPhraseIn, otherSpacings, plain, splitWords, withFewerEndings, without, wordsOf } from "./words.js";

/**
 * @typedef {object} Games
 * @property {Map<string, string>} titles Each game's title, by its name.
 * @property {string} chosen Only this game's results are wanted. Empty for every game's.
 * @property {string} read The game of the page on screen, if any.
 */
/**
 * @typedef {object} Found
 * @property {import("./engine.js").Result[]} results
 * @property {number} total
 * @property {string[]} leftOut The typed words that the first result lacks.
 * @property {boolean} isOtherGame Whether the first result is another game's than the one being read.
 */

/** Only so many of Pagefind's best hits are fetched, checked and ranked again. */
const CHECKED = 30;
/** The same for each word that is sought alone. A section of that name is among the first. */
const CHECKED_FOR_A_WORD = 10;

/** A game's name among other words chooses that game. @param {string} text @param {Games} games */
function withoutGame(text, { titles, chosen }) {
  const parts = text.split(/\s+/);
  /** @param {string} part */
  const joined = (part) => wordsOf(part).join("");
  for (const [game, title] of titles) {
    const names = [game, title].map(joined);
    const rest = parts.filter((part) => !basesOf(joined(part)).some((base) => names.includes(base)));
    if (rest.length > 0 && rest.length < parts.length) return { rest: rest.join(" "), only: game };
  }
  return { rest: text, only: chosen };
}

/** Tries ever looser spellings, until a section of that name turns up.
 * @param {string} text @param {Games} games @param {number} limit @returns {Promise<Found>} */
export async function findResults(text, games, limit) {
  const { rest, only } = withoutGame(text, games);
  const parts = without(rest.split(/\s+/), "fillers");
  const typed = parts.flatMap(splitWords);
  const topic = typed.map(plain);
  const query = { words: without(wordsOf(rest), "articles"), topic, game: only || games.read };
  /** @type {Map<string, import("./ranking.js").Match>} */
  const gathered = new Map();
  const soFar = () => [...gathered.values()];
  const tried = new Set();

  /** Pagefind settles for any word that starts alike, so each hit is checked against what was typed.
   * Does nothing once the section is found. Gives the number of Pagefind's hits. @param {string[]} words */
  async function gather(words, most = Math.max(limit, CHECKED)) {
    const spelling = words.join(" ");
    if (tried.has(spelling) || soFar().some(isSought)) return 0;
    tried.add(spelling);
    const inOwnGame = query.game && !only ? search(spelling, query.game) : [];
    const [own, all] = await Promise.all([inOwnGame, search(spelling, only)]);
    const hits = [...own.slice(0, most), ...all.slice(0, most)].filter(({ id }) => !gathered.has(id));
    const results = await Promise.all(hits.map((hit) => hit.read()));
    hits.forEach(({ id }, at) => gathered.set(id, match(results[at], query)));
    return all.length;
  }

  const hits = await gather(parts);
  // The weaker hits are taken to be false once any of the best is.
  const total = soFar().every(({ missing }) => !missing.length) ? hits : 0;
  // Pagefind knows few endings, and none that is typed without its accents.
  for (const spelling of [...withFewerEndings(topic), query.words]) await gather(spelling);
  let spelling = topic;
  for (const spacing of otherSpacings(topic)) {
    if (soFar().some(({ isOwn, result }) => isOwn && isPhraseIn(spelling, result.words))) break;
    spelling = spacing;
    await gather(spelling);
  }
  for (const word of topic.length > 1 ? topic : []) {
    for (const alone of withFewerEndings([word])) await gather(alone, CHECKED_FOR_A_WORD);
  }

  const matches = ranked(soFar(), query);
  const [first] = matches;
  const firstGame = first?.result.game;
  return {
    results: matches.slice(0, limit).map(({ result }) => narrowed(result, query.topic)),
    total: Math.max(matches.length, total),
    leftOut: typed.filter((word) => first?.missing.includes(plain(word))),
    isOtherGame: Boolean(firstGame && query.game) && firstGame !== query.game,
  };
}
