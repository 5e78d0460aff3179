// What has been typed but not yet used. It is kept on the device, apart from the table.
import { load, save, watchRecord } from "../storage.js";

/**
 * @typedef {object} FormDraft
 * @property {string} action The id of the action that opened the form.
 * @property {string} title With `action`, tells whose form it is: ids are used again after an undo.
 * @property {Record<string, unknown>} changes Only these, as the other values may have moved on.
 * @property {Record<string, any>} [given] What they were changed from.
 * @property {boolean} isLasting A fighter's figures outlast a revision; an amount of damage does not.
 * @property {boolean} isOpen
 * @property {string} [opened] The drawer that its button is in.
 * @property {number} [panel] The fighter in whose panel its button is.
 */

const VERSION = 1;
const MOST_FORMS = 8;

export class Drafts {
  #name;

  /** @param {string} screen */
  constructor(screen) {
    this.#name = `fight-drafts:${screen}`;
  }

  /** @param {() => void} listener @param {AbortSignal} signal */
  watch(listener, signal) {
    watchRecord(this.#name, listener, signal);
  }

  /** Real rolls, by the keys of their boxes. @returns {Record<string, string>} */
  get rolls() {
    const rolls = Object.entries(load(this.#name, VERSION)?.rolls ?? {});
    return Object.fromEntries(rolls.filter(([, text]) => typeof text === "string"));
  }

  /** The dice that stand before a box, as "6+" of "6+3". Python draws only these of what is typed. */
  get keptDice() {
    const dice = Object.entries(this.rolls).map(([key, text]) => [key, text.slice(0, text.lastIndexOf("+") + 1)]);
    return dice.filter(([, kept]) => kept);
  }

  /** An empty text clears its box. Gives the texts that it replaced. @param {Record<string, string>} texts */
  retype(texts = {}) {
    const { rolls: before, forms } = this;
    const rolls = Object.entries({ ...before, ...texts }).filter(([, text]) => text);
    if (Object.keys(texts).length) save(this.#name, VERSION, { rolls: Object.fromEntries(rolls), forms });
    return Object.fromEntries(Object.keys(texts).map((key) => [key, before[key] ?? ""]));
  }

  /** @returns {FormDraft[]} */
  get forms() {
    const forms = load(this.#name, VERSION)?.forms;
    return Array.isArray(forms) ? forms.filter((draft) => draft instanceof Object) : [];
  }

  set forms(forms) {
    if (!forms.length && !this.forms.length) return;
    save(this.#name, VERSION, { rolls: this.rolls, forms: forms.slice(-MOST_FORMS) });
  }
}
