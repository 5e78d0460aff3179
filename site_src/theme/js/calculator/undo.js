// A form's earlier states, and the bar that says what a step has taken away.
import { findAll } from "./roles.js";
import { same } from "./values.js";

/** @typedef {import("./snapshot.js").Snapshot} Snapshot */
/** @typedef {"cleared" | "removed" | "carried" | "next_round" | "reset" | "written"} Loss */

const MOST_STEPS = 100;

export class Undo {
  #form;
  /** @type {{before: Snapshot, loss?: Loss, takeBack?: () => void}[]} */
  #steps = [];
  /** The box being typed in. Its keystrokes make one step. @type {unknown} */
  #control;
  #now;

  /** @param {HTMLElement} form @param {Snapshot} now */
  constructor(form, now) {
    this.#form = form;
    this.#now = now;
    this.#show();
  }

  get isAfterReset() {
    return this.#steps.at(-1)?.loss === "reset";
  }

  /** @param {Snapshot} now @param {Loss} [loss] @param {unknown} [control] The one typed in. */
  record(now, loss, control) {
    if (same(now, this.#now)) return;
    const last = this.#steps.at(-1);
    if (last && control && control === this.#control) last.loss ??= loss;
    else this.#steps = [...this.#steps.slice(1 - MOST_STEPS), { before: this.#now, loss }];
    this.#control = control;
    this.#now = now;
    this.#show(this.#steps.at(-1)?.loss);
  }

  /** Undoing the last step also calls this, to undo what it did outside the form. @param {() => void} takeBack */
  alsoTakesBack(takeBack) {
    Object.assign(this.#steps.at(-1) ?? {}, { takeBack });
  }

  /** Whatever is typed next is a step of its own. */
  endStep() {
    this.#control = undefined;
  }

  /** Takes back the last step, and gives the state before it. */
  back() {
    const step = this.#steps.pop();
    step?.takeBack?.();
    this.#now = step?.before ?? this.#now;
    this.endStep();
    this.#show();
    return this.#now;
  }

  /** @param {Loss | "all_typed"} [news] */
  tell(news) {
    for (const line of findAll(this.#form, "[data-news]")) line.hidden = line.dataset.news !== news;
  }

  /** @param {Loss} [loss] */
  #show(loss) {
    this.tell(loss);
    const [reset, undo] = findAll(this.#form, ".calculator-tools [data-action=reset], .undo");
    const label = (this.isAfterReset ? reset.dataset.undo : reset.dataset.label) ?? "";
    if (reset.textContent !== label) reset.textContent = label;
    undo.hidden = !this.#steps.length || this.isAfterReset;
  }
}
