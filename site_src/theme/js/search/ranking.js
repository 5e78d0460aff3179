// Pagefind scores words. A reader who types a rule's name wants that rule, in their own game,
// before all that cite it.
import { isAlike, isInflected, isPhraseIn, missingFrom, without, wordsOf } from "./words.js";

/** @typedef {import("./engine.js").Result} Result */
/**
 * @typedef {object} Query
 * @property {string[]} words All that was typed, but for articles.
 * @property {string[]} topic The same, without the words that only make it a question.
 * @property {string} game The reader's, if any.
 */
/**
 * @typedef {object} Match
 * @property {Result} result
 * @property {string[]} missing The words of the topic that it lacks.
 * @property {number} fit
 * @property {boolean} isOwn Whether it belongs to the reader's game.
 * @property {number[]} ties What decides between matches that fit equally. Lower comes first.
 */

/** Among results that bear the name equally. */
const KINDS = ["page", "calculator", "ruling", "glossary"];

// How a section fits a query, the best first. The examples are for a section "Called shot".
const NAMED = 0; // called shots
const IN_A_NAME = 1; // call
const NAMED_ALIKE = 2; // calling shot
const IN_A_NAME_ALIKE = 3; // calling
const ASKED_ABOUT = 4; // called shot penalty, where its text has "penalty"
const PHRASE_IN_THE_TEXT = 5;
const MENTIONED = 6; // called shot penalty, where its text does not
const IN_THE_TEXT = 7;
const PARTLY = 8;

/** @param {string[]} typed @param {string[]} name */
function fitOfName(typed, name) {
  /** @param {typeof isAlike} isMatch */
  const isNamed = (isMatch) => name.length === typed.length && typed.every((one, at) => isMatch(one, name[at]));
  /** @type {typeof isAlike} A word that is nearly typed to its end counts too. */
  const isForm = (one, word) => isInflected(one, word) || (word.startsWith(one) && isAlike(one, word));
  if (isNamed(isForm) || (name.length !== typed.length && isInflected(typed.join(""), name.join("")))) return NAMED;
  if (!missingFrom(typed, name, isInflected).length) return IN_A_NAME;
  if (isNamed(isAlike)) return NAMED_ALIKE;
  return missingFrom(typed, name).length ? PARTLY : IN_A_NAME_ALIKE;
}

/** The row of its table that the query names, or else the section itself.
 * @param {Result} result @param {string[]} topic @returns {Result} */
export function narrowed(result, topic) {
  /** @param {string} name */
  const fitOf = (name) => (wordsOf(name).join("") === topic.join("") ? NAMED - 1 : fitOfName(topic, wordsOf(name)));
  const rows = Object.keys(result.rows);
  const fits = rows.map(fitOf);
  const best = Math.min(...fits);
  const isClear = best <= NAMED || fits.indexOf(best) === fits.lastIndexOf(best);
  if (!isClear || best >= fitOf(result.title)) return result;
  const title = rows[fits.indexOf(best)];
  return { ...result, title, link: `${result.link.split("#")[0]}#${encodeURIComponent(result.rows[title])}` };
}

/** @param {Result} result @param {Query} query @returns {Match} */
export function match(result, { words, topic, game }) {
  // "Védő Érték (VÉ)" has two names, and "Időjárás: eső, szél" three.
  const names = [result.title, ...result.title.split(/[():,]/), ...result.names]
    .map((name) => without(wordsOf(name), "articles"))
    .filter((name) => name.length);
  const missing = missingFrom(topic, result.words);
  const fits = names.map((name) => Math.min(fitOfName(words, name), fitOfName(topic, name)));
  const kind = KINDS.indexOf(result.kind);
  let fit = Math.min(PARTLY, ...fits);
  let ties = [0, 0, 0];

  const mentioned = names.filter((name) => name.every((word) => words.some((one) => isInflected(one, word))));
  if (fit < PARTLY) {
    const isExact = names.some((name) => name.join("") === topic.join(""));
    ties = [kind, isExact ? 0 : 1, fits[0] === fit ? 0 : 1];
  } else if (mentioned.length) {
    fit = missing.length ? MENTIONED : ASKED_ABOUT;
    const longest = Math.max(...mentioned.map((name) => name.join("").length));
    ties = [-longest, kind, mentioned.includes(names[0]) ? 0 : 1];
  } else if (missing.length) ties = [missing.length, 0, 0];
  else fit = topic.length > 1 && isPhraseIn(topic, result.words) ? PHRASE_IN_THE_TEXT : IN_THE_TEXT;

  // Another game's rule of the same name may say the opposite. A page of no game is the reader's
  // own only if it bears the name.
  const isOwn = !game || result.game === game || (!result.game && fit < ASKED_ABOUT);
  return { result, missing: fit < ASKED_ABOUT ? [] : missing, fit, isOwn, ties };
}

/** Whether it bears the typed name, in the reader's game. @param {Match} found */
export function isSought({ isOwn, fit }) {
  return isOwn && fit === NAMED;
}

/** Those worth showing, the best first. Equal ones keep their order.
 * @param {Match[]} matches @param {Query} query */
export function ranked(matches, { topic }) {
  // A word is left out only where no section has the whole query for its name.
  const isAnyNamed = matches.some(({ fit }) => fit < ASKED_ABOUT);
  const good = matches.filter(({ fit, missing }) => !missing.length || (fit === MENTIONED && !isAnyNamed));
  const shown = good.length ? good : matches.filter(({ missing }) => missing.length < topic.length);

  /** @param {Match} each */
  const key = ({ isOwn, fit, ties }) => [isOwn ? 0 : 1, fit, ...ties];
  shown.sort((one, other) => key(one).map((each, at) => each - key(other)[at]).find(Boolean) ?? 0);
  // Where only another game has a rule of that name, Enter stays in this one, but it comes next.
  const named = shown.findIndex(({ fit }) => fit === NAMED);
  if (named > 1) shown.splice(1, 0, ...shown.splice(named, 1));
  return shown;
}
