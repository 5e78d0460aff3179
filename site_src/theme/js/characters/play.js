// The play page of the open character: takes its taps and typing to Python, and draws what comes back.
import { changeSign } from "../form/controls.js";
import { showFaults } from "../form/faults.js";
import { fieldAt } from "../form/fields.js";
import { connectBoxes, fillBoxes } from "../core/boxes.js";
import { writeNotes } from "../core/characters.js";
import { Drafts } from "../core/drafts.js";
import { RECENT_REVISIONS } from "../core/table.js";
import { LastShown } from "../last-shown.js";
import { openCharacter } from "./address.js";

/** @typedef {Record<string, string>} Texts */

const LATEST_REVISIONS = 8;
const NEEDS_PYTHON = "[data-play] [data-do], [data-total], [data-action=undo], [data-action=redo]";
/** Among the drafts, a roll's key is `UID/BOX` and a setting's is `UID=NAME`. A setting's text begins
 * with this too, as an emptied box is an edit as well. */
const EDIT = "=";

/** @param {import("../core/table.js").Revision} revision @param {string} uid */
function isAbout({ character, changes }, uid) {
  return character === uid || changes.some(([[key]]) => key === `sheet:${uid}` || key === `condition:${uid}`);
}

/** A box's own key, or the first of those that take an amount. @param {HTMLInputElement} box */
function buttonOf(box) {
  return /** @type {HTMLElement} */ (box.closest(".entry")?.parentElement?.querySelector("[data-do]"));
}

