// Puts Python's answer on the page.
import { closest, find, findAll, listen } from "../dom.js";
import { showFaults } from "../form/faults.js";
import { fieldAt } from "../form/fields.js";
import { ASKED_ROLL, awaitDie, showAskedRolls } from "../form/rolls.js";

/** @import { Fault } from "../form/faults.js" */
/** @typedef {{html?: Record<string, string>, summary?: string, error?: Fault, errors?: Fault[],
 *   awaits?: (Fault & {die?: number})[], dice?: Record<string, string>,
 *   boxes?: import("../form/rolls.js").AskedRoll[],
 *   rolled?: Record<string, number>, faces?: Record<string, number[]>}} Answer */

/** Screen readers hear the answer once the typing pauses. */
const ANNOUNCE_DELAY_MS = 600;

export class Display {
  #announceTimer = 0;
  /** The parts as last written. One that comes again unchanged needs no new layout.
   * @type {Record<string, string>} */
  #shown = {};
  /** The field last touched, which must not move when the text above it changes. @type {Element | null} */
  #touched = null;

  /** @param {HTMLFormElement} form @param {string} question @param {AbortSignal} signal */
  constructor(form, question, signal) {
    this.form = form;
    /** What the answer on the page belongs to. Empty while there is none. */
    this.question = question;
    const touch = (/** @type {Event} */ { target }) => (this.#touched = closest(target, "[data-field]"));
    listen(form, ["pointerdown", "focusin"], touch, { signal });
    if (visualViewport) avoidKeyboard(form, visualViewport, signal);
  }

  /** Gives the answer in one line. @param {Answer} answer @param {string} question */
  show(answer, question) {
    const { form } = this;
    const { html, summary, error, errors } = answer;
    const before = this.#touched?.getBoundingClientRect().top ?? 0;
    const asked = form.querySelector("[data-control=rolls]");
    if (asked && html) showAskedRolls(asked, answer.boxes ?? []);
    const fault = showFaults(form, errors ?? (error ? [error] : []));
    showAwaited(form, answer);
    if (html) this.#draw(html);
    else this.withdraw("invalid", fault);
    this.question = question;
    if (this.#touched?.isConnected && before > 0 && before < innerHeight) {
      scrollBy(0, this.#touched.getBoundingClientRect().top - before);
    }
    return summary ?? fault;
  }

  /** Hides the old answer behind a message. It keeps its space, so that nothing jumps.
   * @param {"waiting" | "invalid" | "broken" | "undrawn" | "none"} reason @param {string} [message] */
  withdraw(reason, message) {
    const pending = find(this.form, "[data-pending]");
    pending.textContent = message ?? pending.dataset[reason] ?? "";
    this.#shown = {};
    this.question = "";
    this.form.dataset.stale = reason;
    delete this.form.dataset.recalled;
    for (const part of findAll(this.form, "[data-part]")) part.inert = true;
    for (const { dataset } of findAll(this.form, "[data-output]")) {
      delete dataset.output;
      delete dataset.value;
    }
  }

  /** @param {string} text */
  announce(text) {
    clearTimeout(this.#announceTimer);
    this.#announceTimer = setTimeout(() => find(this.form, "[data-announce]").replaceChildren(text), ANNOUNCE_DELAY_MS);
  }

  /** @param {Record<string, string>} html */
  #draw(html) {
    for (const part of findAll(this.form, "[data-part]")) {
      const name = part.dataset.part ?? "";
      if (html[name] !== this.#shown[name]) part.innerHTML = html[name];
      part.inert = false;
    }
    this.#shown = html;
    delete this.form.dataset.stale;
    delete this.form.dataset.recalled;
  }
}

/** Marks the inputs that an answer awaits, and names the dice that each roll takes.
 * @param {HTMLElement} form @param {Answer} answer */
function showAwaited(form, { awaits = [], dice = {} }) {
  const awaited = new Map(awaits.map(({ field, path, die }) => [fieldAt(form, path ?? field), die]));
  const named = new Map(Object.entries(dice).map(([path, text]) => [fieldAt(form, path), text]));
  for (const field of findAll(form, "[data-field]")) {
    const isAwaited = awaited.has(field);
    // Only when it becomes awaited, so that the fold can be closed again.
    if (isAwaited && !("awaited" in field.dataset)) field.closest(".fold")?.setAttribute("open", "");
    field.toggleAttribute("data-awaited", isAwaited);
    if (field.dataset.control !== "roll") continue;
    awaitDie(field, awaited.get(field));
    const caption = find(field, "[data-notation]");
    // A refusal names no dice, so the caption stays.
    const unnamed = field.matches(`:has(.fault), ${ASKED_ROLL}`) ? caption.textContent : caption.dataset.notation;
    const text = named.get(field) ?? unnamed ?? "";
    if (caption.textContent !== text) caption.textContent = text;
  }
}

/** With its keyboard up, an iPhone scrolls sticky elements out of view; this offsets the answer.
 * @param {HTMLElement} form @param {VisualViewport} viewport @param {AbortSignal} signal */
function avoidKeyboard(form, viewport, signal) {
  const follow = () => form.style.setProperty("--viewport-top", `${viewport.scale === 1 ? viewport.offsetTop : 0}px`);
  listen(viewport, ["resize", "scroll"], follow, { signal });
}
