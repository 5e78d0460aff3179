// Which rows of a table hold what was typed, and have the values that were chosen.
import { basesOf, plain } from "../search/words.js";

/** A figure such as 1/4 or 2k6 is one word, so that 4 and 2 do not find it. */
const WORD = /\d+(?:[.,/]\d+)*(?:[kdw]\d+)?|\p{L}+/gu;
const ORDINAL_ENDING = /(?<=\d)(?:st|nd|rd|th|-[aeo]s)\b/g;
const SHORTEST_STEM = 4;

/**
 * @typedef {object} Entry
 * @property {HTMLTableRowElement} row
 * @property {string} words Each with a space on either side, and a bar between values: " level : 3 | wizard ".
 * @property {string[][]} values Those of each cell, in lower case.
 */

/** @type {WeakMap<HTMLTableElement, Entry[]>} */
const indexes = new WeakMap();

/** @param {string} text */
function wordsOf(text) {
  const words = plain(text.normalize("NFKC")).replaceAll("⁄", "/").replace(ORDINAL_ENDING, "").match(WORD) ?? [];
  return words.map((word) => word.replace(/^(\d+)[kw](?=\d)/, "$1d").replace(/^(\d+),/, "$1."));
}

/** The rows in their first order. @param {HTMLTableElement} table */
export function entriesOf(table) {
  let entries = indexes.get(table);
  if (!entries) {
    // Most cells repeat.
    const known = new Map();
    /** @param {string} text */
    const spaced = (text) => known.get(text) ?? known.set(text, ` ${wordsOf(text).join(" ")} `).get(text);
    entries = [...table.tBodies[0].rows].map((row) => {
      const cells = [...row.cells];
      // A figure or a tick is found by its heading too: "level 3", "ritual".
      const words = cells.flatMap(({ dataset, textContent }) =>
        (textContent ?? "").split(", ").map((value) => `${spaced(dataset.label ?? "")}:${spaced(value)}`),
      );
      const values = cells.map((cell) => [...cell.children].map((each) => each.textContent?.toLowerCase() ?? ""));
      return { row, words: words.join("|"), values };
    });
    indexes.set(table, entries);
  }
  return entries;
}

/** The longest first: "kardot", then "kard". @param {string} word */
function formsOf(word) {
  const stems = basesOf(word).filter((base) => base.length >= SHORTEST_STEM);
  return [word, ...stems].sort((one, other) => other.length - one.length);
}

/** It may be part of a compound, or one that the row writes as two. @param {string} word */
function wordPatterns(word) {
  return formsOf(word).map((form) => {
    const fromWordStart = ` ${[...form].join(" ?")}`;
    return form.length > 1 ? `${form}|${fromWordStart}` : fromWordStart;
  });
}

/** A figure goes with a word beside it, as in "level 1", "1st level" or "1 action". Alone, it means
 * one with no unit: "wizard 1" must not find every spell that takes 1 action.
 * @param {string[]} typed @param {number} at @param {(pattern: string) => boolean} isFound */
function figurePatterns(typed, at, isFound) {
  const [before, after] = [typed[at - 1] ?? "#", typed[at + 1] ?? "#"]; // No row has a #.
  const whole = ` ${typed[at].replaceAll(".", "\\.")} `;
  const heading = [before, after].flatMap(formsOf).find((word) => isFound(` ${word} : \\d`));
  if (heading) return [whole + after, ` ${heading} :${whole}`];
  return [whole + after, ` ${before}${whole}`, `${whole}(?!\\p{L})`, whole];
}

/** For each word, the strictest of its patterns that some row has.
 * @param {string[]} typed @param {Entry[]} entries */
function bestPatterns(typed, entries) {
  /** @param {string} source */
  function isFound(source) {
    const pattern = new RegExp(source, "u");
    return entries.some(({ words }) => pattern.test(words));
  }
  return typed.map((word, at) => {
    const sources = /^\d/.test(word) ? figurePatterns(typed, at, isFound) : wordPatterns(word);
    return new RegExp(sources.find(isFound) ?? sources[0], "u");
  });
}

/**
 * Marks the other rows as out, which hides them on screen but not on paper. Gives how many are left.
 * @param {HTMLTableElement} table
 * @param {string} typed
 * @param {Map<number, string[]>} chosen By column, the values of which a row needs one.
 */
export function filter(table, typed, chosen) {
  const entries = entriesOf(table);
  const patterns = bestPatterns(wordsOf(typed), entries);
  const choices = [...chosen];
  let left = 0;
  for (const { row, words, values } of entries) {
    const isIn =
      patterns.every((pattern) => pattern.test(words)) &&
      choices.every(([column, wanted]) => values[column].some((value) => wanted.includes(value)));
    row.toggleAttribute("data-out", !isIn);
    if (isIn) left += 1;
  }
  return left;
}
