import { entriesOf } from "./filtering.js";

/** The column that a table is sorted by, counted from 1, and negative if it falls. 0 for none.
 * @param {HTMLTableElement} table */
export function orderOf(table) {
  /** @type {HTMLTableCellElement | null} */
  const heading = table.querySelector("[aria-sort]");
  if (!heading) return 0;
  return (heading.cellIndex + 1) * (heading.getAttribute("aria-sort") === "ascending" ? 1 : -1);
}

/** Figures come before words, and empty cells last, whichever way it is sorted.
 * @param {HTMLTableElement} table @param {number} order As from `orderOf`. */
export function sort(table, order) {
  if (order === orderOf(table)) return;
  const [column, direction] = [Math.abs(order) - 1, Math.sign(order)];
  const keyed = entriesOf(table).map(({ row }) => {
    const text = row.cells[column]?.textContent?.trim() ?? "";
    // The build leaves out a rank that would only repeat the text.
    const rank = row.cells[column]?.dataset.rank ?? /^-?[\d.]*\d$/.exec(text)?.[0];
    return { row, text, rank: Number(rank ?? 0), group: rank ? 0 : /^[-–—]?$/.test(text) ? 2 : 1 };
  });
  const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
  keyed.sort((a, b) => a.group - b.group || direction * (a.rank - b.rank || compare(a.text, b.text)));
  table.tBodies[0].replaceChildren(...keyed.map(({ row }) => row));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  table.tHead?.rows[0].cells[column]?.setAttribute("aria-sort", order > 0 ? "ascending" : "descending");
}
