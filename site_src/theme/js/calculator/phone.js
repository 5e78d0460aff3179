// Rolls by the phone, for whoever has no dice at hand. They never replace a typed one.
import { findAll } from "../dom.js";
import { fieldAt, fieldsOf, holderOf, ownersOf } from "../form/fields.js";
import { ASKED_ROLL, askedRoll, facesOf, phoneAfter, writeFaces } from "../form/rolls.js";
import { readValues, writeValues } from "../form/values.js";

/** One tap on a roll button. */
export class PhoneRoll {
  #form;
  /** Whether it rolls all that the calculator rolls, and not one field of several. */
  #isForAll;
  /** The fields to roll, each with the faces that stay. @type {Map<Element, string[]>} */
  #kept;

  /** Rolls the missing dice, or if none is missing, the phone's own again.
   * @param {HTMLElement} form @param {Element} button */
  constructor(form, button) {
    const own = button.closest("[data-field]");
    this.#form = form;
    this.#isForAll = !own || findAll(form, "[data-action=roll]").length === 1;
    const fields = findAll(form, "[data-control=roll]:not([data-by-hand])").filter(
      (field) => this.#isForAll || field === own,
    );
    const shown = fields.filter((field) => !field.hidden);
    const open = shown.filter(isOpen);
    const rolled = fields.filter((field) => phoneAfter(field) !== undefined);
    const again = rolled.filter((field) => !field.hidden || field.matches(ASKED_ROLL));
    this.#kept = new Map(
      open.length
        ? open.map((field) => [field, facesOf(field)])
        : again.map((field) => [field, facesOf(field).slice(0, phoneAfter(field))]),
    );
    this.isAllTyped = shown.length > 0 && this.#kept.size === 0;
  }

  /** The inputs without the phone's earlier rolls that this one replaces. */
  inputs() {
    return readValues(this.#form, true, (field) => this.#kept.get(field) ?? facesOf(field));
  }

  /** @param {import("./display.js").Answer} answer */
  write({ rolled = {}, faces = {} }) {
    const asked = this.#form.querySelector("[data-control=rolls]");
    // The new rolls may take the function another way, which leaves out some of the old ones.
    for (const [field, kept] of this.#kept) if (asked?.contains(field)) writeFaces(field, kept);
    for (const [path, value] of Object.entries(rolled)) {
      const isAsked = asked && path.startsWith("dice.");
      const field = isAsked ? askedRoll(asked, path.slice("dice.".length)) : fieldAt(this.#form, path);
      if (!field) continue;
      const kept = isAsked ? facesOf(field) : this.#kept.get(field);
      const added = (faces[path] ?? [value]).slice(kept?.length).map(String);
      if (kept && added.length) writeFaces(field, [...kept, ...added], kept.length);
      else if (field.dataset.control !== "roll" && this.#isForAll) writeValues(this.#form, { [path]: value });
    }
  }
}

/** Whether a roll lacks a die. An empty one does not, if a total was typed in its place. @param {HTMLElement} field */
function isOpen(field) {
  const totals = fieldsOf(holderOf(field), "[data-by-hand]");
  const hasTotal = totals.some((total) => ownersOf(total).includes(field.dataset.field ?? "") && facesOf(total).length);
  return "awaited" in field.dataset || (!facesOf(field).length && !hasTotal);
}
