// What the scripts know of a table's characters, without Python.
import { load, save, watchRecord } from "../storage.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {{uid: string, name: string, side: "party" | "foe", notes: string}} Character */

const IN_USE = "character-in-use";
const VERSION = 1;

/** @param {Table} table @param {string | null | undefined} uid @returns {Character | undefined} */
export function characterOf(table, uid) {
  const sheet = table.records.get(`sheet:${uid}`);
  if (!uid || !sheet || table.isUnreadable(`sheet:${uid}`)) return undefined;
  return { uid, name: sheet.name, side: sheet.side === "party" ? "party" : "foe", notes: sheet.notes ?? "" };
}

/** All that can be read, by name. @param {Table} table */
export function charactersOf(table) {
  const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
  return [...table.records.keys()]
    .flatMap((key) => characterOf(table, key.match(/^sheet:(.*)/)?.[1]) ?? [])
    .sort((a, b) => compare(a.name, b.name) || compare(a.uid, b.uid));
}

/** The game that was used last, and whom each game last opened or picked.
 * @returns {{game?: string, uids?: Record<string, string>}} */
export function inUse() {
  return load(IN_USE, VERSION) ?? {};
}

/** @param {string} game @param {string} uid */
export function use(game, uid) {
  const last = inUse();
  if (last.game !== game || last.uids?.[game] !== uid) save(IN_USE, VERSION, { game, uids: { ...last.uids, [game]: uid } });
}

/** @param {() => void} listener @param {AbortSignal} signal */
export function watchInUse(listener, signal) {
  watchRecord(IN_USE, listener, signal);
}

/** Stores notes without Python, so that closing the tab cannot lose them. A run of typing is one step.
 * @param {Table} table @param {Character} character @param {string} notes */
export function writeNotes(table, { uid, name, notes: old }, notes) {
  const key = `sheet:${uid}`;
  const label = { $: "characters.did.notes", name };
  const taken = table.done.slice(-1).filter((last) => last.label?.$ === label.$ && last.changes[0]?.[0][0] === key);
  const before = taken[0]?.changes[0][1] ?? old;
  /** @type {import("./table.js").Revision} */
  const revision = { label, changes: [[[key, "notes"], before, notes]], log: [], is_edit: true };
  const writes = { [key]: { ...table.records.get(key), notes } };
  return table.commit({ writes, taken, done: before === notes ? [] : [revision], undone: [] });
}
