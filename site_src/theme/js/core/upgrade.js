// Moves what releases 0.1.0 and 0.2.0 kept in localStorage into the table.
import { forget } from "../storage.js";
import { textsUnder } from "../stored.js";
import { characterOf, writeNotes } from "./characters.js";
import { Drafts } from "./drafts.js";
import { askAbout } from "./requests.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./table.js").Revision} Revision */

/** @type {WeakMap<Table, Promise<Revision[]>>} */
const upgrades = new WeakMap();

const KINDS = ["character", "encounter", "character-scene", "fight", "roster-adopted", "character-history"];

/** @param {string} name */
const areaOf = (name) => (name.startsWith("character-history") ? "sessionStorage" : "localStorage");

/** Their names and texts. @param {string} game */
function oldItems(game) {
  return KINDS.flatMap((kind) => textsUnder(`${kind}:${game}`, areaOf(kind))).filter(([name]) => name.split(":")[1] === game);
}

/** Whether an earlier release's data has yet to be moved. @param {Table} table */
export function needsUpgrade(table) {
  return !table.records.size && oldItems(table.game).length > 0;
}

/** Starts Python only if there is something to move. Gives the revisions that changed a table already
 * in use, as a tab that still ran the earlier release may have gone on saving. @param {Table} table */
export function upgrade(table) {
  const upgrading = upgrades.get(table) ?? move(table).finally(() => table.trouble || upgrades.delete(table));
  upgrades.set(table, upgrading);
  return upgrading;
}

/** @param {Table} table @returns {Promise<Revision[]>} */
async function move(table) {
  const items = oldItems(table.game);
  if (!items.length) return [];
  const { basis } = table;
  const { change } = await askAbout(table, "upgrade", { command: "take", old: Object.fromEntries(items) });
  // Another tab may have moved the same data meanwhile.
  if (table.isOvertaken(basis, change) || !(await table.commit(change))) return move(table);
  const waiting = new AbortController();
  function forgetOnceStored() {
    if (table.trouble === "unsaved") return;
    waiting.abort();
    if (table.trouble === "conflict") return;
    for (const [name] of items) forget(name, areaOf(name));
    moveTypedNotes(table);
  }
  table.watch(forgetOnceStored, waiting.signal);
  forgetOnceStored();
  return (basis.records.size && change.done) || [];
}

/** Release 0.2.0 kept notes among the drafts, as `UID=notes`, until their box was left. @param {Table} table */
async function moveTypedNotes(table) {
  const drafts = new Drafts(`play:${table.game}`);
  for (const [key, text] of Object.entries(drafts.rolls)) {
    const character = characterOf(table, key.match(/^(.*)=notes$/)?.[1]);
    if (character && (await writeNotes(table, character, text.slice(1)))) drafts.retype({ [key]: "" });
  }
}
