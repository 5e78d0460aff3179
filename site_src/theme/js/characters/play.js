// The play page of the open character: takes its taps and typing to Python, and draws what comes back.
import { Board } from "../core/board.js";
import { writeNotes } from "../core/characters.js";
import { Drafts } from "../core/drafts.js";
import { RECENT_REVISIONS } from "../core/table.js";
import { findAll, listen } from "../dom.js";
import { changeSign } from "../form/controls.js";
import { addressedUid, openCharacter } from "./address.js";

/**
 * @typedef {import("../core/characters.js").Character} Character
 * @typedef {{character: Character, parts: Record<string, string>}} Shown
 */

const LATEST_REVISIONS = 8;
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

/** Puts the page back as it last stood, and then reads the table.
 * @param {import("../core/session.js").Session} session */
export async function connectPlay(session) {
  const { element, table, signal } = session;
  const areas = findAll(element, "[data-play]");
  const notesBox = /** @type {HTMLTextAreaElement} */ (session.find("[data-notes]"));
  const drafts = new Drafts(`play:${table.game}`);
  const drawnFrom = () => [addressedUid(), editsOf(addressedUid())];
  /** @type {Board<Shown>} */
  const board = new Board(session, { kind: "play", drafts, areas, buttonOf, drawnFrom });
  /** The character whose figures are on the screen. */
  let shownUid = "";

  /** @param {string} start */
  const draftsUnder = (start) => Object.entries(drafts.rolls).filter(([key]) => key.startsWith(start));

  /** Settings that are typed but not yet kept, by their names. @param {string} uid */
  function editsOf(uid) {
    const edits = draftsUnder(uid + EDIT).map(([key, text]) => [key.split(EDIT)[1], text.slice(EDIT.length)]);
    return Object.fromEntries(edits.filter(([name]) => name !== "notes"));
  }

  /** @param {string} uid @returns {import("../core/session.js").View} */
  function viewOf(uid) {
    return {
      kind: "play",
      drafts,
      refuse: board.refuse,
      fields: (done) => ({
        uid,
        recent: done.slice(-RECENT_REVISIONS).filter((each) => isAbout(each, uid)).slice(-LATEST_REVISIONS),
        typed: Object.fromEntries(draftsUnder(`${uid}/`)),
        edits: editsOf(uid),
      }),
      draw({ html: parts }) {
        const character = openCharacter(table);
        if (character?.uid !== uid) return;
        draw({ character, parts });
        board.keep({ character, parts });
      },
    };
  }

  /** With no character, the list takes its place. @param {Character} [character] */
  function drawFrame(character) {
    const { name = "", side, notes = "" } = character ?? {};
    const [page, heading] = [session.find("[data-open]"), session.find("[data-open] h2")];
    // Unlike setting `hidden`, this restyles nothing if it changes nothing.
    session.find("[data-list]").toggleAttribute("hidden", Boolean(character));
    page.hidden = !character;
    if (side && page.dataset.side !== side) page.dataset.side = side;
    if (heading.textContent !== name) heading.textContent = name;
    if (notesBox.value !== notes) notesBox.value = notes;
    // Notes go straight into the sheet, so that must have been read.
    notesBox.readOnly = !openCharacter(table);
    // Not `body:has()` in the styles, which has the whole page restyled at every tap.
    document.body.classList.toggle("is-playing", document.querySelector("[data-open]:not([hidden])") !== null);
  }

  /** @param {Shown} shown */
  function draw({ character, parts }) {
    const edits = editsOf(character.uid);
    if (shownUid !== character.uid) drawFrame(character);
    shownUid = character.uid;
    board.drawParts(parts);
    for (const box of /** @type {NodeListOf<HTMLInputElement>} */ (element.querySelectorAll("[data-edit]"))) {
      const text = edits[box.dataset.edit ?? ""] ?? box.dataset.value;
      if (box.value !== text) box.value = text;
    }
    for (const area of areas) area.hidden = false;
  }

  function takeDown() {
    board.disown();
    shownUid = "";
    for (const area of areas) area.hidden = true;
  }

  /** Without Python: takes down another's figures, and puts back this character's. @param {Character} [character] */
  function follow(character) {
    drawFrame(character);
    if (character?.uid === shownUid) return;
    takeDown();
    if (character) board.putBack(draw);
  }

  /** Any action also stores the typed settings, and "keep" does only that. @param {string} action */
  function perform(action) {
    const uid = shownUid;
    session.enqueue(async () => {
      const edits = Object.entries(editsOf(uid));
      const answer = await session.step({ command: "do", action }, { view: viewOf(uid) });
      if (!answer || (edits.length && !(await answer.isApplied))) return;
      // Typing may have gone on meanwhile.
      const kept = edits.filter(([name, text]) => editsOf(uid)[name] === text);
      drafts.retype(Object.fromEntries(kept.map(([name]) => [uid + EDIT + name, ""])));
      if (kept.length) session.show();
      if (action !== "keep" && uid === shownUid) focusNextRoll(answer.retyped);
    });
  }

  /** The keypad stays up from one typed roll to the next. A box that was given dice asks for one more.
   * @param {Record<string, string>} retyped */
  function focusNextRoll(retyped = {}) {
    const isTyping = document.activeElement?.matches(".roll-key input");
    const next = isTyping ? session.find("[data-part=keys] .primary + .entry input") : null;
    const asking = board.boxes.find(({ dataset }) => retyped[dataset.entry ?? ""]);
    (asking ?? next)?.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} button */
  async function explain({ dataset: { total } }) {
    const uid = shownUid;
    const { html } = await session.ask("play", { command: "explain", total, ...viewOf(uid).fields(table.done) });
    if (!html?.explained || uid !== shownUid) return;
    session.draw(html);
    session.dialog("explained").showModal();
  }

  /** @param {MouseEvent} event */
  function click({ target, detail }) {
    if (!(target instanceof Element)) return;
    // Safari leaves the focus in a box, whose keypad would cover the answer.
    if (detail && !target.closest(".roll-key")) target.closest("button")?.focus({ preventScroll: true });
    if (target.closest("dialog a[href]") || target.matches("dialog")) target.closest("dialog")?.close();
  }

  /** A lone minus waits for its digits. @param {HTMLElement} button */
  function turnSign(button) {
    const box = /** @type {HTMLInputElement} */ (button.parentElement?.querySelector("input"));
    changeSign(box);
    if (box.value !== "-") perform("keep");
  }

  /** @param {Event} event */
  function typed({ target, type }) {
    if (!shownUid || !(target instanceof HTMLInputElement)) return;
    if (type === "input") board.clearFaults();
    if (!target.dataset.edit) return;
    if (type === "change") return perform("keep");
    drafts.retype({ [shownUid + EDIT + target.dataset.edit]: EDIT + target.value });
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

  session.atOnce.do = ({ dataset }) => perform(dataset.do ?? "");
  session.atOnce.sign = (button) => button.closest("[data-play]") && turnSign(button);
  session.commands.total = explain;
  for (const area of areas) {
    area.addEventListener("click", click, { signal });
    area.addEventListener("keydown", press, { signal });
    listen(area, ["input", "change"], typed, { signal });
  }
  notesBox.addEventListener("input", keepNotes, { signal });
  // What is typed in another tab counts here too.
  addEventListener("storage", ({ key }) => key?.endsWith(`:play:${table.game}`) && shownUid && session.show(), { signal });
  board.putBack(draw);
  await board.readTable(takeDown);
  return { viewOf, follow };
}
