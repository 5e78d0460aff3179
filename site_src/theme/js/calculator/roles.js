// The four kinds of input: who acts, the circumstances, this round and this blow.
import { clearField, fieldsOf, holderOf, readField, readValues, same } from "./values.js";

/** @typedef {import("./values.js").Values} Values */
/** @typedef {"who" | "circumstance" | "round" | "blow"} Role */

/** Those of `values` whose fields have one of these roles.
 * @param {Element} holder @param {Values} values @param {Role[]} roles @returns {Values} */
export function withRoles(holder, values, roles) {
  const entries = fieldsOf(holder).flatMap((field) => {
    const { field: name = "", control, role = "who" } = field.dataset;
    const value = values?.[name];
    if (value === undefined || !roles.some((each) => each === role)) return [];
    if (control === "group") return [[name, withRoles(field, value, roles)]];
    const blank = field.querySelector("template")?.content.firstElementChild;
    if (!blank || !Array.isArray(value)) return [[name, value]];
    return [[name, value.map((row) => withRoles(blank, row, roles))]];
  });
  return Object.fromEntries(entries);
}

/** @param {Element} form @param {string} selector @returns {HTMLElement[]} */
export function findAll(form, selector) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(selector))];
}

/** @param {Element} form */
export function clearBlow(form) {
  findAll(form, "[data-role=blow]").forEach(clearField);
}

/** A round's last blow ends with it. @param {Element} form */
export function clearRound(form) {
  findAll(form, "[data-role=round], [data-role=blow]").forEach(clearField);
}

/** The names of the fields beside it that a field belongs to. @param {HTMLElement} field */
export function ownersOf(field) {
  return field.dataset.belongsTo?.split(" ") ?? [];
}

/** For each field, the values of its owners when the form last settled. @type {WeakMap<Element, unknown[]>} */
const owners = new WeakMap();

/** @param {HTMLElement} field */
function ownersNow(field) {
  const values = readValues(holderOf(field));
  return ownersOf(field).map((name) => values[name]);
}

/** Notes the owners' values, so that `clearOrphans` can tell when they change. @param {Element} form */
export function noteOwners(form) {
  for (const field of findAll(form, "[data-belongs-to]")) owners.set(field, ownersNow(field));
}

/** Clears the fields whose owners have changed, such as a roll of other dice.
 * Tells whether any held a value.
 * @param {Element} form */
export function clearOrphans(form) {
  const orphans = findAll(form, "[data-belongs-to]").filter(
    (field) => owners.has(field) && !same(owners.get(field), ownersNow(field)),
  );
  const before = orphans.map((field) => readField(field));
  orphans.forEach(clearField);
  return orphans.some((field, index) => !same(readField(field), before[index]));
}
