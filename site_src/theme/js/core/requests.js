// Asks Python about a table. Python remembers the records, so only what has changed goes either way.
import { ask } from "../python/client.js";
import { root } from "../site.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./table.js").Patch} Patch */

/** The records that Python holds, once it is sent the patches that it last proposed.
 * @type {WeakMap<Table, {held: Table["records"], patches: Patch[]}>} */
const known = new WeakMap();

/** A changed copy that shares the untouched parts. @param {any} value @param {Patch} patch @returns {unknown} */
function patched(value, [[step, ...path], before, after, index]) {
  if (step === undefined) return index === undefined ? after : value.toSpliced(index, before.length, ...after);
  const copy = Array.isArray(value) ? [...value] : { ...value };
  copy[step] = patched(value[step], [path, before, after, index]);
  return copy;
}

/** What Python lacks of the table's records. @param {Table} table */
function news(table) {
  const { held = new Map(), patches } = known.get(table) ?? {};
  const { records } = table;
  known.set(table, { held: records, patches: [] });
  const keys = held === records ? [] : [...new Set([...held.keys(), ...records.keys()])];
  const changed = keys.filter((key) => held.get(key) !== records.get(key));
  return { patches, records: Object.fromEntries(changed.map((key) => [key, records.get(key) ?? null])) };
}

/** The kinds and their fields are in rules/service/exchange.py.
 * @param {Table} table @param {string} kind @param {object} request @returns {Promise<any>} */
export async function askAbout(table, kind, request) {
  const { game, records } = table;
  const common = { kind, game, language: document.documentElement.lang, root: root.pathname };
  const { patches, ...answer } = await ask({ ...common, ...news(table), ...request }).catch((error) => {
    known.delete(table);
    throw error;
  });
  if (answer.needs_records) {
    known.delete(table);
    return askAbout(table, kind, request);
  }
  table.distrust(answer.damaged);
  if (!answer.change) return answer;
  /** @type {Record<string, unknown>} */
  const touched = Object.fromEntries(patches.map((/** @type {Patch} */ [[key]]) => [key, records.get(`${key}`)]));
  const writes = patches.reduce(patched, touched);
  if (known.get(table)?.held === records) known.set(table, { held: new Map([...records, ...Object.entries(writes)]), patches });
  return { ...answer, change: { ...answer.change, writes } };
}
