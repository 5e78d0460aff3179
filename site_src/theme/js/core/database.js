// The site's IndexedDB database. A key is [game, name], and docs/formats.md lists the stores.
import { forget, load, save } from "../storage.js";
import { storageKey } from "../stored.js";

/**
 * @typedef {"records" | "done" | "undone"} StoreName
 * @typedef {{store: StoreName, name: string | number, value: unknown}} Row A null value removes it.
 * @typedef {{game: string, rows: Row[], stamp: string, known: string}} Write
 *   `stamp` names the game's state after it, and `known` the last that this tab saw stored.
 */

const VERSION = 1;
/** @type {StoreName[]} */
const STORES = ["records", "done", "undone"];
export const UNFINISHED = "unfinished";
/** This tab's stamps begin with it. */
const WRITER = Math.random().toString(36).slice(2);

/** @type {Promise<IDBDatabase> | undefined} */
let opening;
/** @type {IDBDatabase | undefined} */
let database;
let stamps = 0;

export function newStamp() {
  return `${WRITER}:${++stamps}`;
}

/** @param {string} stamp */
export function isOwnStamp(stamp) {
  return stamp.startsWith(`${WRITER}:`);
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function disconnect() {
  database?.close();
  opening = database = undefined;
}

async function open() {
  const request = indexedDB.open(storageKey("tables"), VERSION);
  request.onupgradeneeded = () => {
    for (const store of STORES) request.result.createObjectStore(store);
    request.result.createObjectStore("stamps").createIndex("game", "game", { unique: true });
  };
  database = await resultOf(request);
  database.onclose = database.onversionchange = disconnect;
  return database;
}

/** Rejects if storage is blocked, or with a VersionError if a newer release has written there. */
export function connect() {
  opening ??= open().catch((error) => {
    disconnect();
    throw error;
  });
  return opening;
}

/** @param {IDBTransaction} transaction @param {string} game */
async function stampIn(transaction, game) {
  const key = await resultOf(transaction.objectStore("stamps").index("game").getKey(game));
  return Array.isArray(key) ? String(key[1]) : "";
}

/** @param {IDBObjectStore} store @param {string} game @param {number} [most] @returns {Promise<[any, any][]>} */
async function rowsIn(store, game, most) {
  const range = IDBKeyRange.bound([game], [game, []]);
  const [keys, values] = await Promise.all([
    resultOf(store.getAllKeys(range, most)),
    resultOf(store.getAll(range, most)),
  ]);
  return keys.map((key, at) => [/** @type {unknown[]} */ (key)[1], values[at]]);
}

/** @param {string} game */
export async function readStamp(game) {
  return stampIn((await connect()).transaction("stamps"), game);
}

/** A game as it stood at one moment. Revisions are numbered downwards, so that the newest are read
 * first, and come back oldest first. @param {string} game @param {number} [mostDone] */
export async function read(game, mostDone) {
  const transaction = (await connect()).transaction([...STORES, "stamps"]);
  const [stamp, records, done, undone] = await Promise.all([
    stampIn(transaction, game),
    rowsIn(transaction.objectStore("records"), game),
    rowsIn(transaction.objectStore("done"), game, mostDone),
    rowsIn(transaction.objectStore("undone"), game),
  ]);
  return { stamp, records, done: done.reverse(), undone: undone.reverse() };
}

/**
 * A game has one stamp, which a unique index enforces. So adding the new one fails unless the old
 * one is among those deleted here. Every stamp of the same tab goes, as its last write may have failed.
 * @param {IDBTransaction} transaction @param {Write} write
 */
function send(transaction, { game, rows, stamp, known }) {
  const [writer] = stamp.split(":");
  const stampStore = transaction.objectStore("stamps");
  stampStore.delete([game, known]);
  stampStore.delete(IDBKeyRange.bound([game, `${writer}:`], [game, `${writer};`]));
  stampStore.add({ game }, [game, stamp]);
  for (const { store, name, value } of rows) {
    if (value === null) transaction.objectStore(store).delete([game, name]);
    else transaction.objectStore(store).put(value, [game, name]);
  }
}

/** Stores all or nothing. Rejects with a ConstraintError if another tab has written since.
 * @param {Write[]} writes */
export async function write(writes) {
  if (!database) throw new Error("The database is not open");
  const transaction = database.transaction([...STORES, "stamps"], "readwrite");
  // No `commit()`: after it, Firefox goes on past a refused stamp, and WebKit forgets why it failed.
  try {
    for (const each of writes) send(transaction, each);
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}

/** A closing tab may lose its transactions, so it leaves their writes to the next. @param {Write[]} writes */
export function leaveUnfinished(writes) {
  if (writes.length) save(UNFINISHED, VERSION, { writes });
}

/** Writing twice does no harm, and a write that has been overtaken fails. */
export async function finishUnfinished() {
  const writes = load(UNFINISHED, VERSION)?.writes;
  if (!writes) return;
  await connect();
  await write(writes).catch(console.warn);
  forget(UNFINISHED);
}
