// Takes a screen's taps to Python one at a time, stores what they change, and undoes them.
import { closest } from "../dom.js";
import { retry } from "../python/client.js";
import { showPythonStatus } from "../python/status.js";
import { positionsOf, watchPositions } from "../rulings/settings.js";
import { ignoreDoubleTaps } from "../taps.js";
import { Queue } from "./queue.js";
import { askAbout } from "./requests.js";
import { connectSafety } from "./safety.js";
import { RECENT_REVISIONS, tableOf } from "./table.js";
import { upgrade } from "./upgrade.js";
import { Widget } from "./widget.js";

/**
 * @typedef {import("./table.js").Revision} Revision
 * @typedef {import("./table.js").Change} Change
 * @typedef {import("./table.js").Way} Way
 * @typedef {(faults: import("../form/faults.js").Fault[]) => void} Refuse
 * @typedef {Record<string, (button: HTMLElement) => unknown>} Commands
 *
 * @typedef {object} View What Python draws: the fight, a play page or the list.
 * @property {string} kind Its kind of request.
 * @property {(done: Revision[]) => object} fields What its requests carry, given the history.
 * @property {(answer: any) => void} draw
 * @property {Refuse} [refuse] By default, a notice shows the fault.
 * @property {import("./drafts.js").Drafts} [drafts] What is typed in its boxes.
 * @property {(revision: Revision) => boolean} [undoes] By default, it undoes any revision.
 * @property {() => void} [fail] Called if a bug keeps it from being drawn.
 */

/** A button's command is the first of these `data-` attributes that it has, or else its `data-action`. */
const DRAWN_COMMANDS = ["form", "panel", "opens", "perform", "do", "total", "sign"];

export class Session extends Widget {
  /** What buttons do in the queue. @type {Commands} */
  commands = {
    undo: () => this.travel("undo"),
    redo: () => this.travel("redo"),
    restore: () => this.#restore(),
  };
  /** These work while the queue waits for Python. @type {Commands} */
  atOnce = {
    close: (button) => button.closest("dialog")?.close(),
    dismiss: () => this.dismissNotices(),
    retry: () => (retry(), this.#open()),
    reload: () => location.reload(),
  };
  /** The one that is on the screen now. @type {() => View} */
  #view = () => ({ kind: "", fields: () => ({}), draw() {} });
  /** The table's stamp when the view was last drawn. @type {string | undefined} */
  #drawn;
  #isShowWaiting = false;
  #startQueue = () => {};
  /** Whose commands are in the queue, of those that may have only one there. */
  #senders = new Set();
  /** @type {{stamp: string, takeBack: () => unknown} | undefined} */
  #restorable;
  #queue = new Queue(this.element, "data-busy", {
    failed: (error) => this.isPythonDown || (this.interrupt("broken"), console.error(error)),
    drained: () => (this.#offerUndo(), this.element.dispatchEvent(new Event("answer"))),
  });

