// Moves values between a form's controls and the shape in which Python takes them.
import { readRolls, writeRolls } from "./asked-rolls.js";
import { facesOf, splitFaces, writeFaces } from "./faces.js";

/** @typedef {Record<string, any>} Values */

let rowsMade = 0;

/** @param {Element} holder A form, a group or a row. @returns {HTMLElement[]} */
export function fieldsOf(holder) {
  const set = holder.querySelector("[data-inputs-set]");
  const fields = /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("[data-field]")]);
  return fields.filter((field) => field.closest("[data-inputs-set]") === set);
}

/** @param {Element} field @returns {HTMLInputElement[]} Selects too: only `value` is used. */
export function controlsOf(field) {
  return /** @type {HTMLInputElement[]} */ ([...field.querySelectorAll("input, select, textarea")]);
}

/** @param {Element} field */
function rowsOf(field) {
  return [...(field.querySelector("ol")?.children ?? [])];
}

/** The field or row at a dotted path such as `combatants.2.roll`, or the nearest above it.
 * @param {Element} holder @param {string} path @returns {Element | undefined} */
export function fieldAt(holder, path) {
  const [name, ...rest] = path.split(".");
  const isList = holder.getAttribute("data-control") === "rows";
  const found = isList
    ? rowsOf(holder)[Number(name)]
    : fieldsOf(holder).find((field) => field.dataset.field === name);
  return (found && rest.length && fieldAt(found, rest.join("."))) || found;
}

/** The form, group or row that a field is in. @param {Element} field */
export function holderOf(field) {
  return /** @type {Element} */ (field.closest("[data-inputs-set]")?.parentElement);
}

/** @param {unknown} one @param {unknown} other */
export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Those of `values` that differ in `others`. @param {Values} values @param {Values} others */
export function differing(values, others) {
  const entries = Object.entries(values);
  return Object.fromEntries(entries.filter(([name, value]) => !same(value, others[name])));
}

/** @param {Element} holder
 * @param {boolean} [isRequest] A hidden field then reads as null, and a roll as a list of faces.
 * @param {Map<Element, string[]>} [rolls] Faces to give in place of those in these fields.
 * @returns {Values} */
export function readValues(holder, isRequest = false, rolls) {
  return Object.fromEntries(
    fieldsOf(holder).map((field) => [
      field.dataset.field,
      isRequest && field.hidden ? null : readField(field, isRequest, rolls),
    ]),
  );
}

/** @param {HTMLElement} field @param {boolean} [isRequest]
 * @param {Map<Element, string[]>} [rolls] @returns {any} */
export function readField(field, isRequest = false, rolls) {
  const controls = controlsOf(field);
  const checked = controls.filter((control) => control.checked).map((control) => control.value);
  switch (field.dataset.control) {
    case "group":
      return readValues(field, isRequest, rolls);
    case "rows":
      return rowsOf(field).map((row) => readValues(row, isRequest, rolls));
    case "rolls":
      return readRolls(field, (roll) => readField(roll, isRequest, rolls));
    case "flag":
      return checked.length > 0;
    case "choice":
      return checked[0];
    case "choices":
      return checked;
    case "roll": {
      const faces = rolls?.get(field) ?? facesOf(field);
      return isRequest && faces.length ? faces : faces.join("+");
    }
    default:
      return controls[0].value;
  }
}

/** Sets the fields that `values` names, and tells whether the form could take them all.
 * A preset is written first, so that the other values overwrite what it fills.
 * @param {Element} holder @param {Values} values @returns {boolean} */
export function writeValues(holder, values) {
  if (!values || typeof values !== "object") return false;
  const fields = fieldsOf(holder);
  for (const field of fields) {
    const { control, field: name = "" } = field.dataset;
    if (control !== "preset" || !Object.hasOwn(values, name)) continue;
    replacePreset(field, readField(field), values[name]);
  }
  const fitted = Object.entries(values).map(([name, value]) => {
    const field = fields.find((each) => each.dataset.field === name);
    return field !== undefined && writeField(field, value);
  });
  return fitted.every(Boolean);
}

/** Sets fields by their dotted paths. @param {Element} form @param {Values} values */
export function writeAt(form, values) {
  for (const [path, value] of Object.entries(values)) {
    const dot = path.lastIndexOf(".");
    const holder = dot < 0 ? form : fieldAt(form, path.slice(0, dot));
    if (holder) writeValues(holder, { [path.slice(dot + 1)]: value });
  }
}

/** Clears the fields that the old preset filled, and fills those of the new one.
 * @param {Element} field @param {unknown} from @param {unknown} to */
export function replacePreset(field, from, to) {
  const options = [...field.querySelectorAll("option")];
  const [taken, given] = [from, to].map((pick) => {
    const option = options.find(({ value }) => value === pick);
    const fills = JSON.parse(option?.dataset.fills ?? "{}");
    // A list has its names on the <optgroup>, which keeps a page with many weapons light.
    const names = option?.parentElement?.dataset.filled?.split(" ") ?? [];
    return Array.isArray(fills) ? Object.fromEntries(names.map((name, at) => [name, fills[at]])) : fills;
  });
  const holder = holderOf(field);
  for (const beside of fieldsOf(holder)) {
    const { field: name = "", start } = beside.dataset;
    if (!Object.hasOwn(taken, name)) continue;
    // An attack's time has no value that means "none", so it goes back to its first one.
    if (start) writeField(beside, start);
    else clearField(beside);
  }
  writeValues(holder, given);
}

/** What a field holds when it adds nothing. @param {HTMLElement} field @returns {string | null} */
export function unsetValue(field) {
  return field.dataset.unset ?? null;
}

/** @param {HTMLElement} field */
export function clearField(field) {
  const { control } = field.dataset;
  if (control === "group") fieldsOf(field).forEach(clearField);
  else writeField(field, control === "rows" ? [] : unsetValue(field));
}

/** @param {HTMLElement} field @param {any} value @returns {boolean} */
function writeField(field, value) {
  const controls = controlsOf(field);
  switch (field.dataset.control) {
    case "group":
      return writeValues(field, value);
    case "rows":
      if (!Array.isArray(value) || value.length > mostRows(field)) return false;
      // New rows would lose the focus, and their open folds.
      if (same(readField(field), value)) return true;
      field.querySelector("ol")?.replaceChildren();
      return value.map((row) => writeValues(addRow(field), row)).every(Boolean);
    case "rolls":
      return writeRolls(field, value);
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
    case "roll":
      writeFaces(field, splitFaces(String(value ?? "")));
      return true;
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

/** @param {Element} field */
export function mostRows(field) {
  return Number(field.querySelector("ol")?.dataset.most);
}

/** @param {Element} field */
export function addRow(field) {
  const blank = field.querySelector("template")?.content.firstElementChild;
  const row = document.importNode(/** @type {Element} */ (blank), true);
  rowsMade += 1;
  for (const control of row.querySelectorAll("[id]")) control.id += rowsMade;
  for (const label of row.querySelectorAll("label")) label.htmlFor &&= label.htmlFor + rowsMade;
  field.querySelector("ol")?.append(row);
  return row;
}

/** The values that the page was built with, whatever has been typed since.
 * @param {HTMLFormElement} form */
export function builtValues(form) {
  const copy = /** @type {HTMLFormElement} */ (form.cloneNode(true));
  copy.reset();
  return readValues(copy);
}
