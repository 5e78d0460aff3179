// Brings the fight screen to life: turns taps into the session's steps.
import { download, onFilePicked, textOf } from "../core/files.js";
import { connectForms } from "../core/form.js";
import { Session } from "../core/session.js";
import { connectWakeLock } from "./awake.js";
import { connectDrawers } from "./drawers.js";
import { connectForecast } from "./forecast.js";
import { connectPlayersScreen } from "./players.js";
import { connectRules } from "./rules.js";
import { Screen } from "./screen.js";

/** A button's words, after whom or what they are about. @param {HTMLElement} button */
function titleOf(button) {
  const fighter = button.closest("dialog")?.querySelector(".name")?.textContent;
  const about = fighter ?? button.closest(".asked, .picks")?.getAttribute("aria-label");
  const label = button.querySelector("span")?.textContent ?? button.textContent;
  return [about, label?.replace(/…$/, "")].filter(Boolean).join(": ");
}

/** A tap outside a dialog closes it, unless something may be typed in it. @param {MouseEvent} event */
function closeFromOutside({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement) || target.querySelector("form")) return;
  const { top, right, bottom, left } = target.getBoundingClientRect();
  if (clientY < top || clientY > bottom || clientX < left || clientX > right) target.close();
}

/** @param {HTMLElement} element @param {AbortSignal} signal */
export async function mount(element, signal) {
  const session = new Session(element, signal);
  const screen = new Screen(session);
  await screen.open();
  if (signal.aborted) return;
  session.start(() => screen);
  const { table } = session;
  const { drafts } = screen;
  const forms = connectForms(session, drafts, submit, reopen);
  const showForecast = connectForecast(session, session.find(".now > [data-forecast]"), session.find(".thumb .brief"));
  const openDrawer = session.find("[data-encounters]") ? connectDrawers(session, screen, perform) : undefined;
  const panel = session.dialog("panel");
  let { rows, records } = table.basis;

  /** Tells whether it was done.
   * @param {string} action @param {{values: object, refuse: import("../core/session.js").Refuse}} [form] */
  async function perform(action, form) {
    const isMain = action === screen.mainButton.dataset.do && !form;
    const { title } = screen;
    const answer = await session.step({ command: "do", action, inputs: form?.values }, { refuse: form?.refuse });
    if (!answer || (form && !(await answer.isApplied))) return false;
    if (answer.change) drafts.forms = drafts.forms.filter((draft) => draft.isLasting);
    if (isMain || title !== screen.title) screen.showPrompt();
    if (isMain) screen.boxes.find((box) => box.dataset.kept && !box.value)?.focus();
    return true;
  }

  /** @param {HTMLElement} button */
  function press(button) {
    const action = button.dataset.do ?? "";
    const isLast = button.closest("dialog") && !button.matches("[aria-pressed], [data-step]");
    if (button === screen.mainButton) session.enqueueOnce(screen, () => perform(action));
    else session.enqueue(async () => (await perform(action)) && isLast && screen.closeDialogs());
  }

  /** @param {number} fighter */
  async function openPanel(fighter) {
    screen.panel = fighter;
    const isDrawn = await session.redraw();
    if (isDrawn && session.find("[data-part=panel]").hasChildNodes()) panel.showModal();
    else screen.panel = undefined;
  }

  /** @param {HTMLElement} button */
  function openForm(button) {
    const { form: name, do: action = "", values = "{}" } = button.dataset;
    const owner = { action, title: titleOf(button), panel: panel.contains(button) ? screen.panel : undefined, opened: screen.opened };
    forms.find((form) => session.dialog(`form-${name}`).contains(form.element))?.open(owner, JSON.parse(values));
  }

  /** Goes back to a form that was being filled in. @param {import("../core/drafts.js").FormDraft} draft */
  async function reopen(draft) {
    if (element.dataset.state !== "ready") return;
    if (draft.panel) await openPanel(draft.panel);
    if (draft.opened) await openDrawer?.(draft.opened);
    const buttons = [...(draft.panel ? panel : screen.board).querySelectorAll("button")];
    const button = buttons.find(({ dataset }) => dataset.form && dataset.do === draft.action);
    if (button) openForm(button);
  }

  /** @param {import("../core/form.js").ActionForm} form */
  async function submit(form) {
    if (!(await perform(form.action, form))) return;
    form.discard();
    if (!screen.opened) screen.closeDialogs();
  }

  function tellOfOtherTab() {
    const isChanged = table.basis.rows !== rows && table.records.get("fight") !== records.get("fight");
    ({ rows, records } = table.basis);
    if (!isChanged) return;
    session.dismissNotices();
    session.notice("other_tab");
  }

  Object.assign(session.atOnce, {
    do: press,
    form: openForm,
    dismiss: () => (session.dismissNotices(), screen.keepFocus()),
    search: () => /** @type {HTMLElement} */ (document.querySelector("[data-search-open]")).click(),
  });
  session.commands.panel = ({ dataset }) => openPanel(Number(dataset.panel));
  session.commands.clear = () => session.step({ command: "clear" });
  panel.addEventListener("close", () => panel.open || (screen.panel = undefined), { signal });
  element.addEventListener("click", closeFromOutside, { signal });
  element.addEventListener("answer", () => showForecast(element.dataset.state === "ready" ? "" : null), { signal });
  table.watch(tellOfOtherTab, signal);
  screen.connectLog();
  connectFiles(session, screen);
  for (const connect of [connectRules, connectWakeLock, connectPlayersScreen]) connect(session);
}

/** Saves the fight to a file, and loads one. @param {Session} session @param {Screen} screen */
function connectFiles(session, screen) {
  const { table } = session;
  /** The revisions that the last loading added. @type {import("../core/table.js").Revision[]} */
  let loaded = [];

  async function save() {
    await table.readWholeHistory();
    const answer = await session.change("fight", { command: "export", done: table.done, undone: table.undone });
    if (answer) download(`harcrend-fight-${table.game}`, answer.text);
  }

  /** @param {File} file */
  async function load(file) {
    session.dismissNotices();
    if (file.size > session.limits.largestFile) return session.notice("too_large");
    const text = await textOf(file).catch(() => undefined);
    if (text === undefined) return session.notice("unopened");
    const answer = await session.step({ command: "import", text });
    if (!(await answer?.isApplied)) return;
    loaded = answer.change.done?.filter(screen.undoes) ?? [];
    session.notice("imported", answer.notice);
    screen.showPrompt();
  }

  /** Edits that were made since, in any tab, stay. */
  async function undoLoading() {
    await table.readWholeHistory();
    const newest = table.done.filter(screen.undoes).slice(-loaded.length);
    if (JSON.stringify(newest) === JSON.stringify(loaded)) await session.travel("undo", newest.reverse());
    else session.overtaken();
  }

  Object.assign(session.commands, { export: save, "undo-import": undoLoading });
  session.atOnce.import = () => session.find("[type=file]").click();
  onFilePicked(session, load);
}
