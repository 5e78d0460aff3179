// The library's drawer and an encounter's: opens them, and turns their taps into the fight's steps.
import { findAll } from "../dom.js";
import { connectForecast } from "./forecast.js";

/**
 * Returns what opens a drawer.
 * @param {import("../core/session.js").Session} session @param {import("./screen.js").Screen} screen
 * @param {(action: string, form: {values: object, refuse: import("../core/session.js").Refuse}) => Promise<boolean>} act
 */
export function connectDrawers(session, screen, act) {
  const { element, table, signal } = session;
  const drawers = [session.dialog("library"), session.dialog("encounter")];
  const nameBox = /** @type {HTMLInputElement} */ (session.find("[data-encounter-name]"));
  const showForecast = connectForecast(session, session.find("[data-encounter-forecast]"), session.find(".closing .brief"));
  /** The name that the box was last filled with. */
  let shownName = "";

  /** @param {string} message */
  function say(message) {
    for (const drawer of drawers) drawer.querySelector("[data-refusal]")?.replaceChildren(message);
  }

  /** @type {import("../core/session.js").Refuse} */
  function refuse(faults) {
    if (drawers.some(({ open }) => open)) say(faults[0].message);
    else screen.refuse(faults);
  }

  /** @param {string} action @param {object} values */
  function perform(action, values) {
    say("");
    return act(action, { values, refuse });
  }

  /** A drawer is open for as long as Python gives it something to hold. */
  function follow() {
    const name = screen.encounterName;
    for (const drawer of drawers) {
      const isWanted = Boolean(screen.opened && drawer.querySelector("[data-part]")?.hasChildNodes());
      if (isWanted && !drawer.open) drawer.showModal();
      else if (!isWanted) drawer.close();
    }
    if (name !== shownName || document.activeElement !== nameBox) nameBox.value = shownName = name;
    showForecast(table.records.has(`encounter:${screen.opened}`) ? screen.opened : null);
  }

  /** @param {HTMLElement} button */
  function press(button) {
    const { action = "", perform: id = "" } = button.dataset;
    const isTaking = button.closest(".entries") !== null;
    const chips = findAll(button.closest("dialog") ?? button, "input").filter(({ name }) => name === "how-many");
    const values = isTaking ? { number: chips.find(({ checked }) => checked)?.value ?? 1 } : {};
    // A number is for one kind of foe.
    if (isTaking) chips[0].checked = true;
    session.enqueue(async () => {
      await perform(id, values);
      follow();
      if (action === "new_encounter" || action === "keep_encounter") nameBox.select();
    });
  }

  /** @param {string} opened */
  async function open(opened) {
    screen.opened = opened;
    say("");
    await session.redraw();
    follow();
  }

  function rename() {
    const name = nameBox.value;
    session.enqueue(() => screen.opened && perform("rename_encounter", { name }));
  }

  /** What was tapped or typed in the drawer before it closed still applies to it.
   * @param {Event} event */
  function noteClosed({ target }) {
    const drawer = /** @type {HTMLDialogElement} */ (target);
    if (!screen.opened || drawer.open) return;
    if (drawer.contains(nameBox) && nameBox.value !== shownName) rename();
    session.enqueue(() => (screen.opened = ""));
  }

  /** A bestiary links to `#foe=ID`. That leaves the address as it is used, so reload and Back add nobody. */
  function admitLinked() {
    const foe = new URLSearchParams(location.hash.slice(1)).get("foe");
    if (!foe || element.dataset.state !== "ready") return;
    history.replaceState(history.state, "", location.pathname + location.search);
    session.enqueue(async () => {
      if (await session.step({ command: "add_foe", foe })) screen.board.scrollIntoView({ block: "nearest" });
    });
  }

  session.atOnce.perform = press;
  session.commands.opens = ({ dataset }) => open(dataset.opens ?? "");
  element.addEventListener("answer", admitLinked, { signal });
  addEventListener("hashchange", admitLinked, { signal });
  nameBox.addEventListener("change", rename, { signal });
  nameBox.addEventListener("keydown", ({ key }) => key === "Enter" && nameBox.blur(), { signal });
  for (const drawer of drawers) drawer.addEventListener("close", noteClosed, { signal });
  element.addEventListener("answer", follow, { signal });
  return open;
}
