// The fight as the GM sees it: what its requests carry, and how their answers are drawn.
import { Board } from "../core/board.js";
import { Drafts } from "../core/drafts.js";
import { RECENT_REVISIONS, withoutChanges } from "../core/table.js";
import { needsUpgrade } from "../core/upgrade.js";

/** @typedef {import("../core/table.js").Revision} Revision */

/** Enough revisions to find the latest result behind a few that only picked something. */
const LATEST_REVISIONS = 8;
const LOG_PAGE = 40;

/** A play page's step shows only if it logged something. @param {Revision} revision */
const isLogged = ({ character, log }) => !character || log.length > 0;

/** Scrolls a line of chips sideways until the chosen one shows. @param {Element} line */
function showChosen(line) {
  const chip = line.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  const { left, right } = line.getBoundingClientRect();
  if (chip && (chip.left < left || chip.right > right)) line.scrollLeft += chip.left - left;
}

/** @extends {Board<Record<string, string>>} */
export class Screen extends Board {
  /** The fighter whose panel is open. @type {number | undefined} */
  panel;
  /** Whose drawer is open: an encounter's uid, the library's name, or nothing. */
  opened = "";
  encounterName = "";
  #log = this.session.dialog("log");
  #logLength = LOG_PAGE;
  /** The table's stamp when the log was last drawn. @type {string | undefined} */
  #logged;

  /** @param {import("../core/session.js").Session} session */
  constructor(session) {
    const board = session.find("[data-board]");
    const drafts = new Drafts(session.table.game);
    super(session, { kind: "fight", drafts, areas: [board], buttonOf: () => this.mainButton });
    this.board = board;
  }

  /** The big button, which sends every box. */
  get mainButton() {
    return this.session.find("[data-key=main]");
  }

  get title() {
    return this.session.find("[data-part=prompt] h2").textContent;
  }

  /** In its dialog, or beside the fight on a wide screen. */
  get #isLogInView() {
    return this.#log.offsetWidth > 0;
  }

  /** Shows the fight as it last stood, while the table is read and Python starts. */
  async open() {
    const { element, table } = this.session;
    this.putBack((parts) => this.drawParts(parts));
    const isPutBack = "recalled" in element.dataset;
    await this.readTable(() => element.toggleAttribute("data-undrawn", true));
    element.toggleAttribute("data-blank", !(isPutBack || table.records.size || needsUpgrade(table)));
  }

  /** While the log is in view, each answer brings it along. */
  connectLog() {
    const { element, table, commands, signal } = this.session;
    commands.log = async () => this.#isLogInView || (await this.#askForLog(LOG_PAGE), this.#log.showModal());
    commands.earlier = () => this.#askForLog(this.#logLength + LOG_PAGE);
    // A screen that is turned may bring it into view.
    const isMissing = () => element.dataset.state === "ready" && this.#logged !== table.stamp && this.#isLogInView;
    const observer = new ResizeObserver(() => isMissing() && this.session.show());
    observer.observe(this.#log);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** @param {Revision} revision */
  undoes(revision) {
    return !revision.is_edit;
  }

  /** @param {Revision[]} done */
  fields(done) {
    const latest = done.slice(-RECENT_REVISIONS).filter(isLogged).slice(-LATEST_REVISIONS);
    const history = this.#isLogInView ? this.#logFields(done) : { recent: latest.map(withoutChanges) };
    return { ...history, typed: this.drafts.rolls, panel: this.panel, opened: this.opened };
  }

  /** @param {{html: Record<string, string>, opened?: string, name?: string}} answer */
  draw({ html, opened = "", name = "" }) {
    const { log, panel, library, encounter, ...lasting } = html;
    this.opened = opened;
    this.encounterName = name;
    this.drawParts(html);
    this.#markDrawn(true);
    this.keep(lasting);
  }

  /** @param {Record<string, string>} parts */
  drawParts(parts) {
    const { session } = this;
    const focused = document.activeElement;
    const hadFocus = session.element.contains(focused);
    super.drawParts(parts);
    session.element.dataset.phase = session.find("[data-part=round] b").dataset.phase;
    if (parts.panel === "") session.dialog("panel").close();
    if ("log" in parts) {
      session.find("[data-action=earlier]").hidden = !this.#logFields(session.table.done).skipped;
      this.#logged = session.table.stamp;
    }
    // Last, as it has the page laid out.
    for (const line of this.board.querySelectorAll(".asked .buttons")) showChosen(line);
    if (hadFocus && !session.element.contains(document.activeElement)) this.keepFocus(focused);
  }

  fail() {
    this.closeDialogs();
    this.session.element.dataset.state = "failed";
    this.#markDrawn(false);
    this.disown();
  }

  /** Shows the prompt from its start, and the board from the top of the screen. */
  showPrompt() {
    for (const fold of this.board.querySelectorAll(".folds > [open]")) fold.removeAttribute("open");
    this.session.find(".prompt").scrollTo(0, 0);
    const isNoticed = this.session.find("[data-notice]:not([hidden])") !== null;
    (isNoticed ? this.session.element : this.board).scrollIntoView({ behavior: "instant" });
  }

  /** Focus that has lost its element goes to what is most likely next. @param {Element | null} [last] */
  keepFocus(last) {
    const nextBox = last?.matches("[data-entry]") ? this.session.find(".thumb [data-entry]") : null;
    const heir = this.session.find("dialog[open] [data-action=close]") ?? nextBox ?? this.mainButton;
    (last instanceof HTMLElement && last.isConnected ? last : heir).focus({ preventScroll: true });
  }

  closeDialogs() {
    this.session.closeDialogs();
    if (document.activeElement === document.body) this.keepFocus();
  }

  /** @param {Revision[]} done */
  #logFields(done) {
    const logged = done.filter(isLogged);
    const recent = logged.slice(-this.#logLength).map(withoutChanges);
    return { recent, skipped: logged.length - recent.length + (this.session.table.isWhole ? 0 : 1) };
  }

  /** @param {number} length In revisions. */
  async #askForLog(length) {
    const { table } = this.session;
    this.#logLength = length;
    if (table.done.length < 2 * length) await table.readWholeHistory();
    const { html } = await this.session.ask("fight", { command: "log", ...this.#logFields(table.done) });
    this.drawParts(html);
  }

  /** @param {boolean} isDrawn Whether what is on the screen is the stored fight. */
  #markDrawn(isDrawn) {
    this.session.element.toggleAttribute("data-undrawn", !isDrawn);
    this.session.element.removeAttribute("data-blank");
    this.session.notice("undrawn", !isDrawn);
  }
}
