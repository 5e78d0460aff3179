// Compares words as a reader would: accents and case aside, and whatever their endings.
import { grammar } from "./language.js";

/** Hungarian endings such as -vel or -jéhez. */
const LONGEST_ENDING = 5;
/** A shorter start in common is chance: sár-kány and sar-okba. */
const SHORTEST_STEM = 4;
/** A word this short takes only a short ending: kör-ben, but not mér-gezés. */
const SHORT_WORD = 3;
/** The end of a compound: rövid-íj. */
const SHORTEST_WORD = 2;
/** A longer one has too many halves to try. */
const LONGEST_WORD = 24;

/** @param {string} text */
export function plain(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** The words as they are written. An ending after a hyphen or an apostrophe is none: VÉ-jéből, archer's.
 * @param {string} text @returns {string[]} */
export function splitWords(text) {
  /** @param {string} letters */
  const isEnding = (letters) =>
    /^(..?|..?[ae]l)$/.test(letters) || basesOf(`___${letters}`).includes("___");
  const bare = text
    .normalize("NFC")
    .replace(/(?<=[\p{L}\p{N}])[-‑'’](\p{L}+)/gu, (whole, letters) => (isEnding(plain(letters)) ? "" : whole));
  return bare.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words in the form in which they are compared. @param {string} text */
export function wordsOf(text) {
  return splitWords(plain(text));
}

/** A word, and all that may be left of it without its endings: pajzsokkal, pajzsok, pajzs.
 * @param {string} word */
export function basesOf(word) {
  let bases = [word];
  for (const layer of grammar().endings) {
    const stripped = bases.flatMap((base) =>
      layer.flatMap((ending) => {
        const match = ending.exec(base);
        return match ? base.slice(0, match.index) + match.slice(1).join("") : [];
      }),
    );
    bases = [...bases, ...stripped];
  }
  // A base of two letters needs a clear ending: íj-jal, but not ké-t.
  return bases.filter((base) => base === word || base.length >= (word.length > 3 ? SHORTEST_WORD : 3));
}

/** The words as they are, and then with ever more of their endings taken off.
 * @param {string[]} words */
export function withFewerEndings(words) {
  const bases = words.map((word) => [...new Set(basesOf(word))].sort((one, other) => other.length - one.length));
  const steps = Math.max(0, ...bases.map(({ length }) => length));
  return Array.from({ length: steps }, (_, step) => bases.map((own) => own[Math.min(step, own.length - 1)]));
}

/** Whether the two differ only by endings that the grammar knows.
 * @param {string} typed @param {string} written */
export function isInflected(typed, written) {
  if (typed.slice(0, SHORTEST_WORD) !== written.slice(0, SHORTEST_WORD)) return false;
  const own = basesOf(written);
  return basesOf(typed).some(
    (base) => base === written || (own.includes(base) && (base === typed || base.length >= SHORTEST_STEM)),
  );
}

/** Whether the two differ only near their ends: armor and armour, but also fedezék and fedezés.
 * @param {string} typed @param {string} written */
export function isAlike(typed, written) {
  let shared = 0;
  while (shared < typed.length && typed[shared] === written[shared]) shared += 1;
  const endings = [typed.length - shared, written.length - shared];
  const longest = Math.max(...endings);
  if (shared === SHORT_WORD && endings.includes(0) && longest <= SHORT_WORD) return true;
  if (shared >= SHORTEST_STEM && longest <= Math.min(LONGEST_ENDING, shared - 1)) return true;
  return isInflected(typed, written);
}

/** The typed words that are not among the written ones in any form, nor as the start of one.
 * A compound counts whether it is written as one word or as two.
 * @param {string[]} typed @param {string[]} written @param {typeof isAlike} [isMatch] */
export function missingFrom(typed, written, isMatch = isAlike) {
  /** @param {string} one */
  const isThere = (one) =>
    written.some(
      (word, at) =>
        word.startsWith(one) ||
        isMatch(one, word) ||
        (word.length >= SHORTEST_STEM && one.startsWith(word) && isInflected(one, word + written[at + 1])),
    );
  const joined = typed.join("");
  if (typed.length > 1 && written.some((word) => isInflected(joined, word))) return [];
  return typed.filter((one) => !isThere(one));
}

/** Whether these very words stand in a row. The last may have an ending, unless it is short.
 * @param {string[]} typed @param {string[]} written */
export function isPhraseIn(typed, written) {
  const end = typed.length > 1 && typed[typed.length - 1].length <= SHORT_WORD ? " " : "";
  return ` ${written.join(" ")} `.includes(` ${typed.join(" ")}${end}`);
}

/** Several words as one, or one word as each two that it might be. @param {string[]} typed */
export function otherSpacings(typed) {
  const word = typed.join("");
  if (typed.length > 1) return withFewerEndings([word]);
  const spacings = [];
  for (let cut = SHORTEST_STEM; cut <= Math.min(word.length, LONGEST_WORD) - SHORTEST_WORD; cut++) {
    const [shortest] = withFewerEndings([word.slice(cut)]).slice(-1);
    spacings.push([word.slice(0, cut), ...shortest]);
  }
  return spacings;
}

/** @param {string[]} words @param {"articles" | "fillers"} kind */
export function without(words, kind) {
  const { articles, [kind]: unwanted } = grammar();
  const rest = words.filter((word) => ![...articles, ...unwanted].includes(wordsOf(word).join("")));
  // A query of nothing else is taken at its word.
  return rest.length ? rest : words;
}
