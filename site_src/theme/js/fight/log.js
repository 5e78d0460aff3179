// Fills the log as it comes into view. While it stays there, each step's answer brings it along.
import { LOG_PAGE } from "./screen.js";

/** @param {import("../core/session.js").Session} session @param {import("./screen.js").Screen} screen */
export function connectLog(session, screen) {
  const { widget, table, signal } = session;
  const dialog = widget.dialog("log");

  /** @param {number} length In revisions. */
  async function draw(length) {
    screen.logLength = length;
    if (table.done.length < 2 * length) await table.readWholeHistory();
    const { html } = await session.ask("fight", { command: "log", ...screen.logFields(table.done) });
    screen.drawLog(html.log);
  }

  function catchUp() {
    const isStale = widget.element.dataset.state === "ready" && screen.logged !== table.stamp;
    if (!isStale || !screen.isLogInView) return;
    screen.logged = table.stamp;
    session.enqueue(() => draw(screen.logLength));
  }

  session.commands.log = async () => screen.isLogInView || (await draw(LOG_PAGE), dialog.showModal());
  session.commands.earlier = () => draw(screen.logLength + LOG_PAGE);
  widget.element.addEventListener("answer", catchUp, { signal });
  // A screen that is turned may bring the log into view.
  const observer = new ResizeObserver(catchUp);
  observer.observe(dialog);
  signal.addEventListener("abort", () => observer.disconnect());
}
