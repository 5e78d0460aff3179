// Asks Python about a table. Python remembers the records, so only those that changed are sent.
import { ask } from "../python/client.js";
import { root } from "../site.js";

/** @typedef {import("./table.js").Table} Table */

/** @type {WeakMap<Table, Table["records"]>} */
const sent = new WeakMap();

/** @param {Table} table */
function unsentRecords(table) {
  const [before, now] = [sent.get(table), table.records];
  sent.set(table, now);
  if (!before) return { records: Object.fromEntries(now), is_whole: true };
  const keys = [...new Set([...before.keys(), ...now.keys()])];
  const changed = keys.filter((key) => before.get(key) !== now.get(key));
  return { records: Object.fromEntries(changed.map((key) => [key, now.get(key) ?? null])), is_whole: false };
}

/** The kinds and their fields are in rules/service/exchange.py.
 * @param {Table} table @param {string} kind @param {object} request @returns {Promise<any>} */
export async function askAbout(table, kind, request) {
  const common = { kind, game: table.game, language: document.documentElement.lang, root: root.pathname };
  const answer = await ask({ ...common, ...unsentRecords(table), ...request }).catch((error) => {
    sent.delete(table);
    throw error;
  });
  if (answer.needs_records) {
    sent.delete(table);
    return askAbout(table, kind, request);
  }
  table.distrust(answer.damaged ?? []);
  return answer;
}
