// All that the device holds of one game: its records and their history. Only Python looks inside them.
// A table outlives its page, so that what cannot be stored lasts as long as the tab.
import { forget, save } from "../storage.js";
import { hasRecord, storageKey } from "../stored.js";
import { finishUnfinished, isOwnStamp, leaveUnfinished, newStamp, read, readStamp, UNFINISHED, write } from "./database.js";

/**
 * @typedef {[path: (string | number)[], before: any, after: any, index?: number]} Patch
 * @typedef {{label: any, changes: Patch[], log: unknown[], character?: string, is_edit?: boolean}} Revision
 * @typedef {object} Change
 * @property {Record<string, unknown>} writes Records by their keys. Null removes one.
 * @property {Revision[]} [taken] Revisions to take out of the history.
 * @property {Revision[]} [done] Revisions to add to it.
 * @property {Revision[]} [undone] The new redo stack, the next to redo last.
 * @typedef {{records: Map<string, any>, done: Map<number, Revision>, undone: Map<number, Revision>}} Rows
 * @typedef {{rows: Rows, records: Rows["records"]}} Basis What a change was worked out from.
 * @typedef {"undo" | "redo"} Way
 * @typedef {"" | "unsaved" | "conflict"} Trouble In a conflict, another tab has written as well.
 */

const MOST_REVISIONS = 5000;
/** Opening reads only this many revisions. */
const FIRST_REVISIONS = 120;
/** This many are always at hand, if there are as many. */
export const RECENT_REVISIONS = 60;

/** @type {Map<string, Table>} */
const tables = new Map();
const channel = new BroadcastChannel(storageKey("tables"));

const followAll = () => tables.forEach((table) => table.follow());
channel.onmessage = followAll;
// A frozen tab hears no messages.
document.addEventListener("visibilitychange", () => document.hidden || followAll());
addEventListener("pageshow", ({ persisted }) => persisted && followAll());
addEventListener("storage", ({ key }) => key === storageKey(UNFINISHED) && followAll());
addEventListener("pagehide", () => {
  const sound = [...tables.values()].filter((table) => !table.trouble);
  leaveUnfinished(sound.flatMap((table) => table.unwritten ?? []));
});
addEventListener("beforeunload", (event) => {
  if ([...tables.values()].some((table) => table.trouble)) event.preventDefault();
});

/** The game's table as this tab last saw it, which is empty until `follow` has read it. @param {string} game */
export function tableOf(game) {
  const table = tables.get(game) ?? new Table(game);
  tables.set(game, table);
  return table;
}

/** The game's table, up to date. If storage cannot be read, it is an empty one. @param {string} game */
export async function openTable(game) {
  await tableOf(game).follow();
  return tableOf(game);
}

/** Keeps the objects that are unchanged, as screens tell a change by identity.
 * @template K, V @param {[K, V][]} entries @param {Map<K, V>} old */
function reusing(entries, old) {
  const isSame = (/** @type {K} */ key, /** @type {V} */ value) =>
    old.has(key) && JSON.stringify(old.get(key)) === JSON.stringify(value);
  return new Map(entries.map(([key, value]) => [key, isSame(key, value) ? /** @type {V} */ (old.get(key)) : value]));
}

/** The changes are most of a revision, and the log does not tell of them. @param {Revision} revision */
export const withoutChanges = (revision) => ({ ...revision, changes: [] });

/** @param {[number, Revision]} entry */
const isRevision = ([, revision]) => Array.isArray(revision?.changes) && Array.isArray(revision.log);

export class Table {
  /** Names the present state, in this tab and in storage. */
  stamp = "";
  /** @type {Trouble} */
  trouble = "";
  /** Whether the database is a newer release's, which this one cannot open. */
  isNewer = false;
  /** Whether the oldest revisions have been read too. */
  isWhole = true;
  /** @type {Rows} */
  #rows = { records: new Map(), done: new Map(), undone: new Map() };
  /** The last stamp that was seen in storage. */
  #known = "";
  /** What is not known to be stored yet. @type {Map<string, import("./database.js").Row>} */
  #pending = new Map();
  /** Records that Python could not read. @type {Map<string, unknown>} */
  #damaged = new Map();
  #events = new EventTarget();
  #following = Promise.resolve();

