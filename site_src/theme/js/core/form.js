// A form that an action asks with. However it is closed, only Cancel discards what is typed in it.
import { find, findAll } from "../dom.js";
import { connectControls } from "../form/controls.js";
import { refreshFields } from "../form/refresh.js";
import { showFaults } from "../form/faults.js";
import { fieldAt } from "../form/fields.js";
import { readValues, writeValues } from "../form/values.js";

/** @typedef {import("./drafts.js").FormDraft} FormDraft */
/** @typedef {Pick<FormDraft, "action" | "title" | "panel" | "opened">} Owner Whose form it is. */
/** @typedef {import("../form/faults.js").Fault} Fault */

/**
 * Gives the screen's forms, and goes back to one that was left open.
 * @param {import("./session.js").Session} session @param {import("./drafts.js").Drafts} drafts
 * @param {(form: ActionForm, submitter: HTMLElement | null) => Promise<unknown>} save
 * @param {(draft: FormDraft) => unknown} reopen
 */
export function connectForms(session, drafts, save, reopen) {
  const { element, signal } = session;
  const forms = findAll(element, "form").map((form) => new ActionForm(form, drafts, signal));
  for (const form of forms) {
    form.element.addEventListener("submit", ({ submitter }) => session.enqueueOnce(form, () => save(form, submitter)), { signal });
  }
  session.atOnce.cancel = (button) => {
    const draft = forms.find((form) => form.element.contains(button))?.discard();
    if (!draft?.isLasting) return;
    // A drawer would cover the offer.
    if (draft.opened) session.closeDialogs();
    session.offerRestore("cancelled", () => {
      drafts.forms = [...drafts.forms, draft];
      return reopen(draft);
    });
  };
  const leftOpen = drafts.forms.find((draft) => draft.isOpen);
  if (leftOpen) session.enqueue(() => forms.some((form) => form.isOpen) || reopen(leftOpen));
  return forms;
}

export class ActionForm {
  /** @type {Owner} */
  #owner = { action: "", title: "" };
  /** The values that it was asked with. @type {Record<string, unknown>} */
  #given = {};
  /** @type {Fault[]} */
  #faults = [];
  #dialog;
  #drafts;

  /**
   * @param {HTMLFormElement} element @param {import("./drafts.js").Drafts} drafts
   * @param {AbortSignal} signal
   */
  constructor(element, drafts, signal) {
    this.element = element;
    this.#dialog = /** @type {HTMLDialogElement} */ (element.closest("dialog"));
    this.#drafts = drafts;
    connectControls(element, signal);
    element.addEventListener("input", () => this.#keep(), { signal });
    element.addEventListener("input", ({ target }) => this.#forgive(/** @type {Node} */ (target)), { signal });
    const noteClosed = () => this.isOpen || (this.#draft &&= { ...this.#draft, isOpen: false });
    this.#dialog.addEventListener("close", noteClosed, { signal });
  }

  get action() {
    return this.#owner.action;
  }

  get isOpen() {
    return this.#dialog.open;
  }

  get values() {
    return readValues(this.element, true);
  }

  /** The names of the values that were changed. */
  get changed() {
    return Object.keys(this.#draft?.changes ?? {});
  }

  /** @param {Owner} owner @param {Record<string, unknown>} values */
  open(owner, values) {
    const form = this.element;
    const heading = find(this.#dialog, "h2");
    this.#owner = owner;
    heading.textContent = this.#owner.title;
    form.reset();
    writeValues(form, values);
    this.#given = readValues(form);
    const draft = this.#draft;
    if (draft) writeValues(form, { ...this.#given, ...rebased(draft, this.#given) });
    this.#dialog.querySelector("[data-restored]")?.toggleAttribute("hidden", !draft);
    this.#keep();
    refreshFields(form);
    this.refuse([]);
    this.#dialog.showModal();
    // A long form is read before it is typed in, so the keyboard stays down.
    if (form.querySelector(".fold")) heading.focus();
    this.#dialog.scrollTop = 0;
  }

  /** @param {Fault[]} faults */
  refuse = (faults) => {
    this.#show(faults);
    findAll(this.element, "[aria-invalid]")[0]?.focus();
  };

  /** Closes it, and gives up the draft that it had. */
  discard() {
    const draft = this.#draft;
    this.#draft = undefined;
    this.#dialog.close();
    return draft;
  }

  get #draft() {
    const { action, title } = this.#owner;
    return this.#drafts.forms.find((each) => each.action === action && each.title === title);
  }

  set #draft(draft) {
    const others = this.#drafts.forms.filter((each) => each.action !== this.action);
    this.#drafts.forms = draft ? [...others, draft] : others;
  }

  /** @param {Fault[]} faults */
  #show(faults) {
    this.#faults = faults;
    this.element.querySelector("[data-refusal]")?.replaceChildren(showFaults(this.element, faults));
  }

  /** A message is about a value, so it goes when that changes. @param {Node} control */
  #forgive(control) {
    const left = this.#faults.filter(({ field, path }) => !fieldAt(this.element, path ?? field)?.contains(control));
    if (left.length < this.#faults.length) this.#show(left);
  }

  #keep() {
    const changed = Object.entries(readValues(this.element)).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(this.#given[name]),
    );
    const isLasting = "lasting" in this.element.dataset;
    const given = Object.fromEntries(changed.map(([name]) => [name, this.#given[name]]));
    const draft = { ...this.#owner, changes: Object.fromEntries(changed), given, isLasting, isOpen: true };
    this.#draft = changed.length ? draft : undefined;
  }
}

/**
 * A list counts as one change, but its named rows may have moved on, as arrows do when shot.
 * @param {FormDraft} draft @param {Record<string, any>} present
 */
function rebased({ changes, given = {} }, present) {
  /** @param {string} list @param {Record<string, unknown>} row */
  function current(list, row) {
    const [was, is] = [given[list], present[list]].map((rows) =>
      rows?.find((/** @type {typeof row} */ each) => each.name === row.name),
    );
    if (!(row.name && was && is)) return row;
    return Object.fromEntries(Object.keys(row).map((key) => [key, (row[key] === was[key] ? is : row)[key]]));
  }
  const entries = Object.entries(changes).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map((row) => current(name, row)) : value,
  ]);
  return Object.fromEntries(entries);
}
