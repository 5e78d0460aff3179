// What the fight and the play page share: parts that Python draws, with boxes for real rolls in them.
// Each box shows the draft that has its key, and no other.
import { closest, findAll } from "../dom.js";
import { showFaults } from "../form/faults.js";
import { fieldAt } from "../form/fields.js";
import { LastShown } from "../last-shown.js";
import { watch } from "../python/client.js";
import { isDoublePress } from "../taps.js";

/**
 * @typedef {object} Layout
 * @property {string} kind
 * @property {import("./drafts.js").Drafts} drafts
 * @property {HTMLElement[]} areas They hold the boxes.
 * @property {(box: HTMLInputElement) => HTMLElement} buttonOf The button that sends a box.
 * @property {() => unknown} [drawnFrom] What the parts depend on, besides the table and the kept dice.
 */

const NEEDS_PYTHON =
  "[data-do], [data-total], [data-panel], [data-perform], [data-opens], [data-action=undo], [data-action=redo], [data-action=log]";

/** @template Shown What is kept of the screen, to put it back. */
export class Board {
  /** @type {LastShown<{stamp: string, shown: Shown}>} */
  #lastShown;
  /** Set while the screen is one that was put back: the table's stamp when it was drawn, and the tap
   * that waits on it. @type {{stamp: string, tap?: HTMLElement} | undefined} */
  #recalled;
  /** @type {KeyboardEvent | undefined} */
  #lastSending;
  #areas;
  #buttonOf;

  /** @param {import("./session.js").Session} session @param {Layout} layout */
  constructor(session, { kind, drafts, areas, buttonOf, drawnFrom }) {
    const { element, table, signal } = session;
    this.session = session;
    this.kind = kind;
    this.drafts = drafts;
    this.#areas = areas;
    this.#buttonOf = buttonOf;
    this.#lastShown = new LastShown(`${kind}:${table.game}`, () => [drafts.keptDice, drawnFrom?.()], signal);
    // What is typed in another tab counts here too, so it must be seen here.
    drafts.watch(() => this.#fillBoxes(), signal);
    element.addEventListener("input", ({ target }) => this.#keepTyped(target), { signal });
    element.addEventListener("keydown", (event) => this.#press(event), { signal });
    element.addEventListener("mousedown", (event) => this.#keepKeypad(event), { signal });
    element.addEventListener("click", (event) => this.#holdTap(event), { capture: true, signal });
    // With another roll in its box, it would be another tap.
    element.addEventListener("input", () => this.#dropTap(), { signal });
    watch(({ phase }) => phase === "failed" && this.#dropTap(), signal);
    session.atOnce["take-back"] = (kept) => this.#takeBack(/** @type {HTMLInputElement} */ (kept.nextElementSibling));
  }

  get boxes() {
    return this.#areas.flatMap((area) => findAll(area, "input")).filter((input) => input.dataset.entry);
  }

  /** Shows the screen as it last stood, even before the table is read. A tap on it waits until Python
   * has drawn the very same from the very same table. @param {(shown: Shown) => void} draw */
  putBack(draw) {
    const { element, table } = this.session;
    const kept = this.#lastShown.recall();
    if (!kept || (table.stamp && table.stamp !== kept.stamp)) return;
    this.#recalled = { stamp: kept.stamp };
    draw(kept.shown);
    element.dataset.recalled = "";
  }

  /** @param {() => void} takeDown Called if the table has moved on from the screen that was put back. */
  async readTable(takeDown) {
    const { table } = this.session;
    const isUnconfirmed = () => this.#recalled && this.#recalled.stamp !== table.stamp;
    // Opening the database would hold up the frame with what was put back, so that goes first.
    if (isUnconfirmed() && !document.hidden) await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    await table.follow();
    if (!isUnconfirmed()) return;
    this.disown();
    takeDown();
  }

  /** Call it after each drawing by Python. @param {Shown} shown */
  keep(shown) {
    const tap = this.#recalled?.tap;
    this.disown();
    if (this.#lastShown.keep({ stamp: this.session.table.stamp, shown })) tap?.click();
  }

  /** The screen that was put back no longer counts, and nor does a tap that waits on it. */
  disown() {
    this.#dropTap();
    this.#recalled = undefined;
    delete this.session.element.dataset.recalled;
  }

  /** @param {Record<string, string>} parts */
  drawParts(parts) {
    this.clearFaults();
    this.session.draw(parts);
    this.#fillBoxes();
  }

  clearFaults() {
    for (const area of this.#areas) showFaults(area, []);
  }

  /** Shows each fault at its box, or else as a notice. @type {import("./session.js").Refuse} */
  refuse = (faults) => {
    const area = this.#areas.find((each) => fieldAt(each, faults[0].field));
    this.clearFaults();
    if (!area) return this.session.refuse(faults);
    this.session.announce(showFaults(area, faults));
    findAll(area, "[aria-invalid]")[0]?.focus();
  };

  /** Only the first is kept, as a later one answers a screen that nobody has seen. @param {MouseEvent} event */
  #holdTap(event) {
    const button = closest(event.target, NEEDS_PYTHON);
    if (!this.#recalled || !button) return;
    event.preventDefault();
    event.stopPropagation();
    this.#recalled.tap ??= button;
    this.#recalled.tap.ariaBusy = "true";
  }

  #dropTap() {
    this.#recalled?.tap?.removeAttribute("aria-busy");
    delete this.#recalled?.tap;
  }

  /** Dice that are kept stand before their box, which holds only the next. */
  #fillBoxes() {
    const { rolls } = this.drafts;
    for (const box of this.boxes) {
      const { entry = "", kept = "" } = box.dataset;
      const text = rolls[entry] ?? "";
      const rest = text.startsWith(kept) ? text.slice(kept.length) : text;
      if (box.value !== rest) box.value = rest;
    }
  }

  /** @param {EventTarget | null} target */
  #boxAt(target) {
    return this.boxes.find((box) => box === target);
  }

  /** @param {EventTarget | null} target */
  #keepTyped(target) {
    const box = this.#boxAt(target);
    this.#lastSending = undefined;
    if (box) this.drafts.retype({ [box.dataset.entry ?? ""]: (box.dataset.kept ?? "") + box.value });
  }

  /** Puts the last kept die back into the box, to be corrected. @param {HTMLInputElement} box */
  #takeBack(box) {
    const { entry = "", kept = "" } = box.dataset;
    this.drafts.retype({ [entry]: kept.slice(0, -1) });
    box.focus();
    this.session.show();
  }

  /** Enter goes to the next box of the same button, and from the last to that button.
   * @param {KeyboardEvent} event */
  #press(event) {
    const box = this.#boxAt(event.target);
    if (box?.dataset.kept && !box.value && event.key === "Backspace") {
      // Even in an empty box the key may count as input, which would keep the die again.
      event.preventDefault();
      this.#takeBack(box);
    }
    if (!box || event.key !== "Enter" || isDoublePress(event, this.#lastSending)) return;
    const button = this.#buttonOf(box);
    const fellows = this.boxes.filter((each) => this.#buttonOf(each) === button);
    const next = fellows.slice(fellows.indexOf(box) + 1).find((each) => each.dataset.kept || !box.dataset.kept);
    if (next) return next.focus();
    this.#lastSending = event;
    button.click();
  }

  /** The keypad stays up from one typed roll to the next. @param {MouseEvent} event */
  #keepKeypad(event) {
    const box = this.#boxAt(document.activeElement);
    if (box && event.target instanceof Node && this.#buttonOf(box).contains(event.target)) event.preventDefault();
  }
}