  /** @param {string} game */
  constructor(game) {
    this.game = game;
  }

  /** Neither the map nor a record may be changed in place. */
  get records() {
    return this.#rows.records;
  }

  /** The newest last. */
  get done() {
    return [...this.#rows.done.values()];
  }

  get undone() {
    return [...this.#rows.undone.values()];
  }

  /** @returns {Basis} */
  get basis() {
    return { rows: this.#rows, records: this.records };
  }

  /** What is not known to be stored, if anything. */
  get unwritten() {
    const { game, stamp } = this;
    return this.#pending.size ? { game, stamp, known: this.#known, rows: [...this.#pending.values()] } : undefined;
  }

  /** Calls back after every change, in this tab or another, and when the `trouble` changes.
   * @param {() => void} listener @param {AbortSignal} signal */
  watch(listener, signal) {
    this.#events.addEventListener("change", listener, { signal });
  }

  /** @param {string} key */
  isUnreadable(key) {
    const record = this.records.get(key);
    if (record === undefined) return false;
    const isNameless = typeof record?.name !== "string" && /^(sheet|encounter):/.test(key);
    return isNameless || key.startsWith("unreadable:") || this.#damaged.get(key) === record;
  }

  /** @param {string[]} keys Records that Python has found damaged. */
  distrust(keys) {
    const found = keys.filter((key) => this.records.has(key) && !this.isUnreadable(key));
    for (const key of found) this.#damaged.set(key, this.records.get(key));
    if (found.length) this.#tell();
  }

  /** Whether another tab has written since `basis`, or this one to a record that the change writes.
   * @param {Basis} basis @param {Change} change */
  isOvertaken({ rows, records }, { writes }) {
    return rows !== this.#rows || Object.keys(writes).some((key) => records.get(key) !== this.records.get(key));
  }

  /** What would take back a change that is about to be made. @param {Change} change @returns {Change} */
  opposite({ writes, done }) {
    const old = Object.keys(writes).map((key) => [key, this.records.get(key) ?? null]);
    return { writes: Object.fromEntries(old), taken: done, undone: this.undone };
  }

  /** What undoing or redoing these revisions does to the history. @param {Way} way @param {Revision[]} revisions */
  moves(way, revisions) {
    if (way === "undo") return { taken: revisions, undone: [...this.undone, ...revisions] };
    return { done: revisions, undone: this.undone.filter((each) => !revisions.includes(each)) };
  }

  /** The change shows at once. Resolves to false if it was dropped, as another tab wrote first.
   * @param {Change} change */
  commit(change) {
    return Table.commitAll([[this, change]]);
  }

  /** As `commit`, in one transaction. @param {[Table, Change][]} changes */
  static commitAll(changes) {
    for (const [table, change] of changes) table.#apply(change);
    const saving = Table.save();
    for (const [table] of changes) table.#tell();
    return saving;
  }

  /** Stores what every table has pending. Resolves to false if some of it was dropped instead. */
  static async save() {
    const troubled = [...tables.values()].filter((table) => table.trouble === "unsaved");
    if (troubled.length) await Promise.all(troubled.map((table) => table.follow()));
    const saved = [...tables.values()].filter((table) => table.#pending.size && table.trouble !== "conflict");
    const writes = saved.flatMap((table) => table.unwritten ?? []);
    if (!writes.length) return true;
    const sources = saved.map((table) => table.#rows);
    try {
      await write(writes);
    } catch (error) {
      console.warn(error);
      const isOvertaken = error instanceof DOMException && error.name === "ConstraintError";
      const kept = await Promise.all(saved.map((table, at) => table.#recover(sources[at], isOvertaken)));
      return kept.every(Boolean);
    }
    saved.forEach((table, at) => table.#confirm(writes[at]));
    channel.postMessage("");
    return true;
  }

  /** Catches up with other tabs, unless that would lose steps that were made in this one. */
  follow() {
    this.#following = this.#following.then(async () => {
      try {
        await finishUnfinished();
        const stamp = await readStamp(this.game);
        if (stamp === this.#known || isOwnStamp(stamp)) return;
        if (this.trouble) this.trouble = "conflict";
        // A write that is under way finds out by itself.
        else if (!this.#pending.size) await this.#read();
      } catch (error) {
        console.warn(error);
        this.isNewer = error instanceof DOMException && error.name === "VersionError";
      }
      this.#tell();
    });
    return this.#following;
  }

  /** Reads the revisions that opening left out. */
  async readWholeHistory() {
    if (this.isWhole) return;
    const rows = this.#rows;
    const stored = await read(this.game).catch(console.warn);
    if (!stored || rows !== this.#rows) return;
    const [oldest = -Infinity] = rows.done.keys();
    const older = stored.done.filter(([at]) => at > oldest && !this.#pending.has(`done ${at}`));
    rows.done = new Map([...older.filter(isRevision), ...rows.done]);
    this.isWhole = true;
  }

  /** Ends a conflict by dropping this tab's unsaved steps. Gives a function that brings them back. */
  async adopt() {
    const { stamp, isWhole } = this;
    const [rows, known, pending] = [this.#rows, this.#known, this.#pending];
    await this.#read();
    this.#tell();
    return () => {
      [this.#rows, this.#known, this.#pending] = [rows, known, pending];
      Object.assign(this, { stamp, isWhole, trouble: "conflict" });
      this.#tell();
    };
  }

  /** Puts what is stored in the place of the `outdated` rows. */
  async #read(outdated = this.#rows) {
    const { stamp, records, done, undone } = await read(this.game, FIRST_REVISIONS);
    // Another reading was first, and steps may have been made since.
    if (this.#rows !== outdated) return;
    this.#rows = {
      records: reusing(records, this.#rows.records),
      done: reusing(done.filter(isRevision), this.#rows.done),
      undone: reusing(undone.filter(isRevision), this.#rows.undone),
    };
    this.#pending = new Map();
    this.stamp = this.#known = stamp;
    this.isWhole = done.length < FIRST_REVISIONS;
    this.trouble = "";
    this.#noteCharacters();
  }

  /** @param {Change} change */
  #apply({ writes, taken = [], done = [], undone = done.length ? [] : this.undone }) {
    const rows = this.#rows;
    rows.records = new Map(rows.records);
    for (const [key, record] of Object.entries(writes)) this.#set("records", key, record);
    const gone = new Set(taken);
    for (const [at, revision] of rows.done) if (gone.has(revision)) this.#set("done", at, null);
    let newest = [...rows.done.keys()].at(-1) ?? 0;
    for (const revision of done) {
      this.#set("done", --newest, revision);
      if (newest < -MOST_REVISIONS) this.#set("done", newest + MOST_REVISIONS, null);
    }
    for (const at of rows.undone.keys()) if (-at > undone.length) this.#set("undone", at, null);
    undone.forEach((revision, place) => {
      if (rows.undone.get(-1 - place) !== revision) this.#set("undone", -1 - place, revision);
    });
    this.stamp = newStamp();
    this.#noteCharacters();
  }

  /** @param {keyof Rows} store @param {string | number} name @param {unknown} value */
  #set(store, name, value) {
    const rows = /** @type {Map<unknown, unknown>} */ (this.#rows[store]);
    if (value === null) rows.delete(name);
    else rows.set(name, value);
    this.#pending.set(`${store} ${name}`, { store, name, value });
  }

  /** @param {import("./database.js").Write} write */
  #confirm({ stamp, rows }) {
    const stored = new Set(rows);
    for (const [key, row] of this.#pending) if (stored.has(row)) this.#pending.delete(key);
    this.#known = stamp;
    this.trouble = "";
    this.#tell();
  }

  /** After a failed write from these rows. Tells whether its steps are kept.
   * @param {Rows} rows @param {boolean} isOvertaken */
  async #recover(rows, isOvertaken) {
    const isDropped = isOvertaken && !this.trouble;
    if (isDropped) await this.#read(rows);
    else this.trouble = isOvertaken ? "conflict" : "unsaved";
    this.#tell();
    return !isDropped;
  }

  /** For `hasCharacters` of stored.js. */
  #noteCharacters() {
    const name = `has-characters:${this.game}`;
    if (![...this.records.keys()].some((key) => key.startsWith("sheet:"))) forget(name);
    else if (!hasRecord(name)) save(name, 1, {});
  }

  #tell() {
    this.#events.dispatchEvent(new Event("change"));
  }
}
