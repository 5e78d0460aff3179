// How a long table or a list is filtered and sorted. The history keeps it, so Back finds it the same.
import { filter } from "./filtering.js";
import { tableOf, toolOf } from "./parts.js";
import { orderOf, sort } from "./sorting.js";

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  const [box, ...chips] = form.querySelectorAll("input");
  return { box, chips };
}

/** @param {HTMLTableElement} table */
function nameOf(table) {
  return table.parentElement?.id || String([...document.querySelectorAll("table")].indexOf(table));
}

/** Such as q=fire&level=3&sort=-2. @param {HTMLTableElement} table */
export function viewOf(table) {
  const { box, chips } = controlsOf(toolOf(table, "filter"));
  const view = new URLSearchParams(box.value ? { q: box.value } : {});
  for (const { name, value, checked } of chips) if (checked) view.append(name, value);
  if (orderOf(table)) view.set("sort", String(orderOf(table)));
  return view;
}

/** @param {HTMLTableElement} table @param {URLSearchParams} view */
export function show(table, view) {
  const { box, chips } = controlsOf(toolOf(table, "filter"));
  box.value = view.get("q") ?? "";
  for (const chip of chips) chip.checked = view.getAll(chip.name).includes(chip.value);
  sort(table, Number.parseInt(view.get("sort") ?? "") || 0);
  refilter(table);
}

/** @param {HTMLTableElement} table */
function refilter(table) {
  const form = toolOf(table, "filter");
  const { box, chips } = controlsOf(form);
  const ticked = chips.filter((chip) => chip.checked);
  /** @type {Map<number, string[]>} */
  const chosen = new Map();
  for (const { dataset, value } of ticked) {
    const column = Number(dataset.column);
    chosen.set(column, [...(chosen.get(column) ?? []), value.toLowerCase()]);
  }
  const left = filter(table, box.value, chosen);
  const news = /** @type {HTMLOutputElement} */ (form.querySelector("output"));
  const { count = "", none = "" } = news.dataset;
  news.textContent = left ? count.replace("#", String(left)) : none;
  form.querySelector(".fold-holds")?.replaceChildren(ticked.map(({ name, value }) => `${name} ${value}`).join(", "));
  form.querySelector("[data-clear]")?.toggleAttribute("disabled", !box.value && !ticked.length);
}

/** A listener for "view" may change the address in its `detail`. Safari allows the history only
 * so many writes, so both are one. @param {HTMLTableElement} table */
export function remember(table) {
  const address = new URL(location.href);
  table.dispatchEvent(new CustomEvent("view", { detail: address }));
  const tables = { ...history.state?.tables, [nameOf(table)]: String(viewOf(table)) };
  history.replaceState({ ...history.state, tables }, "", address);
}

/** @param {HTMLTableElement} table */
export function remembered(table) {
  return new URLSearchParams(history.state?.tables?.[nameOf(table)]);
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
export function mount(form) {
  const table = tableOf(form);
  show(table, remembered(table));
}

// A jump within the page makes a new entry in the history, while the tables stay as they are.
addEventListener("hashchange", () => {
  if (history.state?.tables) return;
  const shown = [...document.querySelectorAll(".table-filter")].map(tableOf);
  const tables = Object.fromEntries(shown.map((table) => [nameOf(table), String(viewOf(table))]));
  if (shown.length) history.replaceState({ ...history.state, tables }, "");
});
