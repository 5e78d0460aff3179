// The notices that tell what is stored and what is not, and the backup that they offer.
import { storedPins } from "../pins/list.js";
import { storedPositions } from "../rulings/settings.js";
import { download } from "./files.js";
import { openTable, Table } from "./table.js";
import { upgrade } from "./upgrade.js";

/** @typedef {import("./session.js").Session} Session */

/** All that the device holds. Unsaved steps are included: full storage is when a backup is most needed.
 * @param {Session} session */
export async function readDevice(session) {
  const tables = await Promise.all(session.limits.games.map(openTable));
  for (const table of tables) {
    await upgrade(table);
    await table.readWholeHistory();
  }
  const games = tables.map(({ game, records, done, undone }) => [game, { records: Object.fromEntries(records), done, undone }]);
  return { tables, device: { rulings: storedPositions(), pins: storedPins(), games: Object.fromEntries(games) } };
}

/** Tells whether all of it can be restored. @param {Session} session @returns {Promise<boolean>} */
export async function backUp(session) {
  const { device } = await readDevice(session);
  const answer = await session.ask("backup", { command: "back_up", device });
  download("backup", answer.text);
  return answer.is_whole;
}

/** @param {Session} session */
export function connectSafety(session) {
  const { table } = session;
  const unreadable = () => [...table.records].filter(([key]) => table.isUnreadable(key));

  function paint() {
    session.notice("newer", table.isNewer);
    session.notice("unsaved", table.trouble === "unsaved" && !table.isNewer);
    session.notice("conflict", table.trouble === "conflict");
    session.notice("unreadable", unreadable().length > 0);
  }

  function exportUnreadable() {
    const texts = unreadable().map(([, record]) => (typeof record === "string" ? record : JSON.stringify(record)));
    download(`unreadable-${table.game}`, texts.join("\n"));
  }

  async function discardUnreadable() {
    const change = { writes: Object.fromEntries(unreadable().map(([key]) => [key, null])) };
    const opposite = table.opposite(change);
    if (await session.commit(change)) session.offerRestore("discarded", () => session.commit(opposite));
  }

  Object.assign(session.commands, {
    "back-up": () => backUp(session),
    "save-again": Table.save,
    adopt: async () => session.offerRestore("adopted", await table.adopt()),
    "export-unreadable": exportUnreadable,
    "discard-unreadable": discardUnreadable,
  });
  table.watch(paint, session.signal);
  paint();
}
