// What is kept of a calculator's inputs: who acts on the device, and each visit in its tab.
import { isStored, load, save } from "../storage.js";
import { withRoles } from "./roles.js";
import { differing, same } from "./values.js";

/** @typedef {import("./values.js").Values} Values */
/**
 * A calculator's state in a tab. The tab has one visit of the user's own, so that Back never
 * returns to points from before a blow, and one more for each shared link that it opened.
 * @typedef {object} Visit
 * @property {string} id
 * @property {number} time When it was last saved.
 * @property {import("./snapshot.js").Snapshot} snapshot
 * @property {Values} remembered What the device held when this visit last read or wrote it.
 * @property {"link" | "other_list"} [apart] Why it is not saved to the device.
 * @property {import("../rulings/settings.js").Positions} [rulings] A link's, if not the device's.
 * @property {import("./link.js").Linked} [lead] The lead that brought the blow in the form.
 * @property {Values} [carry] What that blow leaves, such as the victim's points, by path.
 * @property {string[]} [landed] The ids of the last blows that were applied.
 * @property {boolean} [isHandedOver] Whether it goes on unchanged on the next page.
 */

const INPUTS_VERSION = 2;
const VISITS_VERSION = 1;
const MOST_VISITS = 10;
/** Longer than a break in a game, and shorter than a night. */
const VISIT_LIFE_MS = 6 * 60 * 60 * 1000;

export const newId = () => Math.random().toString(36).slice(2);

/** @param {unknown} value */
const isRows = (value) => Array.isArray(value) && typeof value[0] === "object";

/** An id for this tab, which tells its own leads from links that others sent. @returns {string} */
export function tabId() {
  const known = load("tab", VISITS_VERSION, "sessionStorage")?.id;
  const id = known ?? newId();
  if (!known) save("tab", VISITS_VERSION, { id }, "sessionStorage");
  return id;
}

export class Memory {
  #form;
  #name;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.#form = form;
    this.#name = form.dataset.calculator;
  }

  /** @param {Values} values */
  who(values) {
    return withRoles(this.#form, values, ["who"]);
  }

  /** What the device holds. Version 1 held every input, of which the rolls are dropped. */
  remembered() {
    const name = `inputs:${this.#name}`;
    const record = load(name, 1) ?? load(name, INPUTS_VERSION);
    return withRoles(this.#form, record?.inputs, ["who", "circumstance"]);
  }

  /** The characters whose figures the device holds. @returns {import("./snapshot.js").Pick[]} */
  picks() {
    const picks = load(`inputs:${this.#name}`, INPUTS_VERSION)?.picks;
    return Array.isArray(picks) ? picks : [];
  }

  /** This tab's visits that are recent enough to go on with, the latest first. @returns {Visit[]} */
  visits() {
    const visits = load(`visits:${this.#name}`, VISITS_VERSION, "sessionStorage")?.visits ?? [];
    return visits.filter((/** @type {Visit} */ { time }) => Date.now() - time < VISIT_LIFE_MS);
  }

  /** The visit that this entry of the history showed, before a reload or Back. */
  visitHere() {
    return this.visits().find(({ id }) => id === history.state?.[`visit:${this.#name}`]);
  }

  /** Tells whether that worked. @param {Visit} visit */
  keep(visit) {
    visit.time = Date.now();
    const others = this.visits().filter(({ id, apart }) => id !== visit.id && (apart || visit.apart));
    const visits = [visit, ...others].slice(0, MOST_VISITS);
    const mark = `visit:${this.#name}`;
    if (history.state?.[mark] !== visit.id) {
      history.replaceState({ ...history.state, [mark]: visit.id }, "");
    }
    return save(`visits:${this.#name}`, VISITS_VERSION, { visits }, "sessionStorage");
  }

  /** Remembers only what a visit has changed, so that what other tabs saved stays.
   * Tells whether that worked. @param {Visit} visit @param {Values} before */
  remember(visit, before) {
    const changed = differing(this.who(visit.snapshot.values), this.who(before));
    const { picks = [] } = visit.snapshot;
    const isNews = Object.keys(changed).length > 0 || !same(picks, this.picks());
    if (visit.apart || !isNews) return isStored(`inputs:${this.#name}`);
    const held = this.who(this.remembered());
    // A number can be typed again, but a list may be an evening's work.
    const wouldLoseList = Object.keys(changed).some(
      (name) => isRows(held[name]) && !same(held[name], visit.remembered[name]),
    );
    if (wouldLoseList) {
      visit.apart = "other_list";
      return true;
    }
    visit.remembered = { ...visit.remembered, ...changed };
    const record = { inputs: { ...held, ...changed }, picks: picks.length ? picks : undefined };
    return save(`inputs:${this.#name}`, INPUTS_VERSION, record);
  }

  /** Saves a visit that was kept apart to the device, over what it holds. @param {Visit} visit */
  adopt(visit) {
    delete visit.apart;
    visit.remembered = this.who(this.remembered());
    return this.remember(visit, {});
  }
}
