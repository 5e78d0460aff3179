// Saves the fight to a file, and loads one.
import { download, textOf } from "../core/files.js";

/** @param {import("../core/session.js").Session} session @param {import("./screen.js").Screen} screen */
export function connectFiles(session, screen) {
  const { widget, table, signal } = session;
  const picker = /** @type {HTMLInputElement} */ (widget.find("[type=file]"));
  /** The revisions that the last loading added. @type {import("../core/table.js").Revision[]} */
  let loaded = [];

  async function save() {
    await table.readWholeHistory();
    const answer = await session.change("fight", { command: "export", done: table.done, undone: table.undone });
    if (answer) download(`harcrend-fight-${table.game}`, answer.text);
  }

  /** @param {File} file */
  async function load(file) {
    widget.dismissNotices();
    if (file.size > session.limits.largestFile) return widget.notice("too_large");
    const text = await textOf(file).catch(() => undefined);
    if (text === undefined) return widget.notice("unopened");
    const answer = await session.step({ command: "import", text });
    if (!answer) return;
    loaded = answer.change.done.filter(screen.undoes);
    widget.notice("imported", answer.notice);
    screen.showPrompt();
  }

  /** Edits that were made since, in any tab, stay. */
  async function undoLoading() {
    await table.readWholeHistory();
    const newest = table.done.filter(screen.undoes).slice(-loaded.length);
    if (JSON.stringify(newest) === JSON.stringify(loaded)) await session.travel("undo", newest.reverse());
    else session.overtaken();
  }

  function picked() {
    const [file] = picker.files ?? [];
    if (file) session.enqueue(() => load(file).finally(() => (picker.value = "")));
  }

  Object.assign(session.commands, { export: save, "undo-import": undoLoading });
  session.atOnce.import = () => picker.click();
  picker.addEventListener("change", picked, { signal });
}
