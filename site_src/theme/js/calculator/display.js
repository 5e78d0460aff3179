// Puts Python's answer on the page.
import { askedRollsOf, showRolls } from "./asked-rolls.js";
import { awaitDie } from "./faces.js";
import { showFaults } from "./faults.js";
import { findAll } from "./roles.js";
import { fieldAt } from "./values.js";

/** @typedef {import("./faults.js").Fault} Fault */
/** @typedef {{html?: Record<string, string>, summary?: string, error?: Fault, errors?: Fault[],
 *   awaits?: (Fault & {die?: number})[], dice?: Record<string, string>,
 *   boxes?: import("./asked-rolls.js").AskedRoll[],
 *   rolled?: Record<string, number>, faces?: Record<string, number[]>}} Answer */
/** @typedef {"waiting" | "broken" | "undrawn" | "none"} Silence Why there is no answer. */

/** Screen readers hear the answer once the typing pauses. */
const ANNOUNCE_DELAY_MS = 600;

export class Display {
  #form;
  #pending;
  #announceTimer = 0;
  /** The parts as last written. One that comes again unchanged needs no new layout.
   * @type {Record<string, string>} */
  #shown = {};
  /** The control last touched, which must not move when the text above it changes.
   * @type {Element | undefined} */
  #touched;

  /** @param {HTMLFormElement} form @param {AbortSignal} signal */
  constructor(form, signal) {
    this.#form = form;
    this.#pending = /** @type {HTMLElement} */ (form.querySelector("[data-pending]"));
    for (const type of ["pointerdown", "focusin"]) {
      form.addEventListener(type, ({ target }) => this.#touch(target), { signal });
    }
    // With its keyboard up, an iPhone scrolls sticky elements out of view; this offsets them.
    const follow = () => form.style.setProperty("--viewport-top", `${keyboardOffset()}px`);
    for (const type of ["resize", "scroll"]) {
      visualViewport?.addEventListener(type, follow, { signal });
    }
  }

  /** @param {Answer} answer @param {boolean} isSpoken */
  show(answer, isSpoken) {
    const { html, summary, error, errors } = answer;
    const before = this.#touched?.getBoundingClientRect().top;
    const rolls = askedRollsOf(this.#form);
    if (rolls && html) showRolls(rolls, answer.boxes ?? []);
    const fault = showFaults(this.#form, errors ?? (error ? [error] : []));
    showAsked(this.#form, answer);
    if (html) {
      for (const part of this.#parts()) {
        const name = part.dataset.part ?? "";
        if (html[name] !== this.#shown[name]) part.innerHTML = html[name];
        part.inert = false;
      }
      this.#shown = html;
      delete this.#form.dataset.stale;
    } else this.#withdraw("invalid", fault);
    if (before !== undefined && this.#touched?.isConnected && before > 0 && before < innerHeight) {
      scrollBy(0, this.#touched.getBoundingClientRect().top - before);
    }
    if (isSpoken) this.#announce(summary ?? fault);
  }

  /** @param {Silence} reason */
  showNothing(reason) {
    this.#withdraw(reason, this.#pending.dataset[reason] ?? "");
  }

  /** Hides the old answer behind a message. It keeps its space, so that nothing jumps.
   * @param {string} reason @param {string} message */
  #withdraw(reason, message) {
    this.#shown = {};
    this.#form.dataset.stale = reason;
    this.#pending.textContent = message;
    for (const part of this.#parts()) part.inert = true;
    for (const output of this.#form.querySelectorAll("[data-output]")) {
      output.removeAttribute("data-output");
      output.removeAttribute("data-value");
    }
  }

  #parts() {
    return findAll(this.#form, "[data-part]");
  }

  /** @param {EventTarget | null} target */
  #touch(target) {
    this.#touched = (target instanceof Element && target.closest("[data-field]")) || undefined;
  }

  /** @param {string} text */
  #announce(text) {
    clearTimeout(this.#announceTimer);
    this.#announceTimer = setTimeout(
      () => this.#form.querySelector("[data-announce]")?.replaceChildren(text),
      ANNOUNCE_DELAY_MS,
    );
  }
}

/** Marks the inputs that an answer awaits, and names the dice that each roll takes.
 * @param {HTMLElement} form @param {Answer} answer */
function showAsked(form, { awaits = [], dice = {} }) {
  const awaited = new Map(awaits.map(({ field, path, die }) => [fieldAt(form, path ?? field), die]));
  const named = new Map(Object.entries(dice).map(([path, text]) => [fieldAt(form, path), text]));
  for (const field of findAll(form, "[data-field]")) {
    const isAwaited = awaited.has(field);
    // Only when it becomes awaited, so that the fold can be closed again.
    if (isAwaited && !("awaited" in field.dataset)) field.closest(".fold")?.setAttribute("open", "");
    field.toggleAttribute("data-awaited", isAwaited);
    if (field.dataset.control !== "roll") continue;
    awaitDie(field, awaited.get(field));
    const [caption] = findAll(field, "[data-notation]");
    // A refusal names no dice, so the caption stays.
    const isKept = field.matches(":has(.fault), [data-control=rolls] *");
    const unnamed = isKept ? caption.textContent : caption.dataset.notation;
    const text = named.get(field) ?? unnamed ?? "";
    if (caption.textContent !== text) caption.textContent = text;
  }
}

function keyboardOffset() {
  return visualViewport?.scale === 1 ? visualViewport.offsetTop : 0;
}
