// Saves everything on the device to one file, and restores from one after showing what that does.
import { onFilePicked, textOf } from "../core/files.js";
import { backUp, readDevice } from "../core/safety.js";
import { Table } from "../core/table.js";
import { showOnly } from "../dom.js";
import { setPinned, soundPins } from "../pins/list.js";
import { choosePosition } from "../rulings/settings.js";

/** @typedef {[Table, import("../core/table.js").Change][]} Changes */

/** @param {import("../core/session.js").Session} session */
export function connectBackups(session) {
  const dialog = session.dialog("restore");
  const fault = session.find("[data-dialog=restore] [data-fault]");
  /** The file's text. */
  let text = "";
  /** Each table's stamp when the dialog was last drawn. @type {Map<Table, string>} */
  let seen = new Map();
  /** @type {(() => Promise<boolean>) | undefined} */
  let takeBack;

  const isAsSeen = () => [...seen].every(([table, stamp]) => table.stamp === stamp);
  /** @param {Table[]} tables */
  const see = (tables) => (seen = new Map(tables.map((table) => [table, table.stamp])));

  /** @param {string | undefined} news @param {string} [plan] @param {boolean} [canRestore] */
  function show(news, plan = "", canRestore = false) {
    showOnly(dialog, "data-says", news);
    session.find("[data-part=plan]").innerHTML = plan;
    session.find("[data-action=restore-backup]").hidden = !canRestore;
    session.find("[data-action=undo-restore]").hidden = !takeBack;
    dialog.querySelector("h2")?.focus();
  }

  /** @param {File} file */
  async function open(file) {
    const isTooLarge = file.size > session.limits.largestFile;
    takeBack = undefined;
    fault.textContent = isTooLarge ? (fault.dataset.tooLarge ?? "") : "";
    show(isTooLarge ? undefined : "reading");
    dialog.showModal();
    if (isTooLarge) return;
    text = await textOf(file);
    await plan();
  }

  /** @param {Record<string, string>} choices */
  async function ask(choices) {
    const { tables, device } = await readDevice(session);
    see(tables);
    const answer = await session.ask("backup", { command: "restore", device, text, choices });
    fault.textContent = answer.error?.message ?? "";
    return answer;
  }

  /** @param {string} [news] */
  async function plan(news) {
    const answer = await ask({});
    show(news, answer.html?.plan, !answer.error && !answer.is_empty);
  }

  async function restore() {
    if (takeBack) return;
    if (!isAsSeen()) return plan("changed");
    const checked = /** @type {HTMLInputElement[]} */ ([...dialog.querySelectorAll("[data-choice]:checked")]);
    const answer = await ask(Object.fromEntries(checked.map(({ dataset, value }) => [dataset.choice, value])));
    if (answer.error) return;
    const tables = [...seen.keys()];
    /** @type {Changes} */
    const changes = tables.filter(({ game }) => answer.changes[game]).map((table) => [table, answer.changes[table.game]]);
    /** @type {Changes} */
    const opposites = changes.map(([table, change]) => [table, table.opposite(change)]);
    if (!isAsSeen() || !(await Table.commitAll(changes))) return plan("changed");
    const isStored = changes.every(([table]) => !table.trouble);
    const rulings = Object.entries(isStored ? answer.rulings : {});
    for (const [id, position] of rulings) choosePosition(id, position);
    const pins = soundPins(isStored ? answer.pins : []);
    const arePinsStored = !pins.length || setPinned(pins, true);
    takeBack = async () => {
      if (!isAsSeen() || !(await Table.commitAll(opposites))) return false;
      for (const [id] of rulings) choosePosition(id, undefined);
      if (pins.length) setPinned(pins, false);
      return true;
    };
    see(tables);
    show(isStored && arePinsStored ? "restored" : "no_room");
  }

  async function undo() {
    if (!takeBack) return;
    const isUndone = await takeBack();
    takeBack = undefined;
    show(isUndone ? "taken_back" : "outrun");
  }

  Object.assign(session.commands, {
    "back-up": async () => showOnly(session.find(".device"), "data-says", (await backUp(session)) ? "backed_up" : "partly_backed_up"),
    "restore-backup": restore,
    "undo-restore": undo,
  });
  onFilePicked(session, open);
}
