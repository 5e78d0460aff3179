// How a long table or a list is filtered and sorted. The history keeps it, so Back finds it the same.
import { find, findAll, keepInHistory } from "../dom.js";
import { entriesOf, filter } from "./filtering.js";
import { tableOf, toolOf } from "./parts.js";

/** The box, and then the chips. @param {HTMLTableElement} table */
const controlsOf = (table) => findAll(toolOf(table, "filter"), "input");

/** @param {HTMLTableElement} table */
const nameOf = (table) => table.parentElement?.id || String(findAll(document, "table").indexOf(table));

/** A page's first list also keeps its view in the address. @param {HTMLTableElement} table */
export const ownsAddress = (table) => table === document.querySelector(".list[data-list] table");

/** An entry's address, from the list's. @param {HTMLAnchorElement} link */
export const nameOfEntry = (link) => decodeURI(link.pathname.replace(location.pathname, ""));

/** The column that a table is sorted by, counted from 1, and negative if it falls. 0 for none.
 * @param {HTMLTableElement} table */
function orderOf(table) {
  const heading = /** @type {HTMLTableCellElement | null} */ (table.querySelector("[aria-sort]"));
  return heading ? (heading.cellIndex + 1) * (heading.ariaSort === "ascending" ? 1 : -1) : 0;
}

/** Figures come before words, and empty cells last, whichever way it is sorted.
 * @param {HTMLTableElement} table @param {number} order As from `orderOf`. */
function sort(table, order) {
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

/** @param {HTMLTableElement} table */
function refilter(table) {
  const form = toolOf(table, "filter");
  const [box, ...chips] = controlsOf(table);
  const ticked = chips.filter((chip) => chip.checked);
  /** @type {Map<number, string[]>} */
  const chosen = new Map();
  for (const { dataset, value } of ticked) {
    const column = Number(dataset.column);
    chosen.set(column, [...(chosen.get(column) ?? []), value.toLowerCase()]);
  }
  const left = filter(table, box.value, chosen);
  const { count = "", none = "" } = find(form, "output").dataset;
  find(form, "output").textContent = left ? count.replace("#", String(left)) : none;
  form.querySelector(".fold-holds")?.replaceChildren(ticked.map(({ name, value }) => `${name} ${value}`).join(", "));
  form.querySelector("[data-clear]")?.toggleAttribute("disabled", !box.value && !ticked.length);
}

/** Such as q=fire&level=3&sort=-2. @param {HTMLTableElement} table */
export function viewOf(table) {
  const [box, ...chips] = controlsOf(table);
  const view = new URLSearchParams(box.value ? { q: box.value } : {});
  for (const { name, value, checked } of chips) if (checked) view.append(name, value);
  if (orderOf(table)) view.set("sort", String(orderOf(table)));
  return view;
}

/** Shows a view, or else the one that the history keeps. @param {HTMLTableElement} table */
export function show(table, view = new URLSearchParams(history.state?.tables?.[nameOf(table)])) {
  const [box, ...chips] = controlsOf(table);
  box.value = view.get("q") ?? "";
  for (const chip of chips) chip.checked = view.getAll(chip.name).includes(chip.value);
  sort(table, Number.parseInt(view.get("sort") ?? "") || 0);
  refilter(table);
}

/** Safari allows the history only so many writes, so the state and the address are one.
 * @param {HTMLTableElement} table */
export function remember(table) {
  const [view, address] = [viewOf(table), new URL(location.href)];
  const tables = { ...history.state?.tables, [nameOf(table)]: String(view) };
  const opened = table.querySelector("a[aria-current]");
  if (opened instanceof HTMLAnchorElement) view.set("open", nameOfEntry(opened));
  if (ownsAddress(table)) address.hash = String(view).replaceAll("%2F", "/");
  keepInHistory("tables", tables, address);
}

/** @param {HTMLElement} control A heading's button, or a part of the filter. */
export function respond(control) {
  const table = tableOf(control);
  const heading = control.closest("th");
  if (heading) {
    // Rising, then falling, then as it was.
    const [rising, now] = [heading.cellIndex + 1, orderOf(table)];
    sort(table, now === rising ? -rising : now === -rising ? 0 : rising);
  } else refilter(table);
  remember(table);
}

/** For a page that the reader comes back to. @param {HTMLFormElement} form */
export const mount = (form) => show(tableOf(form));

// A jump within the page makes a new entry in the history, while the tables stay as they are.
addEventListener("hashchange", () => {
  const shown = findAll(document, ".table-filter").map(tableOf);
  if (history.state?.tables || !shown.length) return;
  keepInHistory("tables", Object.fromEntries(shown.map((table) => [nameOf(table), String(viewOf(table))])));
});
