// Rolls by the phone, for whoever has no dice at hand. They never replace a typed one.
import { askedRollsOf, rollNamed } from "./asked-rolls.js";
import { facesOf, markPhone, phoneAfter, writeFaces } from "./faces.js";
import { findAll, ownersOf } from "./roles.js";
import { fieldAt, fieldsOf, holderOf, readValues, writeAt } from "./values.js";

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
    const fields = findAll(form, "[data-control=roll]:not([data-by-hand], [hidden])").filter(
      (field) => this.#isForAll || field === own,
    );
    const open = fields.filter(isOpen);
    const outOfSight = this.#isForAll ? findAll(form, "[data-control=rolls] [data-field][hidden]") : [];
    const again = [...fields, ...outOfSight].filter((field) => phoneAfter(field) !== undefined);
    this.#kept = new Map(
      open.length
        ? open.map((field) => [field, facesOf(field)])
        : again.map((field) => [field, facesOf(field).slice(0, phoneAfter(field))]),
    );
    this.isAllTyped = fields.length > 0 && this.#kept.size === 0;
  }

  /** The inputs without the phone's earlier rolls that this one replaces. */
  inputs() {
    return readValues(this.#form, true, this.#kept);
  }

  /** @param {import("./display.js").Answer} answer */
  write({ rolled = {}, faces = {} }) {
    const asked = askedRollsOf(this.#form);
    // The new rolls may take the function another way, which leaves out some of the old ones.
    for (const [field, kept] of this.#kept) {
      if (field instanceof HTMLElement && asked?.contains(field)) writeFaces(field, kept);
    }
    for (const [path, value] of Object.entries(rolled)) {
      const isAsked = asked && path.startsWith("dice.");
      const field = isAsked ? rollNamed(asked, path.slice("dice.".length)) : fieldAt(this.#form, path);
      if (!(field instanceof HTMLElement)) continue;
      const kept = isAsked ? facesOf(field) : this.#kept.get(field);
      const added = (faces[path] ?? [value]).slice(kept?.length).map(String);
      if (kept && added.length) {
        writeFaces(field, [...kept, ...added]);
        markPhone(field, kept.length);
      } else if (field.dataset.control !== "roll" && this.#isForAll) {
        writeAt(this.#form, { [path]: value });
      }
    }
  }
}

/** Whether a roll lacks a die. An empty one does not, if a total was typed in its place. @param {HTMLElement} field */
function isOpen(field) {
  const hasTotal = fieldsOf(holderOf(field)).some(
    (other) =>
      "byHand" in other.dataset &&
      ownersOf(other).includes(field.dataset.field ?? "") &&
      facesOf(other).length,
  );
  return "awaited" in field.dataset || (!facesOf(field).length && !hasTotal);
}
