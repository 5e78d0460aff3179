// Which rows of a table hold what was typed, and have the values that were chosen.
import { basesOf, plain } from "../search/words.js";

/** A figure such as 1/4 or 2k6 is one word, so that 4 and 2 do not find it. */
const WORD = /\d+(?:[.,/]\d+)*(?:[kdw]\d+)?|\p{L}+/gu;
const SHORTEST_STEM = 4;

/**
 * @typedef {object} Entry
 * @property {HTMLTableRowElement} row
 * @property {string} words Each with a space on either side, and a bar between cells.
 * @property {string[][]} values Those of each cell, in lower case.
 */

/** @type {WeakMap<HTMLTableElement, Entry[]>} */
const indexes = new WeakMap();

/** @param {string} text */
function wordsOf(text) {
  return (plain(text.normalize("NFKC")).replaceAll("⁄", "/").match(WORD) ?? []).map((word) =>
    word.replace(/^(\d+)[kw](?=\d)/, "$1d").replace(/^(\d+),/, "$1."),
  );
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
      const words = cells.map((cell) => spaced(`${cell.getAttribute("data-label") ?? ""} ${cell.textContent}`));
      const values = cells.map((cell) => [...cell.children].map((each) => each.textContent?.toLowerCase() ?? ""));
      return { row, words: words.join("|"), values };
    });
    indexes.set(table, entries);
  }
  return entries;
}

/** A figure must be whole. A word may be part of a compound, or one that the row writes as two.
 * @param {string} word */
function patternFor(word) {
  if (/^\d/.test(word)) return new RegExp(` ${word.replaceAll(".", "\\.")} `);
  const fromWordStart = ` ${[...word].join(" ?")}`;
  return new RegExp(word.length > 1 ? `${word}|${fromWordStart}` : fromWordStart);
}

/** Only a word that no row has is tried without its endings: "kardot".
 * @param {string} word @param {Entry[]} entries */
function bestPattern(word, entries) {
  const forms = [word, ...basesOf(word).filter((base) => base.length >= SHORTEST_STEM)];
  const patterns = forms.sort((one, other) => other.length - one.length).map(patternFor);
  return patterns.find((pattern) => entries.some(({ words }) => pattern.test(words))) ?? patterns[0];
}

/**
 * Marks the other rows as out, which hides them on screen but not on paper. Gives how many are left.
 * @param {HTMLTableElement} table
 * @param {string} typed
 * @param {Map<number, string[]>} chosen By column, the values of which a row needs one.
 */
export function filter(table, typed, chosen) {
  const entries = entriesOf(table);
  const patterns = wordsOf(typed).map((word) => bestPattern(word, entries));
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
