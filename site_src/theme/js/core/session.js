// Takes a screen's taps to Python one at a time, stores what they change, and undoes them.
import { showPythonStatus } from "../python/status.js";
import { retry } from "../python/client.js";
import { positionsOf, watchPositions } from "../rulings/settings.js";
import { ignoreDoubleTaps } from "../taps.js";
import { Queue } from "./queue.js";
import { askAbout } from "./requests.js";
import { connectSafety } from "./safety.js";
import { RECENT_REVISIONS } from "./table.js";
import { upgrade } from "./upgrade.js";

/**
 * @typedef {import("./table.js").Revision} Revision
 * @typedef {import("./table.js").Change} Change
 * @typedef {(faults: import("../form/faults.js").Fault[]) => void} Refuse
 * @typedef {"undo" | "redo"} Way
 *
 * @typedef {object} View What Python draws: the fight, a play page or the list.
 * @property {string} kind Its kind of request.
 * @property {(done: Revision[]) => object} fields What its requests carry, given the history.
 * @property {(answer: any) => unknown} draw
 * @property {Refuse} [refuse] By default, a notice shows the fault.
 * @property {import("./drafts.js").Drafts} [drafts] What is typed in its boxes.
 * @property {(revision: Revision) => boolean} [undoes] By default, it undoes any revision.
 * @property {boolean} [skipsWait] Its step ends once drawn, while the browser is still storing it.
 * @property {() => void} [fail] Called if a bug keeps it from being drawn.
 */

export class Session {
  /** What a button does in the queue, by its `data-action`. @type {Record<string, (button: HTMLElement) => unknown>} */
  commands = {
    undo: () => this.travel("undo"),
    redo: () => this.travel("redo"),
    restore: () => this.#restore(),
  };
  /** These work while the queue waits for Python. @type {Record<string, (button: HTMLElement) => unknown>} */
  atOnce = {
    close: (button) => button.closest("dialog")?.close(),
    dismiss: () => this.widget.dismissNotices(),
    retry: () => (retry(), this.start()),
    reload: () => location.reload(),
  };
  /** The table's stamp when the view was last drawn. @type {string | undefined} */
  #drawn;
  #isShowWaiting = false;
  /** @type {{stamp: string, takeBack: () => unknown} | undefined} */
  #restorable;
  #queue;
  #view;

