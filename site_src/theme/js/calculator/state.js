// All that a calculator's form holds, and its earlier states, to which Undo returns.
import { find, findAll, showOnly } from "../dom.js";
import { refreshFields } from "../form/refresh.js";
import { ASKED_ROLL, markPhone, phoneAfter } from "../form/rolls.js";
import { clearField, readValues, same, writeValues } from "../form/values.js";
import { newId } from "../site.js";

/** @typedef {"who" | "circumstance" | "round" | "blow"} Role The four kinds of input. */
/** @typedef {"cleared" | "removed" | "carried" | "next_round" | "reset" | "written"} Loss What a step took away. */
/**
 * @typedef {object} Snapshot
 * @property {import("../form/values.js").Values} values
 * @property {(number | null)[]} phone For each roll, how many faces were typed before the phone's.
 * @property {Record<string, number>} [marks] The same for the asked rolls, by name.
 * @property {State["picks"]} [picks]
 * @property {State["blow"]} [blow]
 */

const MOST_STEPS = 100;
const DECLARED_ROLL = `[data-control=roll]:not(${ASKED_ROLL})`;

export class State {
  /** The characters whose figures are in the form. @type {import("./picks.js").Pick[]} */
  picks = [];
  /** The id by which the next calculator knows the roll in this one. @type {string | undefined} */
  blow;
  /** `takeBack` undoes what a step did outside the form.
   * @type {{before: Snapshot, loss?: Loss, takeBack?: () => void}[]} */
  steps = [];
  /** The box being typed in, whose keystrokes make one step. @type {unknown} */
  typedIn;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    const built = /** @type {HTMLFormElement} */ (form.cloneNode(true));
    built.reset();
    this.form = form;
    this.firstValues = readValues(built);
    this.startBlow();
    /** As it stood after the last step. */
    this.snapshot = this.#settle();
  }

  get isAfterReset() {
    return this.steps.at(-1)?.loss === "reset";
  }

  /** Call it whenever a roll is typed or rolled. */
  startBlow() {
    if (this.form.querySelector("[data-role=blow]")) this.blow = newId();
  }

  /** @param {Role[]} roles */
  clear(...roles) {
    for (const role of roles) findAll(this.form, `[data-role=${role}]`).forEach(clearField);
  }

  reset() {
    writeValues(this.form, this.firstValues);
    this.picks = [];
  }

  /** @param {Snapshot} snapshot */
  restore({ values, phone, marks = {}, picks = [], blow = this.blow }) {
    writeValues(this.form, values);
    findAll(this.form, DECLARED_ROLL).forEach((field, index) => markPhone(field, phone[index] ?? undefined));
    for (const field of findAll(this.form, ASKED_ROLL)) markPhone(field, marks[field.dataset.field ?? ""]);
    Object.assign(this, { picks, blow });
  }

  /** Makes what the form now holds the earliest state that Undo returns to. */
  forgetSteps() {
    this.steps = [];
    this.snapshot = this.#settle();
    this.#showUndo();
  }

  /** Makes a step of what has changed in the form. @param {Loss} [loss] @param {unknown} [typedIn] */
  record(loss, typedIn) {
    const [before, last] = [this.snapshot, this.steps.at(-1)];
    this.snapshot = this.#settle();
    if (same(before, this.snapshot)) return;
    if (last && typedIn && typedIn === this.typedIn) last.loss ??= loss;
    else this.steps = [...this.steps, { before, loss }].slice(-MOST_STEPS);
    this.typedIn = typedIn;
    this.#showUndo(this.steps.at(-1)?.loss);
  }

  undo() {
    const step = this.steps.pop();
    step?.takeBack?.();
    this.snapshot = step?.before ?? this.snapshot;
    this.restore(this.snapshot);
    this.typedIn = undefined;
    this.#showUndo();
  }

  /** Shows one line of the bar under the form, or none. @param {Loss | "all_typed"} [news] */
  tell(news) {
    showOnly(this.form, "data-news", news);
  }

  /** @param {Loss} [loss] */
  #showUndo(loss) {
    this.tell(loss);
    const reset = find(this.form, "[data-action=reset]");
    const label = reset.dataset[this.isAfterReset ? "undo" : "label"] ?? "";
    if (reset.textContent !== label) reset.textContent = label;
    find(this.form, ".undo").hidden = !this.steps.length || this.isAfterReset;
  }

  /** @returns {Snapshot} */
  #settle() {
    const { form, picks, blow } = this;
    refreshFields(form);
    const phone = findAll(form, DECLARED_ROLL).map((field) => phoneAfter(field) ?? null);
    const marks = findAll(form, ASKED_ROLL).map((field) => [field.dataset.field, phoneAfter(field)]);
    return { values: readValues(form), phone, marks: Object.fromEntries(marks), picks, blow };
  }
}
