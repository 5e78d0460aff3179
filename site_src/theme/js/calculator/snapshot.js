// All that a form holds at one moment, for undoing and for coming back to it.
import { phoneMarks, restorePhoneMarks } from "./asked-rolls.js";
import { refreshFields } from "./controls.js";
import { markPhone, phoneAfter } from "./faces.js";
import { findAll, noteOwners } from "./roles.js";
import { readValues, writeValues } from "./values.js";

/**
 * @typedef {object} Snapshot
 * @property {import("./values.js").Values} values
 * @property {(number | null)[]} phone For each roll, how many faces were typed before the phone's.
 * @property {Record<string, number>} [marks] The same for the rolls that a function asks for, by name.
 * @property {Pick[]} [picks]
 * @property {string} [blow] The id of the roll in the form. It is new whenever one is typed or rolled.
 */
/**
 * A character in a slot. `isOutranked`: its figures were edited, so a lead passes the edits on.
 * @typedef {{slot: string, uid: string, weapons: string[], isOutranked?: boolean}} Who
 */
/**
 * A character's figures in a form: `Filled` of rules/service/filling.py, and how they read once `shown`.
 * @typedef {Who & Record<"inputs" | "shown", import("./values.js").Values> &
 *   Record<"loose" | "circumstances" | "points" | "decisive", string[]> & {html: string, rows?: string}} Pick
 */

const ROLLS = "[data-control=roll]:not([data-control=rolls] *)";

/** @type {WeakMap<Element, Pick[]>} */
const picked = new WeakMap();

/** @param {Element} form */
export function picksOf(form) {
  return picked.get(form) ?? [];
}

/** @param {Element} form @param {Pick[]} [picks] */
export function setPicks(form, picks = []) {
  picked.set(form, picks);
}

/** Brings the form's folds and fields up to date with its values, and gives its state. @param {HTMLElement} form @returns {Snapshot} */
export function settle(form) {
  refreshFields(form);
  noteOwners(form);
  const phone = findAll(form, ROLLS).map((field) => phoneAfter(field) ?? null);
  return { values: readValues(form), phone, marks: phoneMarks(form), picks: picksOf(form), blow: form.dataset.blow };
}

/** @param {HTMLElement} form @param {Snapshot} snapshot */
export function restore(form, { values, phone, marks = {}, picks, blow }) {
  if (blow) form.dataset.blow = blow;
  writeValues(form, values);
  setPicks(form, picks);
  findAll(form, ROLLS).forEach((field, index) => markPhone(field, phone[index] ?? undefined));
  restorePhoneMarks(form, marks);
}