  /** @param {import("./widget.js").Widget} widget @param {import("./table.js").Table} table
   * @param {() => View} view The one that is on the screen now. @param {AbortSignal} signal */
  constructor(widget, table, view, signal) {
    const { element } = widget;
    this.widget = widget;
    this.table = table;
    this.signal = signal;
    this.#view = view;
    this.#queue = new Queue(element, "data-busy", {
      failed: (error) => widget.isPythonDown || (widget.interrupt("broken"), console.error(error)),
      drained: () => (this.#offerUndo(), element.dispatchEvent(new Event("answer"))),
    });
    element.addEventListener("click", (event) => this.#click(event), { signal });
    table.watch(() => this.enqueue(() => this.#drawn === table.stamp || this.show()), signal);
    watchPositions(() => this.show(), signal);
    showPythonStatus(element, signal);
    ignoreDoubleTaps(element, signal);
    connectSafety(this);
  }

  get rulings() {
    return positionsOf(JSON.parse(this.widget.element.dataset.switches ?? "{}"));
  }

  /** @returns {{games: string[], largestFile: number}} */
  get limits() {
    return JSON.parse(this.widget.element.dataset.limits ?? "");
  }

  start() {
    this.#offerUndo();
    this.enqueue(async () => {
      const late = await upgrade(this.table);
      if (late.length) this.offerRestore("old_tab", () => this.travel("undo", [...late].reverse()));
    });
    this.show();
  }

  /** Runs a command after those before it. @param {() => unknown} command */
  enqueue(command) {
    this.#queue.add(command);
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
      if (!answer.error) await this.#draw(view, answer);
      else if (!answer.damaged?.length) this.#refuse([answer.error]);
      else this.show();
      return !answer.error;
    } catch (error) {
      if (!view.fail || this.widget.isPythonDown) throw error;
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
    if (answer.news) this.widget.announce(answer.news);
    return answer;
  }

  /** As `change`, for a request that is answered with the view.
   * @param {object} request @param {Refuse} [refuse] @param {View} [view]
   * @param {Partial<Change>} [moves] What an undo or a redo does to the history. */
  async step(request, refuse, view = this.#view(), moves = {}) {
    const { table } = this;
    const taken = new Set(moves.taken);
    const history = [...table.done.filter((revision) => !taken.has(revision)), ...(moves.done ?? [])];
    const answer = await this.#propose(view.kind, { ...view.fields(history), ...request }, refuse ?? view.refuse);
    if (!answer) return undefined;
    const typed = view.drafts?.rolls ?? {};
    const retyped = answer.retyped ?? {};
    // The page is drawn while the browser stores the change.
    const storing = this.commit(answer.change && { ...answer.change, ...moves });
    this.#drawn = table.stamp;
    view.drafts?.retype(retyped);
    await this.#draw(view, answer);
    const settled = storing.then((isApplied) => {
      if (isApplied) return answer;
      view.drafts?.retype(Object.fromEntries(Object.keys(retyped).map((key) => [key, typed[key] ?? ""])));
      return undefined;
    });
    return view.skipsWait ? answer : settled;
  }

  /** Tells whether it was applied. @param {Change | undefined} change */
  async commit(change) {
    this.widget.dismissNotices();
    return !change || (await this.table.commit(change)) || this.overtaken();
  }

  /** The revision that an undo or a redo would take. @param {Way} way */
  next(way) {
    const { undoes = () => true } = this.#view();
    return (way === "undo" ? this.table.done : this.table.undone).findLast(undoes);
  }

  /** @param {Way} way @param {Revision[]} [revisions] In the order to take them. By default, the next. */
  async travel(way, revisions) {
    const { table } = this;
    if (!this.next("undo") || table.done.length <= RECENT_REVISIONS) await table.readWholeHistory();
    const moved = revisions ?? [this.next(way) ?? []].flat();
    if (!moved.length) return undefined;
    const moves =
      way === "undo"
        ? { taken: moved, undone: [...table.undone, ...moved] }
        : { done: moved, undone: table.undone.filter((revision) => !moved.includes(revision)) };
    return this.step({ command: way, revisions: moved }, this.#refuse, this.#view(), moves);
  }

  /** Shows a notice whose button takes back what the history cannot, until the table changes again.
   * @param {string} notice @param {() => unknown} takeBack */
  offerRestore(notice, takeBack) {
    this.#restorable = { stamp: this.table.stamp, takeBack };
    this.widget.dismissNotices();
    this.widget.notice(notice);
  }

  #restore() {
    const restorable = this.#restorable;
    this.#restorable = undefined;
    this.widget.dismissNotices();
    return restorable?.stamp === this.table.stamp ? restorable.takeBack() : this.overtaken();
  }

  /** @param {string} kind @param {object} request @param {Refuse} refuse */
  async #propose(kind, request, refuse = this.#refuse) {
    const { basis } = this.table;
    const answer = await this.ask(kind, request);
    if (answer.change && this.table.isOvertaken(basis, answer.change)) this.overtaken();
    else if (answer.error) refuse(answer.errors ?? [answer.error]);
    else return answer;
    return undefined;
  }

  /** @type {Refuse} */
  #refuse = ([{ message }]) => this.widget.interrupt("refused", message);

  /** Says that a tap was not applied, as another tab was first. */
  overtaken() {
    this.widget.dismissNotices();
    this.widget.interrupt("overtaken");
    this.show();
    return false;
  }

  /** @param {View} view @param {{news?: string}} answer */
  async #draw(view, answer) {
    await view.draw(answer);
    this.widget.element.dataset.state = "ready";
    if (answer.news) this.widget.announce(answer.news);
  }

  #offerUndo() {
    const possible = { undo: this.next("undo") || !this.table.isWhole, redo: this.next("redo") };
    for (const [way, isPossible] of Object.entries(possible)) {
      // Not `disabled`, which would drop the focus on the last undo.
      this.widget.find(`[data-action=${way}]`).setAttribute("aria-disabled", String(!isPossible));
    }
  }

  /** Buttons that Python draws have actions of their own. @param {MouseEvent} event */
  #click({ target }) {
    const button = target instanceof Element && target.closest("button");
    if (!button || button.matches("[data-do], [data-perform]")) return;
    const { action = "" } = button.dataset;
    if (action in this.commands) this.enqueue(() => this.commands[action](button));
    else this.atOnce[action]?.(button);
  }
}
