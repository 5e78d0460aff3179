// The list of characters. Names are there at once; Python adds the figures a few at a time.
import { characterOf, charactersOf } from "../core/characters.js";
import { morph } from "../core/morph.js";
import { withoutChanges } from "../core/table.js";
import { needsUpgrade } from "../core/upgrade.js";
import { find } from "../dom.js";
import { openCharacter } from "./address.js";

/** Few enough that a tap does not wait long behind them. */
const SUMMARIES_AT_ONCE = 10;
const MOST_DELETED = 20;

/** @param {import("../core/session.js").Session} session */
export function connectList(session) {
  const { table, signal } = session;
  /** @type {Map<string, Element>} */
  const rows = new Map();
  /** The records that each row's figures are from. @type {Map<string, unknown[]>} */
  const summarised = new Map();
  let summarising = Promise.resolve();

  /** @param {string} name */
  function copyOf(name) {
    const template = /** @type {HTMLTemplateElement} */ (session.find(`template[data-row=${name}]`));
    return /** @type {Element} */ (template.content.firstElementChild?.cloneNode(true));
  }

  /** @param {import("../core/characters.js").Character} character */
  function rowOf({ uid, name }) {
    const row = rows.get(uid) ?? copyOf("character");
    const link = find(row, "a");
    if (!rows.has(uid)) link.href = `${location.pathname}${location.search}#character=${uid}`;
    link.dataset.character = uid;
    if (link.children[0].textContent !== name) link.children[0].textContent = name;
    rows.set(uid, row);
    return row;
  }

  function drawNames() {
    const all = charactersOf(table);
    for (const side of ["party", "foe"]) {
      const section = session.find(`[data-list] [data-side=${side}]`);
      const list = find(section, "ul");
      const wanted = all.filter((each) => each.side === side).map(rowOf);
      const isSame = wanted.length === list.children.length && wanted.every((row, at) => row === list.children[at]);
      if (!isSame) list.replaceChildren(...wanted);
      section.hidden = !wanted.length;
    }
    for (const whileEmpty of ["[data-empty]", "[data-action=samples]"]) {
      session.find(whileEmpty).hidden = all.length > 0 || needsUpgrade(table);
    }
    // Once there is a character, opening one is the main thing.
    session.find("[data-action=create]").classList.toggle("primary", !all.length);
    drawDeleted();
  }

  /** @param {string} uid */
  const recordsOf = (uid) => [table.records.get(`sheet:${uid}`), table.records.get(`condition:${uid}`)];
  /** @param {string} uid */
  const isSummarised = (uid) => recordsOf(uid).every((record, at) => record === summarised.get(uid)?.[at]);

  async function summarise() {
    while (!signal.aborted && !openCharacter(table)) {
      const uids = [...rows.keys()].filter((uid) => !isSummarised(uid) && characterOf(table, uid)).slice(0, SUMMARIES_AT_ONCE);
      if (!uids.length) return;
      const asked = uids.map(recordsOf);
      const { summaries } = await session.ask("list", { command: "show", uids });
      uids.forEach((uid, at) => {
        summarised.set(uid, asked[at]);
        const lines = rows.get(uid)?.querySelectorAll("small");
        lines?.forEach((line, place) => (line.textContent = summaries[uid]?.[place] ?? ""));
      });
    }
  }

  /** Sheets that a revision has removed and that are still missing, the latest last. */
  function deletedSheets() {
    const removals = table.done.flatMap(({ changes }) => changes).filter(([path, , after]) => path.length === 1 && !after);
    const sheets = removals.filter(([[key], sheet]) => /^sheet:/.test(`${key}`) && sheet && !table.records.has(`${key}`));
    return new Map(sheets.map(([[key], sheet]) => [`${key}`.replace("sheet:", ""), sheet]));
  }

  function drawDeleted() {
    const items = [...deletedSheets()].slice(-MOST_DELETED).map(([uid, { name }]) => {
      const item = copyOf("deleted");
      item.querySelector("span")?.append(name);
      item.querySelector("button")?.setAttribute("data-uid", uid);
      return item.outerHTML;
    });
    morph(session.find("[data-deleted] ul"), items.reverse().join(""));
    session.find("[data-deleted]").hidden = !items.length;
  }

  /** @param {HTMLElement} button */
  async function bringBack({ dataset: { uid = "" } }) {
    const sheet = deletedSheets().get(uid);
    if (!sheet || !(await session.change("list", { command: "bring_back", uid, sheet }))) return;
    rows.get(uid)?.querySelector("a")?.focus();
  }

  /** The bar tells what was just undone or redone, or else what Undo would take. @param {{latest: string}} answer */
  function draw({ latest }) {
    session.find("[data-latest]").textContent = latest;
    summarising = summarising.then(summarise).catch(console.warn);
    // Someone may have been deleted before the revisions that opening reads.
    if (!table.isWhole) table.readWholeHistory().then(drawDeleted);
  }

  Object.assign(session.commands, {
    samples: () => charactersOf(table).length || session.change("list", { command: "samples" }),
    "bring-back": bringBack,
  });
  /** @type {import("../core/session.js").View} */
  const view = { kind: "list", fields: (done) => ({ recent: done.slice(-1).map(withoutChanges) }), draw };
  return { view, drawNames };
}
