// The forecast of a fight. Python works on it in short slices, so a tap waits for one at most.
import { morph } from "../core/morph.js";

/**
 * One question to Python. `wish` and `drawn` are lost with it when the fight changes.
 * @typedef {{opened: string, wish?: string, drawn?: string}} Question
 */

export class Forecast {
  /** @type {Question | undefined} */
  #question;
  /** Tells one question from another. */
  #text = "";
  /** The fighters whom the last figures were about. @type {number[] | undefined} */
  #followed;
  #isAnswered = true;
  #isAsking = false;
  #element;
  #brief;
  #session;

  /**
   * @param {HTMLElement} element Empty.
   * @param {HTMLElement} brief Stays in view, and repeats the chance to win.
   * @param {import("../core/session.js").Session} session
   */
  constructor(element, brief, session) {
    this.#element = element;
    this.#brief = brief;
    this.#session = session;
    element.classList.add("forecast");
    element.dataset.forecast = "none";
    const { signal } = session;
    const resume = () => this.#work();
    const observer = new IntersectionObserver(resume);
    observer.observe(element);
    signal.addEventListener("abort", () => (observer.disconnect(), (this.#question = undefined)));
    document.addEventListener("visibilitychange", resume, { signal });
    document.addEventListener("close", resume, { capture: true, signal });
    element.addEventListener("click", (event) => this.#click(event), { signal });
  }

  /** @param {string | null} opened An encounter's uid, "" for the fight, or null to hide the forecast. */
  show(opened) {
    const { table, rulings, signal } = this.#session;
    const text = JSON.stringify([opened, table.stamp, rulings]);
    if (text === this.#text || signal.aborted) return;
    this.#text = text;
    this.#brief.replaceChildren();
    if (opened === null) return this.#hide();
    // The figures keep their room, but are not seen again.
    if (this.#element.dataset.forecast !== "none") this.#element.dataset.forecast = "outdated";
    this.#pose({ opened });
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const wish = target instanceof Element && target.closest("button")?.dataset.wish;
    if (wish && this.#question) this.#pose({ ...this.#question, wish });
  }

  /** @param {Question} question */
  #pose(question) {
    this.#question = question;
    this.#isAnswered = false;
    // The tap that changed the fight is drawn first.
    setTimeout(() => this.#work());
  }

  #hide() {
    this.#question = this.#followed = undefined;
    this.#element.dataset.forecast = "none";
    morph(this.#element, "");
    this.#brief.replaceChildren();
  }

  get #hasWork() {
    const isRunning = this.#element.dataset.forecast === "running";
    const isCovered = document.querySelector("dialog[open]")?.contains(this.#element) === false;
    const isSeen = !document.hidden && !isCovered && (this.#element.checkVisibility?.() ?? true);
    return !this.#isAnswered || (isRunning && isSeen);
  }

  async #work() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    while (this.#question && this.#hasWork) await this.#slice(this.#question);
    this.#isAsking = false;
  }

  /** @param {Question} question */
  async #slice(question) {
    try {
      const answer = await this.#session.ask("forecast", { command: "slice", followed: this.#followed, ...question });
      if (question !== this.#question) return;
      if (answer.error) this.#hide();
      else this.#draw(question, answer);
    } catch (error) {
      console.warn(error);
      if (question !== this.#question) return;
      // The fight says what is wrong with Python, and shows its state here again after a retry.
      this.#text = "";
      this.#hide();
    }
  }

  /**
   * @param {Question} question
   * @param {{phase: string, html?: string, drawn?: string, followed?: number[]}} answer
   */
  #draw(question, { phase, html, drawn, followed }) {
    const element = this.#element;
    const hadFocus = element.contains(document.activeElement);
    if (html !== undefined) {
      morph(element, html);
      this.#brief.textContent = element.querySelector(".forecast-verdict")?.textContent ?? "";
    }
    if (hadFocus && !element.contains(document.activeElement)) {
      element.querySelector("h2")?.focus({ preventScroll: true });
    }
    element.dataset.forecast = phase;
    this.#isAnswered = true;
    this.#followed = followed;
    question.drawn = drawn;
    if (phase === "running") question.wish = "run";
  }
}
