// One calculator's form: keeps its answer in step with its inputs.
import { LastShown } from "../last-shown.js";
import { ask } from "../python/client.js";
import { positionsOf } from "../rulings/settings.js";
import { root } from "../site.js";
import { Display } from "./display.js";
import { PhoneRoll } from "./phone.js";
import { builtValues, readValues } from "./values.js";

/** @typedef {import("./display.js").Answer} Answer */

/** Its form gets the events `answer`, `rolled`, and `all-typed` where there was nothing to roll. */
export class Calculator {
  /** The rulings of a shared link, used instead of this device's.
   * @type {import("../rulings/settings.js").Positions | undefined} */
  linkedRulings;
  #display;
  #signal;
  #isAsking = false;
  #isOutdated = false;
  /** The roll buttons that were tapped, and wait their turn. @type {Set<Element>} */
  #tapped = new Set();
  /** The request that the answer on the page belongs to. */
  #answered;
  /** The request whose answer comes with the page. */
  #built;
  /** @type {LastShown<Answer>} */
  #last;

  /** @param {HTMLFormElement} form @param {AbortSignal} signal */
  constructor(form, signal) {
    this.form = form;
    this.name = form.dataset.calculator ?? "";
    /** @type {import("../rulings/settings.js").Switches} */
    this.switches = JSON.parse(form.dataset.switches ?? "{}");
    this.firstValues = builtValues(form);
    this.#display = new Display(form, signal);
    this.#signal = signal;
    this.#last = new LastShown(`calculator:${this.name}`, () => this.#question(), signal);
    this.#built = JSON.stringify([this.firstValues, positionsOf(this.switches, {})]);
    this.#answered = this.#built;
  }

  get rulings() {
    return positionsOf(this.switches, this.linkedRulings);
  }

  /** Whether the answer on the page is the one for the present inputs and rulings. */
  get isAnswered() {
    return this.#question() === this.#answered;
  }

  /** Shows the stored answer to these same inputs, if there is one, while Python starts. */
  putBack() {
    const answer = this.#last.recall();
    if (!answer) return;
    this.#display.show(answer, false);
    this.#answered = this.#question();
    this.form.dataset.recalled = "";
  }

  /** @param {Element} button */
  roll(button) {
    this.#tapped.add(button);
    return this.update();
  }

  /** Asks again after a ruling was switched, also if a request for its old position is under way. */
  followSwitches() {
    if (this.#isAsking || !this.isAnswered) this.update();
  }

  /** Starts Python and asks, unless a request is under way. */
  ensureAsked() {
    if (!this.#isAsking) this.update();
  }

  /** One request is under way at a time; changes made meanwhile share the next. */
  async update() {
    const { dataset } = this.form;
    const needsAnswer = () => this.#tapped.size > 0 || !this.isAnswered;
    if (dataset.state !== "ready" && needsAnswer()) {
      this.#withdraw(dataset.state === "failed" ? "none" : "waiting");
    }
    this.#isOutdated = true;
    if (this.#isAsking || dataset.state === "failed") return;
    this.#isAsking = true;
    try {
      while (this.#isOutdated && !this.#signal.aborted) await this.#askOnce();
    } catch (error) {
      if (this.#signal.aborted) return;
      if (dataset.state !== "failed") this.#fail("broken", error);
      else if (needsAnswer()) this.#withdraw("none");
    } finally {
      this.#isAsking = false;
    }
  }

  async #askOnce() {
    this.#isOutdated = false;
    const answer = await this.#ask(readValues(this.form, true));
    if (!answer) return;
    try {
      this.#show(answer);
    } catch (error) {
      return this.#fail("undrawn", error);
    }
    // The phone rolls only now, as the answer says which dice are missing.
    const [button] = this.#tapped;
    if (button) await this.#rollFor(button);
  }

  /** @param {Element} button */
  async #rollFor(button) {
    const roll = new PhoneRoll(this.form, button);
    const answer = roll.isAllTyped ? {} : await this.#ask(roll.inputs(), true);
    if (!answer) return;
    this.#tapped.delete(button);
    this.#isOutdated = this.#tapped.size > 0;
    if (roll.isAllTyped) this.form.dispatchEvent(new Event("all-typed"));
    else if (answer.error) this.#show(answer);
    else {
      roll.write(answer);
      this.form.dispatchEvent(new Event("rolled"));
    }
  }

  /** Undefined if the inputs have changed meanwhile.
   * @param {import("./values.js").Values} inputs @returns {Promise<Answer | undefined>} */
  async #ask(inputs, roll = false) {
    const answer = await ask({
      calculator: this.name,
      inputs,
      rulings: this.rulings,
      language: document.documentElement.lang,
      root: root.pathname,
      roll,
    });
    return this.#isOutdated || this.#signal.aborted ? undefined : answer;
  }

  /** @param {Answer} answer */
  #show(answer) {
    const question = this.#question();
    this.#display.show(answer, question !== this.#answered);
    this.#answered = question;
    if (answer.html && question !== this.#built) this.#last.keep(answer);
    delete this.form.dataset.recalled;
    this.form.dataset.state = "ready";
    this.form.dispatchEvent(new Event("answer"));
  }

  /** Reports a bug in the calculator, or in showing its answer. @param {"broken" | "undrawn"} reason @param {unknown} error */
  #fail(reason, error) {
    this.#tapped.clear();
    this.#withdraw(reason);
    this.form.dataset.state = "ready";
    console.error(error);
  }

  /** @param {import("./display.js").Silence} reason */
  #withdraw(reason) {
    this.#answered = "";
    delete this.form.dataset.recalled;
    this.#display.showNothing(reason);
  }

  #question() {
    return JSON.stringify([readValues(this.form), this.rulings]);
  }
}