/** Gives the view of a character's page. @param {import("../core/session.js").Session} session */
export function connectPlay(session) {
  const { widget, table, signal } = session;
  const { element } = widget;
  const areas = /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-play]")]);
  const notesBox = /** @type {HTMLTextAreaElement} */ (widget.find("[data-notes]"));
  const drafts = new Drafts(`play:${table.game}`);
  const openUid = () => openCharacter(table)?.uid;
  const drawnFrom = (uid = openUid()) => uid && [uid, table.stamp, drafts.keptDice, editsOf(uid)];
  /** @type {LastShown<Texts>} */
  const lastShown = new LastShown(`play:${table.game}`, drawnFrom, signal);
  /** The character that is on the screen. @type {string | undefined} */
  let shownUid;

  /** @param {string} start */
  const draftsUnder = (start) => Object.entries(drafts.rolls).filter(([key]) => key.startsWith(start));

  /** Settings that are typed but not yet kept, by their names. @param {string} uid @returns {Texts} */
  function editsOf(uid) {
    const edits = draftsUnder(uid + EDIT).map(([key, text]) => [key.split(EDIT)[1], text.slice(EDIT.length)]);
    return Object.fromEntries(edits.filter(([name]) => name !== "notes"));
  }

  /** @param {string} uid @returns {import("../core/session.js").View} */
  function viewOf(uid) {
    return {
      kind: "play",
      drafts,
      refuse,
      // A typed setting is forgotten after the step, so that step must be known to be stored.
      skipsWait: !Object.keys(editsOf(uid)).length,
      fields: (done) => ({
        uid,
        recent: done.slice(-RECENT_REVISIONS).filter((each) => isAbout(each, uid)).slice(-LATEST_REVISIONS),
        typed: Object.fromEntries(draftsUnder(`${uid}/`)),
        edits: editsOf(uid),
      }),
      draw({ html }) {
        if (uid !== openUid()) return;
        draw(html);
        lastShown.keep(html);
      },
    };
  }

  /** @param {Texts} parts */
  function draw(parts) {
    shownUid = openUid();
    clearFaults();
    widget.draw(parts);
    fill();
    for (const area of areas) area.toggleAttribute("hidden", false);
  }

  /** Puts what is typed into the boxes. */
  function fill() {
    const edits = editsOf(shownUid ?? "");
    fillBoxes(element, drafts.rolls);
    for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (element.querySelectorAll("[data-edit]"))) {
      const text = edits[box.dataset.edit ?? ""] ?? box.dataset.value;
      if (box.value !== text) box.value = text;
    }
  }

  /** Without Python: shows the notes, takes down another character's page, and puts back this one's. */
  function recall() {
    const { uid, notes = "" } = openCharacter(table) ?? {};
    if (notesBox.value !== notes) notesBox.value = notes;
    if (uid === shownUid) return;
    lastShown.disown();
    widget.dialog("explained").close();
    shownUid = undefined;
    for (const area of areas) area.hidden = true;
    if (uid) lastShown.putBack(element, NEEDS_PYTHON, draw);
  }

  /** Any action also stores the typed settings, and "keep" does only that.
   * @param {string} uid @param {string} action */
  async function perform(uid, action) {
    const edits = editsOf(uid);
    const answer = await session.step({ command: "do", action }, refuse, viewOf(uid));
    if (!answer) return;
    // Typing may have gone on meanwhile.
    const kept = Object.keys(edits).filter((name) => editsOf(uid)[name] === edits[name]);
    drafts.retype(Object.fromEntries(kept.map((name) => [uid + EDIT + name, ""])));
    if (kept.length) session.show();
    if (action === "keep" || uid !== shownUid) return;
    // The keypad stays up from one typed roll to the next. A box that was given dice asks for one more.
    const keys = widget.find("[data-part=keys]");
    const isTyping = document.activeElement?.matches(".roll-key input");
    const next = isTyping ? keys.querySelector(".primary + .entry input") : null;
    const asking = [...keys.querySelectorAll("input")].find(({ dataset }) => answer.retyped?.[dataset.entry ?? ""]);
    /** @type {HTMLElement | null} */ (asking ?? next)?.focus({ preventScroll: true });
  }

  /** @param {string} uid @param {string} total */
  async function explain(uid, total) {
    const { html } = await session.ask("play", { command: "explain", total, ...viewOf(uid).fields(table.done) });
    if (!html?.explained || uid !== shownUid) return;
    widget.draw(html);
    widget.dialog("explained").showModal();
  }

  function clearFaults() {
    for (const area of areas) showFaults(area, []);
  }

  /** @type {import("../core/session.js").Refuse} */
  function refuse([fault]) {
    const area = areas.find((each) => fieldAt(each, fault.field));
    clearFaults();
    if (!area) return widget.interrupt("refused", fault.message);
    widget.announce(showFaults(area, [fault]));
    /** @type {HTMLElement | null} */ (area.querySelector("[aria-invalid]"))?.focus();
  }

  /** @param {MouseEvent} event */
  function click({ target, detail }) {
    const uid = shownUid;
    if (!uid || !(target instanceof Element) || !target.closest("[data-play]")) return;
    const button = target.closest("button");
    const { do: action, total, sign } = button?.dataset ?? {};
    // Safari leaves the focus in a box, whose keypad would cover the answer.
    if (detail && !target.closest(".roll-key")) button?.focus({ preventScroll: true });
    if (action) session.enqueue(() => perform(uid, action));
    else if (sign !== undefined) turnSign(uid, /** @type {HTMLInputElement} */ (button?.parentElement?.querySelector("input")));
    else if (total !== undefined) session.enqueue(() => explain(uid, total));
    else if (target.closest("dialog a[href]") || target.matches("dialog")) target.closest("dialog")?.close();
  }

  /** A lone minus waits for its digits. @param {string} uid @param {HTMLInputElement} box */
  function turnSign(uid, box) {
    changeSign(box);
    if (box.value !== "-") session.enqueue(() => perform(uid, "keep"));
  }

  /** @param {Event} event */
  function typed({ target, type }) {
    const uid = shownUid;
    if (!uid || !(target instanceof HTMLInputElement) || !target.closest("[data-play]")) return;
    if (type === "input") clearFaults();
    if (!target.dataset.edit) return;
    if (type === "change") return session.enqueue(() => perform(uid, "keep"));
    drafts.retype({ [uid + EDIT + target.dataset.edit]: EDIT + target.value });
    session.show();
  }

  function keepNotes() {
    const character = openCharacter(table);
    const storing = character && writeNotes(table, character, notesBox.value);
    session.enqueue(async () => (await storing) === false && session.overtaken());
  }

  /** An amount has several keys, so Enter picks none of them. @param {KeyboardEvent} event */
  function press(event) {
    const box = /** @type {HTMLInputElement} */ (event.target);
    if (event.key !== "Enter" || !box.matches(".play .entry input")) return;
    event.preventDefault();
    event.stopPropagation();
    buttonOf(box).focus();
  }

  connectBoxes({ board: element, buttonOf }, drafts, () => session.show(), signal);
  element.addEventListener("click", click, { signal });
  element.addEventListener("keydown", press, { capture: true, signal });
  element.addEventListener("input", typed, { signal });
  element.addEventListener("change", typed, { signal });
  notesBox.addEventListener("input", keepNotes, { signal });
  addEventListener("hashchange", recall, { signal });
  // What is typed in another tab counts here too.
  addEventListener("storage", ({ key }) => key?.endsWith(`:play:${table.game}`) && session.show(), { signal });
  table.watch(recall, signal);
  recall();
  return viewOf;
}
