// The players' screen: a blank second window that this tab draws into.
// It runs no script and fetches nothing, so it needs no network and holds only what Python gives it.
import { morph } from "../core/morph.js";
import { load, save } from "../storage.js";
import { storageKey } from "../stored.js";

const VERSION = 1;
/** Enough to find the last blow behind the taps that only picked something. */
const RECENT_REVISIONS = 12;

/** Each follows its game for as long as it is open, whichever page the GM turns to.
 * @type {Map<string, AbortController>} */
const following = new Map();

/** @param {Window} screen @param {string} title */
function frameOf(screen, title) {
  const { document: shown } = screen;
  const frame = shown.querySelector("[data-players-screen]");
  if (frame) return frame;
  const styles = new /** @type {typeof globalThis} */ (/** @type {unknown} */ (screen)).CSSStyleSheet();
  const rules = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
  styles.replaceSync(rules.map((rule) => rule.cssText).join("\n"));
  shown.adoptedStyleSheets = [styles];
  shown.title = title;
  shown.head.append(Object.assign(shown.createElement("meta"), { name: "viewport", content: "width=device-width" }));
  shown.documentElement.lang = document.documentElement.lang;
  const main = shown.body.appendChild(shown.createElement("main"));
  main.setAttribute("data-players-screen", "");
  return main;
}

/** @param {import("../core/session.js").Session} session */
export function connectPlayersScreen(session) {
  const { table } = session;
  const name = `players-screen:${table.game}`;
  const title = session.find("[data-action=players-screen]").textContent ?? "";

  /** Tells whether the browser allowed it. A window that is open already is taken up again. */
  function open() {
    const screen = window.open("", storageKey(name), "popup,width=1280,height=720");
    if (!screen) return false;
    following.get(table.game)?.abort();
    const stop = new AbortController();
    following.set(table.game, stop);
    frameOf(screen, title);
    let drawn = "";

    const draw = async () => {
      if (screen.closed) return stop.abort();
      if (drawn === `at ${table.stamp}`) return;
      drawn = `at ${table.stamp}`;
      const recent = table.done.filter((revision) => !revision.is_edit).slice(-RECENT_REVISIONS);
      const { html } = await session.ask("fight", { command: "players", recent });
      if (!screen.closed) morph(frameOf(screen, title), html.players);
    };

    // After the GM's own screen, which must not wait for this one.
    table.watch(() => setTimeout(draw), stop.signal);
    const remember = () => save(name, VERSION, { isOpen: !screen.closed }, "sessionStorage");
    addEventListener("pagehide", remember, { signal: stop.signal });
    session.enqueue(draw);
    return true;
  }

  session.atOnce["players-screen"] = () => open() || session.notice("no_window");
  if (load(name, VERSION, "sessionStorage")?.isOpen) {
    save(name, VERSION, { isOpen: false }, "sessionStorage");
    open();
  }
}