  /** @param {HTMLElement} element @param {AbortSignal} signal */
  constructor(element, signal) {
    super(element);
    this.table = tableOf(element.dataset.game ?? "");
    this.signal = signal;
    /** @type {{games: string[], largestFile: number}} */
    this.limits = JSON.parse(element.dataset.limits ?? "");
    ignoreDoubleTaps(element, signal);
    // A screen that was put back can be typed in already. What that asks of Python waits for `start`.
    const started = new Promise((resolve) => (this.#startQueue = () => resolve(undefined)));
    this.enqueue(() => started);
  }

  get rulings() {
    return positionsOf(JSON.parse(this.element.dataset.switches ?? "{}"));
  }

  /** Call it once the table has been read. @param {() => View} view */
  start(view) {
    const { element, table, signal } = this;
    this.#view = view;
    element.addEventListener("click", (event) => this.#click(event), { signal });
    // Asked again in the queue, as the step that made the change draws it too.
    const isDrawn = () => this.#drawn === table.stamp;
    table.watch(() => isDrawn() || this.enqueue(() => isDrawn() || this.show()), signal);
    watchPositions(() => this.show(), signal);
    showPythonStatus(element, signal);
    connectSafety(this);
    this.#startQueue();
    this.#open();
  }

  /** Runs a command after those before it. @param {() => unknown} command */
  enqueue(command) {
    this.#queue.add(command);
  }

  /** As `enqueue`, unless the sender's last command is not over: a second tap on a slow phone would
   * answer a screen that nobody has seen. @param {unknown} sender @param {() => Promise<unknown>} command */
  enqueueOnce(sender, command) {
    if (this.#senders.has(sender)) return;
    this.#senders.add(sender);
    this.enqueue(() => command().finally(() => this.#senders.delete(sender)));
  }

  /** Has the view drawn again, once the commands that wait are done. */
  show() {
    if (this.#isShowWaiting) return;
    this.#isShowWaiting = true;
    this.enqueue(() => ((this.#isShowWaiting = false), this.signal.aborted || this.redraw()));
  }

  /** For a command that is already in the queue. Tells whether the view could be drawn. */
  async redraw() {
    const view = this.#view();
    this.#drawn = this.table.stamp;
    try {
      const answer = await this.ask(view.kind, { command: "show", ...view.fields(this.table.done) });
      if (!answer.error) this.#draw(view, answer);
      else if (!answer.damaged?.length) this.refuse([answer.error]);
      else this.show();
      return !answer.error;
    } catch (error) {
      if (!view.fail || this.isPythonDown) throw error;
      console.error(error);
      view.fail();
      return false;
    }
  }

  /** @param {string} kind @param {object} request */
  ask(kind, request) {
    return askAbout(this.table, kind, { rulings: this.rulings, ...request });
  }

  /** Asks, and stores the answer's change. Gives the answer, or nothing if it was not applied.
   * @param {string} kind @param {object} request @param {Refuse} [refuse] */
  async change(kind, request, refuse) {
    const answer = await this.#propose(kind, request, refuse);
    if (!answer || !(await this.commit(answer.change))) return undefined;
    this.announce(answer.news);
    return answer;
  }

  /**
   * As `change`, for a request that is answered with the view. That is drawn while the browser stores
   * the change, so await the answer's `isApplied` before dropping anything that was typed.
   * @param {object} request
   * @param {{refuse?: Refuse, view?: View, moves?: Partial<Change>}} [options] `moves` is what an undo
   *   or a redo does to the history.
   */
  async step(request, { view = this.#view(), refuse = view.refuse, moves = {} } = {}) {
    const taken = new Set(moves.taken);
    const history = [...this.table.done.filter((revision) => !taken.has(revision)), ...(moves.done ?? [])];
    const answer = await this.#propose(view.kind, { ...view.fields(history), ...request }, refuse);
    if (!answer) return undefined;
    const isApplied = this.commit(answer.change && { ...answer.change, ...moves });
    const usedUp = view.drafts?.retype(answer.retyped) ?? {};
    isApplied.then((isKept) => isKept || view.drafts?.retype(usedUp));
    this.#drawn = this.table.stamp;
    this.#draw(view, answer);
    return { ...answer, isApplied };
  }

  /** Tells whether it was applied. @param {Change | undefined} change */
  async commit(change) {
    this.dismissNotices();
    return !change || (await this.table.commit(change)) || this.overtaken();
  }

  /** The revision that an undo or a redo would take. @param {Way} way */
  next(way) {
    const { undoes = () => true } = this.#view();
    return (way === "undo" ? this.table.done : this.table.undone).findLast(undoes);
  }

  /** @param {Way} way @param {Revision[]} [chosen] In the order to take them. By default, the next. */
  async travel(way, chosen) {
    const { table } = this;
    if (!this.next("undo") || table.done.length <= RECENT_REVISIONS) await table.readWholeHistory();
    const revisions = chosen ?? [this.next(way) ?? []].flat();
    if (!revisions.length) return;
    await this.step({ command: way, revisions }, { refuse: this.refuse, moves: table.moves(way, revisions) });
  }

  /** Shows a notice whose button takes back what the history cannot, until the table changes again.
   * @param {string} notice @param {() => unknown} takeBack */
  offerRestore(notice, takeBack) {
    this.#restorable = { stamp: this.table.stamp, takeBack };
    this.dismissNotices();
    this.notice(notice);
  }

  /** @type {Refuse} */
  refuse = ([{ message }]) => this.interrupt("refused", message);

  /** Says that a tap was not applied, as another tab was first. */
  overtaken() {
    this.dismissNotices();
    this.interrupt("overtaken");
    this.show();
    return false;
  }

  #open() {
    this.#offerUndo();
    this.enqueue(async () => {
      const late = await upgrade(this.table);
      if (late.length) this.offerRestore("old_tab", () => this.travel("undo", [...late].reverse()));
    });
    this.show();
  }

  #restore() {
    const restorable = this.#restorable;
    this.#restorable = undefined;
    this.dismissNotices();
    return restorable?.stamp === this.table.stamp ? restorable.takeBack() : this.overtaken();
  }

  /** @param {string} kind @param {object} request @param {Refuse} refuse */
  async #propose(kind, request, refuse = this.refuse) {
    const { basis } = this.table;
    const answer = await this.ask(kind, request);
    if (answer.change && this.table.isOvertaken(basis, answer.change)) this.overtaken();
    else if (answer.error) refuse(answer.errors ?? [answer.error]);
    else return answer;
    return undefined;
  }

  /** @param {View} view @param {{news?: string}} answer */
  #draw(view, answer) {
    view.draw(answer);
    this.element.dataset.state = "ready";
    this.announce(answer.news);
  }

  #offerUndo() {
    const possible = { undo: this.next("undo") || !this.table.isWhole, redo: this.next("redo") };
    for (const [way, isPossible] of Object.entries(possible)) {
      // Not `disabled`, which would drop the focus on the last undo.
      this.find(`[data-action=${way}]`).setAttribute("aria-disabled", String(!isPossible));
    }
  }

  /** @param {MouseEvent} event */
  #click({ target }) {
    const button = closest(target, "button");
    if (!button) return;
    const name = DRAWN_COMMANDS.find((each) => each in button.dataset) ?? button.dataset.action ?? "";
    if (name in this.commands) this.enqueue(() => this.commands[name](button));
    else this.atOnce[name]?.(button);
  }
}
