// Brings a game's characters to life: the list, or the play page of the one that the address names.
import { use } from "../core/characters.js";
import { Session } from "../core/session.js";
import { openTable } from "../core/table.js";
import { Widget } from "../core/widget.js";
import { go, openCharacter } from "./address.js";
import { connectBackups } from "./backups.js";
import { connectEditor } from "./editor.js";
import { connectList } from "./list.js";
import { connectPlay } from "./play.js";
import { connectReceiver } from "./receiver.js";
import { connectSender } from "./sender.js";

/** @param {HTMLElement} element @param {AbortSignal} signal */
export async function mount(element, signal) {
  const table = await openTable(element.dataset.characters ?? "");
  if (signal.aborted) return;
  const widget = new Widget(element);
  const heading = widget.find("[data-open] h2");
  /** @type {Session} */
  const session = new Session(widget, table, view, signal);
  const list = connectList(session);
  const playPageOf = connectPlay(session);
  let shownUid = openCharacter(table)?.uid;

  function view() {
    const open = openCharacter(table);
    return open ? playPageOf(open.uid) : list.view;
  }

  /** The part that needs no Python, so that it need not wait in the queue. */
  function drawFrame() {
    const open = openCharacter(table);
    widget.find("[data-list]").toggleAttribute("hidden", Boolean(open));
    widget.find("[data-open]").toggleAttribute("hidden", !open);
    // Not `body:has()` in the styles, which has the whole page restyled at every tap.
    document.body.classList.toggle("is-playing", document.querySelector("[data-open]:not([hidden])") !== null);
    if (!open) return list.drawNames();
    widget.find("[data-open]").dataset.side = open.side;
    if (heading.textContent !== open.name) heading.textContent = open.name;
  }

  /** What had the focus is hidden by now, so it goes to the character: their page, or their row. */
  function followAddress() {
    const left = shownUid;
    shownUid = openCharacter(table)?.uid;
    drawFrame();
    if (shownUid) use(table.game, shownUid);
    (shownUid ? heading : widget.find(`[data-character="${CSS.escape(left ?? "")}"]`))?.focus();
    session.show();
  }

  /** The link's own fragment would take the character's place. @param {Event} event */
  function skip(event) {
    if (!openCharacter(table)) return;
    event.preventDefault();
    heading.focus();
  }

  /** A step that takes the open character away is shown on the list. @param {"undo" | "redo"} way */
  function travel(way) {
    const key = `sheet:${openCharacter(table)?.uid}`;
    const changes = session.next(way)?.changes ?? [];
    const isLeaving = changes.some(([path, before, after]) => `${path}` === key && !(way === "undo" ? before : after));
    if (!isLeaving) return session.travel(way);
    go(undefined, true);
    return session.enqueue(() => session.travel(way));
  }

  async function clone() {
    const answer = await session.change("list", { command: "clone", uid: openCharacter(table)?.uid });
    if (answer) go(answer.uid);
  }

  function askToRemove() {
    widget.find("[data-dialog=remove] h2 span").textContent = `: ${heading.textContent}`;
    widget.dialog("remove").showModal();
  }

  async function remove() {
    const uid = openCharacter(table)?.uid;
    widget.dialog("remove").close();
    if (uid && (await session.change("list", { command: "remove", uid }))) go(undefined, true);
  }

  Object.assign(session.commands, { undo: () => travel("undo"), redo: () => travel("redo"), clone, "confirm-remove": remove });
  Object.assign(session.atOnce, { list: () => go(), remove: askToRemove });
  document.querySelector('.skip[href="#_main"]')?.addEventListener("click", skip, { signal });
  addEventListener("hashchange", followAddress, { signal });
  addEventListener("hashchange", () => widget.dialog("remove").close(), { signal });
  table.watch(drawFrame, signal);
  if (shownUid) use(table.game, shownUid);
  drawFrame();
  session.start();
  for (const connect of [connectEditor, connectSender, connectReceiver, connectBackups]) connect(session);
}
