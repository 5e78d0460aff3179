// Moves values between a form's controls and the shape in which Python takes them.
import { findAll } from "../dom.js";
import { addBlank, blankOf, controlsOf, fieldAt, fieldsOf, holderOf, mostRows, rowsOf } from "./fields.js";
import { askedRoll, facesOf, splitFaces, writeFaces } from "./rolls.js";

/** @typedef {Record<string, any>} Values JSON, by the names of the fields or by their dotted paths. */

const MOST_ASKED_ROLLS = 1000;

/** @param {unknown} one @param {unknown} other */
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Values} values @param {(name: string) => unknown} isWanted @returns {Values} */
export const only = (values, isWanted) => Object.fromEntries(Object.entries(values).filter(([name]) => isWanted(name)));

/** Those of `values` that differ in `others`. @param {Values} values @param {Values} others */
export const differing = (values, others) => only(values, (name) => !same(values[name], others[name]));

/** @param {Element} holder
 * @param {boolean} [isRequest] A hidden field then reads as null, and a roll as a list of faces.
 * @param {typeof facesOf} [faces] Reads a roll. @returns {Values} */
export function readValues(holder, isRequest = false, faces = facesOf) {
  /** @param {HTMLElement} field */
  const read = (field) => (isRequest && field.hidden ? null : readField(field, isRequest, faces));
  return Object.fromEntries(fieldsOf(holder).map((field) => [field.dataset.field, read(field)]));
}

/** @param {HTMLElement} field @returns {Values[string]} */
export function readField(field, isRequest = false, faces = facesOf) {
  const checked = () => controlsOf(field).filter((control) => control.checked).map(({ value }) => value);
  switch (field.dataset.control) {
    case "group":
      return readValues(field, isRequest, faces);
    case "rows":
      return rowsOf(field).map((row) => readValues(row, isRequest, faces));
    case "rolls": {
      // Sorted and without the empty ones, so that showing an answer never changes the question.
      const rolls = fieldsOf(field).filter((roll) => faces(roll).length);
      const entries = rolls.map((roll) => [roll.dataset.field, readField(roll, isRequest, faces)]);
      return Object.fromEntries(entries.sort(([one], [other]) => (one < other ? -1 : 1)));
    }
    case "roll":
      return isRequest && faces(field).length ? faces(field) : faces(field).join("+");
    case "flag":
      return checked().length > 0;
    case "choice":
      return checked()[0];
    case "choices":
      return checked();
    default:
      return controlsOf(field)[0].value;
  }
}

/** Sets the fields that `values` names, and tells whether the form could take them all.
 * Presets come first, so that the other values overwrite what they fill.
 * @param {Element} holder @param {Values} values @returns {boolean} */
export function writeValues(holder, values) {
  if (!values || typeof values !== "object") return false;
  const found = Object.entries(values).flatMap(([path, value]) => {
    const field = fieldAt(holder, path);
    return field && field.dataset.field === path.split(".").at(-1) ? { field, value } : [];
  });
  for (const { field, value } of found) {
    if (field.dataset.control === "preset") replacePreset(field, readField(field), value);
  }
  const written = found.filter(({ field, value }) => writeField(field, value));
  return written.length === Object.keys(values).length;
}

/** Clears the fields that the old preset filled, and fills those of the new one.
 * @param {Element} field @param {unknown} from @param {unknown} to */
export function replacePreset(field, from, to) {
  const [taken, given] = [from, to].map((pick) => {
    const option = findAll(field, "option").find(({ value }) => value === pick);
    const fills = JSON.parse(option?.dataset.fills ?? "{}");
    // A list has its names on the <optgroup>, which keeps a page with many weapons light.
    const names = option?.parentElement?.dataset.filled?.split(" ") ?? [];
    return Array.isArray(fills) ? Object.fromEntries(names.map((name, at) => [name, fills[at]])) : fills;
  });
  for (const beside of fieldsOf(holderOf(field))) {
    const { field: name = "", start } = beside.dataset;
    if (!Object.hasOwn(taken, name)) continue;
    // An attack's time has no value that means "none", so it goes back to its first one.
    if (start) writeField(beside, start);
    else clearField(beside);
  }
  writeValues(holderOf(field), given);
}

/** Gives it the value that adds nothing. @param {HTMLElement} field */
export function clearField(field) {
  const { control, unset } = field.dataset;
  if (control === "group") fieldsOf(field).forEach(clearField);
  else writeField(field, control === "rows" ? [] : unset);
}

/** Writes over the rows that are there, as new ones would lose the focus and their open folds.
 * @param {Element} list @param {Values[]} wanted */
function writeRows(list, wanted) {
  const rows = rowsOf(list);
  for (const spare of rows.slice(wanted.length)) spare.remove();
  const taken = wanted.map((values, at) => {
    if (!rows[at]) return writeValues(addBlank(list), values);
    if (same(readValues(rows[at]), values)) return true;
    writeValues(rows[at], readValues(blankOf(list)));
    return writeValues(rows[at], values);
  });
  return taken.every(Boolean);
}

/** @param {HTMLElement} field @param {Values[string]} value @returns {boolean} */
function writeField(field, value) {
  const controls = controlsOf(field);
  switch (field.dataset.control) {
    case "group":
      return writeValues(field, value);
    case "rows":
      return Array.isArray(value) && value.length <= mostRows(field) && writeRows(field, value);
    case "rolls":
      if (Object.keys(value ?? {}).length > MOST_ASKED_ROLLS) return false;
      fieldsOf(field).forEach(clearField);
      return Object.entries(value ?? {}).every(([name, faces]) => writeField(askedRoll(field, name), faces));
    case "roll":
      writeFaces(field, splitFaces(String(value ?? "")));
      return true;
    case "flag":
      controls[0].checked = value === true;
      return true;
    case "choice":
    case "choices": {
      const wanted = [value ?? []].flat().map(String);
      if (!wanted.every((each) => controls.some((control) => control.value === each))) return false;
      for (const control of controls) control.checked = wanted.includes(control.value);
      return true;
    }
    default: {
      const [control] = controls;
      const before = control.value;
      control.value = String(value ?? "");
      // A drop-down list refuses a value that it does not offer.
      const isTaken = control.value === String(value ?? "");
      if (!isTaken) control.value = before;
      return isTaken;
    }
  }
}
