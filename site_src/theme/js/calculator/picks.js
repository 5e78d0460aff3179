// A character's figures in a form: writing them, and telling whether they still stand.
import { addBlank, fieldAt, mostRows, rowsOf } from "../form/fields.js";
import { clearOrphans, writeOver } from "../form/refresh.js";
import { differing, readField, readValues, same, writeValues } from "../form/values.js";

/** @import { Values } from "../form/values.js" */
/** @import { State } from "./state.js" */
/**
 * A character in a slot. `isOutranked`: its figures were edited, so a lead passes the edits on.
 * @typedef {{slot: string, uid: string, weapons: string[], isOutranked?: boolean}} Who
 */
/**
 * What `fill` of rules/service/filling.py gives, the list that takes it as a row, and how it read once `shown`.
 * @typedef {Who & Record<"loose" | "circumstances" | "points" | "decisive", string[]> &
 *   {inputs: Values, html: string, rows?: string, shown?: Values}} Pick
 */

/** @param {Element} holder @param {string} path */
const field = (holder, path) => /** @type {HTMLElement} */ (fieldAt(holder, path));

/** @param {Element} holder @param {string[]} paths @returns {Values} */
export function readAt(holder, paths) {
  return Object.fromEntries(paths.map((path) => [path, readField(field(holder, path))]));
}

/** Where each pick's figures stand, in the form or in the row of its name, and which of them were edited.
 * A pick whose row is gone is left out. @param {Element} form @param {Pick[]} picks */
export function placesOf(form, picks) {
  /** @type {{pick: Pick, holder: Element, edited: string[]}[]} */
  const places = [];
  for (const pick of picks) {
    const { rows, inputs, shown = {} } = pick;
    /** @param {Element} row */
    const isItsRow = (row) => readValues(row).name === inputs.name && !places.some(({ holder }) => holder === row);
    const found = (rows ? rowsOf(field(form, rows)).filter(isItsRow) : [form]).map((holder) => {
      const edited = differing(shown, readAt(holder, Object.keys(shown)));
      return { pick, holder, edited: Object.keys(edited) };
    });
    if (found.length) places.push(found.find(({ edited }) => !edited.length) ?? found[0]);
  }
  return places;
}

/** Writes a pick in the place of the slot's last one. In a list, it takes the row of its name, or a new one.
 * @param {State} state @param {Pick} pick */
export function put(state, pick) {
  const { form, picks } = state;
  const last = picks.find(({ slot, uid }) => slot === pick.slot && (!pick.rows || uid === pick.uid));
  const place = placesOf(form, [...picks, pick]).find((each) => each.pick === last || each.pick === pick);
  const holder = place?.holder ?? addRow(field(form, pick.rows ?? ""));
  if (!holder) return;
  if (last && last.uid !== pick.uid) resetAt(state, pick.circumstances);
  // A situation that was ticked here stays, unless the character's own has changed.
  const before = last?.uid === pick.uid ? last.inputs : {};
  const unchanged = pick.loose.filter((path) => path in before && same(before[path], pick.inputs[path]));
  const kept = readAt(holder, unchanged.filter((path) => !pick.points.includes(path)));
  writeOver(holder, pick.inputs);
  const watched = Object.keys(pick.inputs).filter((path) => !pick.loose.includes(path));
  const written = { ...pick, shown: readAt(holder, watched) };
  writeValues(holder, kept);
  state.picks = last ? picks.with(picks.indexOf(last), written) : [...picks, written];
}

/** Empties a slot. @param {State} state @param {string} slot */
export function release(state, slot) {
  for (const { inputs, circumstances } of state.picks.filter((each) => each.slot === slot)) {
    resetAt(state, [...Object.keys(inputs), ...circumstances]);
  }
  clearOrphans(state.form);
  state.picks = state.picks.filter((each) => each.slot !== slot);
}

/** Takes out the rows that the page came with, unless someone has touched them.
 * @param {State} state @param {string} list */
export function dropSamples({ form, firstValues }, list) {
  for (const row of rowsOf(field(form, list))) {
    if (firstValues[list].some((/** @type {Values} */ each) => same(each, readValues(row)))) row.remove();
  }
}

/** @param {Element} list */
const addRow = (list) => (rowsOf(list).length < mostRows(list) ? addBlank(list) : undefined);

/** Puts back what the page came with. @param {State} state @param {string[]} paths */
function resetAt({ form, firstValues }, paths) {
  const firstAt = (/** @type {string} */ path) => path.split(".").reduce((values, name) => values[name], firstValues);
  writeValues(form, Object.fromEntries(paths.map((path) => [path, firstAt(path)])));
}
