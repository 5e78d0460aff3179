// The fight as the GM sees it: what its requests carry, and how their answers are drawn.
import { showFaults } from "../form/faults.js";
import { fieldAt } from "../form/fields.js";
import { fillBoxes } from "../core/boxes.js";
import { Drafts } from "../core/drafts.js";
import { RECENT_REVISIONS } from "../core/table.js";
import { needsUpgrade } from "../core/upgrade.js";
import { LastShown } from "../last-shown.js";

/** @typedef {import("../core/table.js").Revision} Revision */

/** Enough revisions to find the latest result behind a few that only picked something. */
const LATEST_REVISIONS = 8;
export const LOG_PAGE = 40;
const NEEDS_PYTHON = "[data-do], [data-panel], [data-perform], [data-opens], [data-action=undo], [data-action=redo], [data-action=log]";

/** A play page's step shows only if it logged something. @param {Revision} revision */
const isLogged = ({ character, log }) => !character || log.length > 0;
/** The changes are most of a revision, and the log does not tell of them. @param {Revision} revision */
const withoutChanges = (revision) => ({ ...revision, changes: [] });

/** Scrolls a line of chips sideways until the chosen one shows. @param {Element} line */
function showChosen(line) {
  const chip = line.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  const { left, right } = line.getBoundingClientRect();
  if (chip && (chip.left < left || chip.right > right)) line.scrollLeft += chip.left - left;
}

export class Screen {
  kind = "fight";
  /** The fighter whose panel is open. @type {number | undefined} */
  panel;
  /** Whose drawer is open: an encounter's uid, the library's name, or nothing. */
  opened = "";
  encounterName = "";
  logLength = LOG_PAGE;
  /** The table's stamp when the log was last drawn. @type {string | undefined} */
  logged;
  #widget;
  #table;
  /** @type {LastShown<Record<string, string>>} */
  #lastShown;

  /** @param {import("../core/widget.js").Widget} widget @param {import("../core/table.js").Table} table
   * @param {AbortSignal} signal */
  constructor(widget, table, signal) {
    this.#widget = widget;
    this.#table = table;
    this.board = widget.find("[data-board]");
    this.drafts = new Drafts(table.game);
    this.#lastShown = new LastShown(`fight:${table.game}`, () => [table.stamp, this.drafts.keptDice], signal);
  }

  get mainButton() {
    return this.#widget.find("[data-key=main]");
  }

  /** In its dialog, or beside the fight on a wide screen. */
  get isLogInView() {
    return this.#widget.dialog("log").offsetWidth > 0;
  }

  get title() {
    return this.#widget.find("[data-part=prompt] h2").textContent;
  }

  /** The big button sends every box. */
  buttonOf() {
    return this.mainButton;
  }

  /** @param {Revision} revision */
  undoes(revision) {
    return !revision.is_edit;
  }

  /** @param {Revision[]} done */
  fields(done) {
    return {
      recent: done.slice(-RECENT_REVISIONS).filter(isLogged).slice(-LATEST_REVISIONS).map(withoutChanges),
      typed: this.drafts.rolls,
      panel: this.panel,
      opened: this.opened,
      log: this.isLogInView ? this.logFields(done) : undefined,
    };
  }

  /** @param {Revision[]} done */
  logFields(done) {
    const logged = done.filter(isLogged);
    const recent = logged.slice(-this.logLength).map(withoutChanges);
    return { recent, skipped: logged.length - recent.length + (this.#table.isWhole ? 0 : 1) };
  }

  /** Shows the fight as it last stood, while Python starts. */
  putBack() {
    const { element } = this.#widget;
    element.toggleAttribute("data-blank", !this.#table.records.size && !needsUpgrade(this.#table));
    this.#lastShown.putBack(element, NEEDS_PYTHON, (parts) => this.#drawParts(parts));
  }

  /** @param {{html: Record<string, string>, opened?: string, name?: string}} answer */
  draw({ html: { log, ...parts }, opened = "", name = "" }) {
    this.opened = opened;
    this.encounterName = name;
    this.#drawParts(parts);
    if (log !== undefined) this.drawLog(log);
    this.#markDrawn(true);
    const { panel, library, encounter, ...lasting } = parts;
    this.#lastShown.keep(lasting);
  }

  /** @param {string} html */
  drawLog(html) {
    this.#widget.draw({ log: html });
    this.#widget.find("[data-action=earlier]").hidden = !this.logFields(this.#table.done).skipped;
    this.logged = this.#table.stamp;
  }

  fail() {
    this.closeDialogs();
    this.#widget.element.dataset.state = "failed";
    this.#markDrawn(false);
    this.#lastShown.disown();
  }

  /** Shows each fault at its box, or else as a notice. @type {import("../core/session.js").Refuse} */
  refuse = (faults) => {
    const line = showFaults(this.board, faults);
    if (fieldAt(this.board, faults[0].field)) this.#widget.announce(line);
    else this.#widget.interrupt("refused", line);
    /** @type {HTMLElement | null} */ (this.board.querySelector("[aria-invalid]"))?.focus();
  };

  /** Shows the prompt from its start, and the board from the top of the screen. */
  showPrompt() {
    for (const fold of this.board.querySelectorAll(".folds > [open]")) fold.removeAttribute("open");
    this.#widget.find(".prompt").scrollTo(0, 0);
    const isNoticed = this.#widget.find("[data-notice]:not([hidden])") !== null;
    (isNoticed ? this.#widget.element : this.board).scrollIntoView({ behavior: "instant" });
  }

  /** Focus that has lost its element goes to what is most likely next. @param {Element | null} [last] */
  keepFocus(last) {
    const nextBox = last?.matches("[data-entry]") ? this.#widget.find(".thumb [data-entry]") : null;
    const heir = this.#widget.find("dialog[open] [data-action=close]") ?? nextBox ?? this.mainButton;
    (last instanceof HTMLElement && last.isConnected ? last : heir).focus({ preventScroll: true });
  }

  closeDialogs() {
    this.#widget.closeDialogs();
    if (document.activeElement === document.body) this.keepFocus();
  }

  /** @param {Record<string, string>} parts */
  #drawParts(parts) {
    const widget = this.#widget;
    const focused = document.activeElement;
    const hadFocus = widget.element.contains(focused);
    showFaults(this.board, []);
    widget.draw(parts);
    fillBoxes(this.board, this.drafts.rolls);
    for (const line of this.board.querySelectorAll(".asked .buttons")) showChosen(line);
    widget.element.dataset.phase = widget.find("[data-part=round] b").dataset.phase;
    if (parts.panel === "") widget.dialog("panel").close();
    if (hadFocus && !widget.element.contains(document.activeElement)) this.keepFocus(focused);
  }

  /** @param {boolean} isDrawn Whether what is on the screen is the stored fight. */
  #markDrawn(isDrawn) {
    this.#widget.element.toggleAttribute("data-undrawn", !isDrawn);
    this.#widget.element.removeAttribute("data-blank");
    this.#widget.notice("undrawn", !isDrawn);
  }
}
