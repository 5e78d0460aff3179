// Keeps a calculator's answer in step with its inputs.
import { readValues } from "../form/values.js";
import { LastShown } from "../last-shown.js";
import { ask } from "../python/client.js";
import { positionsOf } from "../rulings/settings.js";
import { root } from "../site.js";
import { Display } from "./display.js";
import { Inputs } from "./inputs.js";
import { PhoneRoll } from "./phone.js";

/** @import { Answer } from "./display.js" */

/** Its form gets the event `answer` after showing one. */
export class Calculator {
  #display;
  #signal;
  #isAsking = false;
  /** Whether an update was wanted after the last answer came, as by a listener for "answer". */
  #isWantedAgain = false;
  /** The roll buttons that were tapped, and wait their turn. @type {Set<Element>} */
  #tapped = new Set();
  /** The question whose answer comes with the page. */
  #built;
  /** @type {LastShown<Answer>} */
  #last;

  /** @param {HTMLFormElement} form @param {AbortSignal} signal */
  constructor(form, signal) {
    this.form = form;
    this.inputs = new Inputs(form, () => this.update());
    this.#built = JSON.stringify([this.inputs.state.firstValues, positionsOf(this.inputs.switches, {})]);
    this.#display = new Display(form, this.#built, signal);
    this.#signal = signal;
    this.#last = new LastShown(`calculator:${this.inputs.name}`, () => this.#question(), signal);
  }

  /** Whether the answer on the page is the one for the present inputs and rulings. */
  get isAnswered() {
    return this.#question() === this.#display.question;
  }

  /** Shows the stored answer to these same inputs, if there is one, while Python starts. */
  putBack() {
    const answer = this.#last.recall();
    if (!answer) return;
    this.#display.show(answer, this.#question());
    this.form.dataset.recalled = "";
  }

  /** @param {Element} button */
  roll(button) {
    this.#tapped.add(button);
    return this.update();
  }

  /** One request is under way at a time; changes made meanwhile share the next. */
  async update() {
    const { dataset } = this.form;
    const needsAnswer = () => this.#tapped.size > 0 || !this.isAnswered;
    if (dataset.state !== "ready" && needsAnswer()) {
      this.#display.withdraw(dataset.state === "failed" ? "none" : "waiting");
    }
    this.#isWantedAgain = true;
    if (this.#isAsking || dataset.state === "failed") return;
    this.#isAsking = true;
    try {
      let isDone = false;
      while ((!isDone || this.#isWantedAgain) && !this.#signal.aborted) isDone = await this.#askOnce();
    } catch (error) {
      if (this.#signal.aborted) return;
      if (dataset.state !== "failed") this.#fail("broken", error);
      else if (needsAnswer()) this.#display.withdraw("none");
    } finally {
      this.#isAsking = false;
    }
  }

  /** Tells whether nothing is left to ask. */
  async #askOnce() {
    const answer = await this.#ask(readValues(this.form, true));
    this.#isWantedAgain = false;
    if (!answer) return false;
    try {
      this.#show(answer);
    } catch (error) {
      this.#fail("undrawn", error);
      return true;
    }
    // The phone rolls only now, as the answer says which dice are missing.
    const [button] = this.#tapped;
    if (button) await this.#rollFor(button);
    return this.isAnswered && !this.#tapped.size;
  }

  /** @param {Element} button */
  async #rollFor(button) {
    const roll = new PhoneRoll(this.form, button);
    const answer = roll.isAllTyped ? {} : await this.#ask(roll.inputs(), true);
    if (!answer) return;
    this.#tapped.delete(button);
    if (roll.isAllTyped) return this.inputs.state.tell("all_typed");
    if (answer.error) return this.#show(answer);
    roll.write(answer);
    this.inputs.state.startBlow();
    this.inputs.changed();
  }

  /** Undefined if the inputs or rulings have changed meanwhile.
   * @param {import("../form/values.js").Values} inputs @returns {Promise<Answer | undefined>} */
  async #ask(inputs, roll = false) {
    const { name, rulings } = this.inputs;
    const question = this.#question();
    const language = document.documentElement.lang;
    const answer = await ask({ calculator: name, inputs, rulings, language, root: root.pathname, roll });
    return question === this.#question() && !this.#signal.aborted ? answer : undefined;
  }

  /** @param {Answer} answer */
  #show(answer) {
    const question = this.#question();
    const isNew = question !== this.#display.question;
    const spoken = this.#display.show(answer, question);
    if (isNew) this.#display.announce(spoken);
    if (answer.html && question !== this.#built) this.#last.keep(answer);
    this.form.dataset.state = "ready";
    this.form.dispatchEvent(new Event("answer"));
  }

  /** Reports a bug in the calculator, or in showing its answer.
   * @param {"broken" | "undrawn"} reason @param {unknown} error */
  #fail(reason, error) {
    this.#tapped.clear();
    this.#display.withdraw(reason);
    this.form.dataset.state = "ready";
    console.error(error);
  }

  #question() {
    return JSON.stringify([readValues(this.form), this.inputs.rulings]);
  }
}
