// The boxes of a calculator that takes `dice`: one for each roll that its function has reached.
// A roll that it no longer reaches keeps its value out of sight, as a correction may bring it back.
import { facesOf, markPhone, phoneAfter, splitFaces, writeFaces } from "./faces.js";

/** @typedef {{path: string, label: string, signed: boolean}} AskedRoll */

const MOST_BOXES = 1000;
let boxesMade = 0;

/** @param {Element} group @returns {HTMLElement[]} */
function rollsIn(group) {
  return [.../** @type {NodeListOf<HTMLElement>} */ (group.querySelectorAll("[data-field]"))];
}

/** @param {Element} form */
export function askedRollsOf(form) {
  return form.querySelector("[data-control=rolls]");
}

/** The roll of this name, which is added if there is none. @param {Element} group @param {string} name */
export function rollNamed(group, name) {
  const found = rollsIn(group).find((field) => field.dataset.field === name);
  if (found) return found;
  const blank = group.querySelector("template")?.content.firstElementChild;
  const field = /** @type {HTMLElement} */ (document.importNode(/** @type {Node} */ (blank), true));
  const [label, box] = [field.querySelector("label"), field.querySelector("input")];
  if (label && box) {
    label.htmlFor = box.id = `_roll-${++boxesMade}`;
    box.name = `dice.${name}`;
  }
  field.dataset.field = name;
  setLabel(field, name);
  group.querySelector(".fields")?.append(field);
  return field;
}

/** @param {Element} field @param {string} text */
function setLabel(field, text) {
  field.querySelector("label")?.firstChild?.replaceWith(`${text} `);
  for (const key of field.querySelectorAll("button")) {
    key.dataset.label ??= key.ariaLabel ?? "";
    key.ariaLabel = key.dataset.label.replace("…", () => text);
  }
}

/** Sorted and without the empty ones, so that showing an answer never changes the question.
 * @param {Element} group @param {(field: HTMLElement) => string | string[]} read */
export function readRolls(group, read) {
  const entries = rollsIn(group).map((field) => [field.dataset.field ?? "", read(field)]);
  const filled = entries.filter(([, faces]) => faces.length);
  return Object.fromEntries(filled.sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** @param {Element} group @param {unknown} values */
export function writeRolls(group, values) {
  const entries = Object.entries(values || {});
  if (entries.length > MOST_BOXES) return false;
  for (const field of rollsIn(group)) writeFaces(field, []);
  for (const [name, faces] of entries) writeFaces(rollNamed(group, name), splitFaces(String(faces)));
  return true;
}

/** For each roll of the phone's, how many faces were typed before it took over. @param {Element} form */
export function phoneMarks(form) {
  const group = askedRollsOf(form);
  const marked = (group ? rollsIn(group) : []).filter((field) => phoneAfter(field) !== undefined);
  return Object.fromEntries(marked.map((field) => [field.dataset.field, phoneAfter(field)]));
}

/** @param {Element} form @param {Record<string, number>} marks */
export function restorePhoneMarks(form, marks) {
  const group = askedRollsOf(form);
  if (!group) return;
  for (const [name, typed] of Object.entries(marks)) markPhone(rollNamed(group, name), typed);
}

/** Shows these rolls, in this order, and no others. @param {Element} group @param {AskedRoll[]} asked */
export function showRolls(group, asked) {
  const shown = asked.map(({ path, label, signed }) => {
    const field = rollNamed(group, path.slice(path.indexOf(".") + 1));
    setLabel(field, label);
    field.querySelector("[data-sign]")?.toggleAttribute("hidden", !signed);
    return field;
  });
  for (const field of rollsIn(group)) {
    field.hidden = !shown.includes(field);
    if (field.hidden && !facesOf(field).length) field.remove();
  }
  // Moving the box that has the focus would close the keypad, so the others move around it.
  const still = Math.max(shown.findIndex((field) => field.contains(document.activeElement)), 0);
  const isInOrder = rollsIn(group).filter((field) => !field.hidden).every((field, index) => field === shown[index]);
  if (isInOrder) return;
  shown[still].before(...shown.slice(0, still));
  shown[still].after(...shown.slice(still + 1));
}
