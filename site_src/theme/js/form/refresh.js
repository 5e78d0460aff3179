// What follows from a form's values: which fields apply, what the folds say, and what a change clears.
import { findAll } from "../dom.js";
import { fieldsOf, holderOf, labelOf, ownersOf } from "./fields.js";
import { clearField, readField, readValues, replacePreset, same, writeValues } from "./values.js";

/** @import { Values } from "./values.js" */

/** Each holder's values at the last refresh. @type {WeakMap<Element, Values>} */
const lastValues = new WeakMap();

/** Shows the fields that apply, and names on each fold what is set inside it. @param {Element} form */
export function refreshFields(form) {
  for (const holder of findAll(form, "[data-inputs-set]").map(holderOf)) {
    const values = readValues(holder);
    lastValues.set(holder, values);
    for (const field of fieldsOf(holder, "[data-shown-when]")) {
      const conditions = Object.entries(JSON.parse(field.dataset.shownWhen ?? ""));
      field.hidden = !conditions.every(([name, wanted]) => holds(values[name], wanted));
    }
  }
  for (const summary of findAll(form, "[data-fold-holds]")) {
    const fields = findAll(summary.closest("details:not(.opener)") ?? form, "[data-field]");
    const text = fields.flatMap(wordsFor).join(", ");
    if (summary.textContent === text) continue;
    summary.textContent = text;
    // Only the sample values may be cut short.
    summary.parentElement?.classList.remove("brief");
  }
}

/** Fills the fields beside a preset that was just picked. @param {HTMLElement} field */
export function followPreset(field) {
  replacePreset(field, lastValues.get(holderOf(field))?.[field.dataset.field ?? ""], readField(field));
}

/** Clears the fields whose owners have changed since the last refresh, such as a roll of other dice.
 * Tells whether any held a value. @param {Element} form */
export function clearOrphans(form) {
  const orphans = findAll(form, "[data-belongs-to]").filter((field) => {
    const [last, now] = [lastValues.get(holderOf(field)), readValues(holderOf(field))];
    return last && ownersOf(field).some((name) => !same(last[name], now[name]));
  });
  const read = () => orphans.map((field) => readField(field));
  const before = read();
  orphans.forEach(clearField);
  return !same(read(), before);
}

/** Writes values, and clears what belonged to the old ones, unless that is among the new.
 * @param {Element} holder @param {Values} values */
export function writeOver(holder, values) {
  writeValues(holder, values);
  if (clearOrphans(holder)) writeValues(holder, values);
}

/** Whether a field holds one of the wanted values. An empty one counts as "" and as false.
 * @param {unknown} value @param {unknown[]} wanted */
function holds(value, wanted) {
  return (value ? [value].flat() : ["", false]).some((held) => wanted.includes(held));
}

/** The build writes the same words for the first values, in harcrend/embeds/forms.py.
 * @param {HTMLElement} field @returns {string[]} */
function wordsFor(field) {
  const { control = "", unset } = field.dataset;
  if (["group", "rows", "rolls"].includes(control) || field.closest("[data-field][hidden]")) return [];
  const value = readField(field);
  if (!value || value === unset) return [];
  const name = labelOf(field)?.textContent?.trim() ?? "";
  if (control === "flag") return [name];
  const chips = findAll(field, ":checked + span").map((chip) => chip.textContent);
  if (control === "choices") return chips;
  const text = chips[0] ?? field.querySelector("option:checked")?.textContent;
  if (!text || /^\d+$/.test(text)) return [`${name} ${text ?? value}`];
  const speaksForItself = control === "preset" || text.toLowerCase().includes(name.toLowerCase());
  return [speaksForItself ? text : `${name} – ${text}`];
}
