// What is kept of a calculator's inputs: who acts on the device, and each visit in its tab.
import { keepInHistory } from "../dom.js";
import { blankOf, fieldsOf } from "../form/fields.js";
import { differing, same } from "../form/values.js";
import { newId } from "../site.js";
import { isStored, load, save } from "../storage.js";

/** @import { Values } from "../form/values.js" */
/** @import { Role, Snapshot, State } from "./state.js" */
/**
 * The tab has one visit of the user's own, so that Back never returns to points from before a blow,
 * and one more for each shared link that it opened.
 * @typedef {object} Visit
 * @property {string} id
 * @property {Values} remembered What the device held when this visit last read or wrote it.
 * @property {"link" | "other_list"} [apart] Why it is not saved to the device.
 * @property {import("../rulings/settings.js").Positions} [rulings] A link's, if not the device's.
 * @property {import("./link.js").Linked} [lead] The lead that brought the blow in the form.
 * @property {Values} [carry] What that blow leaves, such as the victim's points, by path.
 * @property {string[]} [landed] The ids of the last blows that were applied.
 * @property {boolean} [isHandedOver] Whether it goes on unchanged on the next page.
 */
/** @typedef {Visit & {time: number, snapshot: Snapshot}} KeptVisit */

const INPUTS_VERSION = 2;
const VISITS_VERSION = 1;
const MOST_VISITS = 10;
/** Longer than a break in a game, and shorter than a night. */
const VISIT_LIFE_MS = 6 * 60 * 60 * 1000;

/** An id for this tab, which tells its own leads from links that others sent. @returns {string} */
export function tabId() {
  const known = load("tab", VISITS_VERSION, "sessionStorage")?.id;
  const id = known ?? newId();
  if (!known) save("tab", VISITS_VERSION, { id }, "sessionStorage");
  return id;
}

/** Those of `values` whose fields have one of these roles.
 * @param {Element} holder @param {Values} values @param {Role[]} roles @returns {Values} */
export function withRoles(holder, values, roles) {
  const entries = fieldsOf(holder).flatMap((field) => {
    const { field: name = "", control, role = "who" } = field.dataset;
    const value = values?.[name];
    if (value === undefined || !roles.some((each) => each === role)) return [];
    if (control === "group") return [[name, withRoles(field, value, roles)]];
    if (control !== "rows" || !Array.isArray(value)) return [[name, value]];
    return [[name, value.map((row) => withRoles(blankOf(field), row, roles))]];
  });
  return Object.fromEntries(entries);
}

export class Memory {
  /** @param {State} state */
  constructor(state) {
    this.state = state;
    this.name = state.form.dataset.calculator;
  }

  /** @param {Values} values */
  who(values) {
    return withRoles(this.state.form, values, ["who"]);
  }

  /** What the device holds. Version 1 held every input, of which the rolls are dropped.
   * @returns {{values: Values, picks: State["picks"]}} */
  held() {
    const { inputs, picks } = load(`inputs:${this.name}`, 1) ?? load(`inputs:${this.name}`, INPUTS_VERSION) ?? {};
    const values = withRoles(this.state.form, inputs, ["who", "circumstance"]);
    return { values, picks: Array.isArray(picks) ? picks : [] };
  }

  /** @returns {Visit} */
  newVisit() {
    return { id: newId(), remembered: this.who(this.held().values) };
  }

  /** This tab's visits that are recent enough to go on with, the latest first. */
  visits() {
    /** @type {KeptVisit[]} */
    const visits = load(`visits:${this.name}`, VISITS_VERSION, "sessionStorage")?.visits ?? [];
    return visits.filter(({ time }) => Date.now() - time < VISIT_LIFE_MS);
  }

  /** The visit that this entry of the history showed, before a reload or Back. */
  visitHere() {
    return this.visits().find(({ id }) => id === history.state?.[`visit:${this.name}`]);
  }

  /** Keeps a visit in the tab, with the form's state. Tells whether that worked. @param {Visit} visit */
  keep(visit) {
    const others = this.visits().filter(({ id, apart }) => id !== visit.id && (apart || visit.apart));
    const visits = [{ ...visit, time: Date.now(), snapshot: this.state.snapshot }, ...others].slice(0, MOST_VISITS);
    if (history.state?.[`visit:${this.name}`] !== visit.id) keepInHistory(`visit:${this.name}`, visit.id);
    return save(`visits:${this.name}`, VISITS_VERSION, { visits }, "sessionStorage");
  }

  /** Writes to the device only what a visit has changed, so that what other tabs saved stays.
   * Tells whether that worked. @param {Visit} visit */
  remember(visit) {
    const { firstValues, snapshot, picks } = this.state;
    const held = this.held();
    const changed = differing(this.who(snapshot.values), { ...this.who(firstValues), ...visit.remembered });
    const isNews = Object.keys(changed).length > 0 || !same(picks, held.picks);
    if (visit.apart || !isNews) return isStored(`inputs:${this.name}`);
    const inputs = this.who(held.values);
    // A number can be typed again, but a list may be an evening's work.
    const lists = Object.keys(changed).filter((name) => typeof inputs[name]?.[0] === "object");
    if (lists.some((name) => !same(inputs[name], visit.remembered[name]))) {
      visit.apart = "other_list";
      return true;
    }
    visit.remembered = { ...visit.remembered, ...changed };
    const record = { inputs: { ...inputs, ...changed }, picks: picks.length ? picks : undefined };
    return save(`inputs:${this.name}`, INPUTS_VERSION, record);
  }
}
