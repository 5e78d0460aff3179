// Brings a game's characters to life: the list, or the play page of the one that the address names.
import { use } from "../core/characters.js";
import { Session } from "../core/session.js";
import { go, openCharacter } from "./address.js";
import { connectBackups } from "./backups.js";
import { connectEditor } from "./editor.js";
import { connectReceiver, connectSender } from "./links.js";
import { connectList } from "./list.js";
import { connectPlay } from "./play.js";

/** @param {HTMLElement} element @param {AbortSignal} signal */
export async function mount(element, signal) {
  const session = new Session(element, signal);
  const { table } = session;
  const play = await connectPlay(session);
  if (signal.aborted) return;
  const list = connectList(session);
  const heading = session.find("[data-open] h2");
  let shownUid = openCharacter(table)?.uid;

  /** The part that needs no Python, so that it need not wait in the queue. */
  function drawFrame() {
    const open = openCharacter(table);
    // What was typed in a form is kept.
    if (shownUid && !open) session.closeDialogs();
    shownUid = open?.uid;
    play.follow(open);
    if (!open) list.drawNames();
  }

  /** What had the focus is hidden by now, so it goes to the character: their page, or their row. */
  function followAddress() {
    const left = shownUid;
    session.closeDialogs();
    drawFrame();
    if (shownUid) use(table.game, shownUid);
    (shownUid ? heading : session.find(`[data-character="${CSS.escape(left ?? "")}"]`))?.focus();
    session.show();
  }

  /** The link's own fragment would take the character's place. @param {Event} event */
  function skip(event) {
    if (!shownUid) return;
    event.preventDefault();
    heading.focus();
  }

  /** A step that takes the open character away is shown on the list. @param {"undo" | "redo"} way */
  function travel(way) {
    const key = `sheet:${shownUid}`;
    const changes = session.next(way)?.changes ?? [];
    const isLeaving = changes.some(([path, before, after]) => `${path}` === key && !(way === "undo" ? before : after));
    if (!isLeaving) return session.travel(way);
    go(undefined, true);
    return session.enqueue(() => session.travel(way));
  }

  async function clone() {
    const answer = await session.change("list", { command: "clone", uid: shownUid });
    if (answer) go(answer.uid);
  }

  function askToRemove() {
    session.find("[data-dialog=remove] h2 span").textContent = `: ${heading.textContent}`;
    session.dialog("remove").showModal();
  }

  async function remove() {
    session.dialog("remove").close();
    if (shownUid && (await session.change("list", { command: "remove", uid: shownUid }))) go(undefined, true);
  }

  Object.assign(session.commands, { undo: () => travel("undo"), redo: () => travel("redo"), clone, "confirm-remove": remove });
  Object.assign(session.atOnce, { list: () => go(), remove: askToRemove });
  document.querySelector('.skip[href="#_main"]')?.addEventListener("click", skip, { signal });
  addEventListener("hashchange", followAddress, { signal });
  table.watch(drawFrame, signal);
  if (shownUid) use(table.game, shownUid);
  drawFrame();
  session.start(() => (shownUid ? play.viewOf(shownUid) : list.view));
  for (const connect of [connectEditor, connectSender, connectReceiver, connectBackups]) connect(session);
}
