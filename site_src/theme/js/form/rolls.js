// A roll's boxes. Python says whether the first takes a total or one die, and asks for the rest.
// A calculator that takes `dice` has a group of asked rolls: one for each that its function has reached.
import { find, findAll } from "../dom.js";
import { addBlank, fieldsOf, labelOf } from "./fields.js";

/** @typedef {{path: string, label: string, signed: boolean}} AskedRoll */

export const ASKED_ROLL = "[data-control=rolls] [data-field]";

/** @param {Element} field */
const boxesOf = (field) => findAll(field, "input");

/** @param {string} text */
export const splitFaces = (text) => text.split("+").map((face) => face.trim()).filter(Boolean);

/** @param {Element} field */
export const facesOf = (field) => boxesOf(field).flatMap((box) => splitFaces(box.value));

/** @param {Element} field */
function addBox(field) {
  const boxes = boxesOf(field);
  const box = /** @type {HTMLInputElement} */ (boxes[0].cloneNode());
  for (const name of ["id", "name", "value", "class"]) box.removeAttribute(name);
  box.value = "";
  box.ariaLabel = `${labelOf(field)?.textContent} ${boxes.length + 1}`;
  boxes.at(-1)?.after(box);
  return box;
}

/** @param {Element} field @param {string[]} faces @param {number} [typed] As for `markPhone`. */
export function writeFaces(field, faces, typed) {
  const [first, ...further] = boxesOf(field);
  for (const box of further) box.remove();
  first.value = faces[0] ?? "";
  for (const face of faces.slice(1)) addBox(field).value = face;
  markPhone(field, typed);
}

/** Marks the dice after the `typed` ones as the phone's. @param {Element} field */
export function markPhone(field, typed = Infinity) {
  boxesOf(field).forEach((box, index) => box.classList.toggle("by-phone", index >= typed));
}

/** How many dice were typed before the phone's, if it rolled any. @param {Element} field */
export function phoneAfter(field) {
  const typed = boxesOf(field).findIndex((box) => box.matches(".by-phone"));
  return typed < 0 ? undefined : typed;
}

/** A die that the user types, and those before it, are no longer the phone's to roll again.
 * @param {Element} field @param {HTMLInputElement} box */
export function markTyped(field, box) {
  markPhone(field, Math.max(boxesOf(field).indexOf(box) + 1, phoneAfter(field) ?? Infinity));
}

/** Removes the empty boxes that are not in use, and offers one for the die that is awaited.
 * @param {HTMLElement} field @param {number | undefined} sides */
export function awaitDie(field, sides) {
  const [, ...further] = boxesOf(field);
  for (const box of further) {
    const isAwaited = sides && box === further.at(-1);
    if (!box.value && !isAwaited && box !== document.activeElement) box.remove();
  }
  const boxes = boxesOf(field);
  if (!sides || boxes.some((box) => !box.value)) return;
  const last = boxes[boxes.length - 1];
  const box = addBox(field);
  box.placeholder = `+${field.dataset.diceLetter}${sides}`;
  // A 1 may be the start of a 10, or of a total that must be refused and not read as two dice.
  const face = Number(last.value);
  const mayGrow = face === 1 || (face > 0 && face * 10 <= sides);
  if (last === document.activeElement && !mayGrow) box.focus({ preventScroll: true });
}

/** The asked roll of this name, which is added if there is none. @param {Element} group @param {string} name */
export function askedRoll(group, name) {
  const found = fieldsOf(group).find((field) => field.dataset.field === name);
  if (found) return found;
  const field = addBlank(group);
  field.dataset.field = name;
  find(field, "input").name = `dice.${name}`;
  setLabel(field, name);
  return field;
}

/** @param {Element} field @param {string} text */
function setLabel(field, text) {
  labelOf(field)?.replaceWith(`${text} `);
  for (const key of findAll(field, "button")) {
    key.dataset.label ??= key.ariaLabel ?? "";
    key.ariaLabel = key.dataset.label.replace("…", () => text);
  }
}

/** Shows these rolls, in this order. Others keep their dice out of sight, as a correction may bring them back.
 * @param {Element} group @param {AskedRoll[]} asked */
export function showAskedRolls(group, asked) {
  const shown = asked.map(({ path, label, signed }) => {
    const field = askedRoll(group, path.slice("dice.".length));
    setLabel(field, label);
    find(field, "[data-sign]").hidden = !signed;
    return field;
  });
  for (const field of fieldsOf(group)) {
    field.hidden = !shown.includes(field);
    if (field.hidden && !facesOf(field).length) field.remove();
  }
  if (fieldsOf(group, "[data-field]:not([hidden])").every((field, index) => field === shown[index])) return;
  // Moving the box that has the focus would close the keypad, so the others move around it.
  const still = Math.max(shown.findIndex((field) => field.contains(document.activeElement)), 0);
  shown[still].before(...shown.slice(0, still));
  shown[still].after(...shown.slice(still + 1));
}
