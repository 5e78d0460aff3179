// Finds the parts of a form, whose markup is in templates/embeds/fields.html.
// A holder is what has a set of fields: the form, a group, or a row of a list.
import { find, findAll } from "../dom.js";

let copiesMade = 0;

/** Its own fields, without those of the groups and rows in it. @param {Element} holder */
export function fieldsOf(holder, selector = "[data-field]") {
  const set = holder.querySelector("[data-inputs-set]");
  return findAll(holder, selector).filter((field) => field.closest("[data-inputs-set]") === set);
}

/** @param {Element} field */
export const holderOf = (field) => /** @type {Element} */ (field.closest("[data-inputs-set]")?.parentElement);

/** Selects count as inputs here, as only their `value` is used. @param {Element} field */
export const controlsOf = (field) => /** @type {HTMLInputElement[]} */ (findAll(field, "input, select, textarea"));

/** The text node of its label. @param {Element} field */
export const labelOf = (field) => field.querySelector("legend, label:not(.chip), .chip span")?.firstChild;

/** The names of the fields beside it whose change clears it. @param {HTMLElement} field */
export const ownersOf = (field) => field.dataset.belongsTo?.split(" ") ?? [];

/** @param {Element} list */
export const rowsOf = (list) => findAll(list, ":scope > ol > li");

/** @param {Element} list */
export const mostRows = (list) => Number(find(list, "ol").dataset.most);

/** The field or row at a dotted path such as `combatants.2.roll`, or the nearest above it.
 * @param {Element} holder @param {string} path @returns {HTMLElement | undefined} */
export function fieldAt(holder, path) {
  const [name, ...rest] = path.split(".");
  const found = holder.matches("[data-control=rows]")
    ? rowsOf(holder)[Number(name)]
    : fieldsOf(holder, `[data-field="${CSS.escape(name)}"]`)[0];
  return (found && rest.length && fieldAt(found, rest.join("."))) || found;
}

/** The pattern of a list's new rows, or of the rolls that a function asks for. @param {Element} field */
export const blankOf = (field) => /** @type {HTMLElement} */ (find(field, "template").content.firstElementChild);

/** Adds a copy of that pattern, with ids of its own. @param {Element} field */
export function addBlank(field) {
  const copy = document.importNode(blankOf(field), true);
  copiesMade += 1;
  for (const control of findAll(copy, "[id]")) control.id += copiesMade;
  for (const label of findAll(copy, "label")) label.htmlFor &&= label.htmlFor + copiesMade;
  return find(field, "ol, .fields").appendChild(copy);
}
