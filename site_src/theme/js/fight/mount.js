// Brings the fight screen to life: turns taps into the session's steps.
import { askingBox, connectBoxes } from "../core/boxes.js";
import { ActionForm } from "../core/form.js";
import { Session } from "../core/session.js";
import { openTable } from "../core/table.js";
import { Widget } from "../core/widget.js";
import { connectWakeLock } from "./awake.js";
import { connectDrawers } from "./drawers.js";
import { connectFiles } from "./files.js";
import { Forecast } from "./forecast.js";
import { connectLog } from "./log.js";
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
  const table = await openTable(element.dataset.fight ?? "");
  if (signal.aborted) return;
  const widget = new Widget(element);
  const screen = new Screen(widget, table, signal);
  const session = new Session(widget, table, () => screen, signal);
  const { drafts } = screen;
  const forms = [...element.querySelectorAll("form")].map((form) => new ActionForm(form, drafts, signal));
  const forecast = new Forecast(widget.find(".now > [data-forecast]"), widget.find(".thumb .brief"), session);
  const panel = widget.dialog("panel");
  let isMainWaiting = false;
  let { rows, records } = table.basis;

  /** Tells whether it was done.
   * @param {string} action @param {Pick<ActionForm, "refuse"> & {values: object}} [form] */
  async function perform(action, form) {
    const isMain = action === screen.mainButton.dataset.do && !form;
    const { title } = screen;
    const answer = await session.step({ command: "do", action, inputs: form?.values }, form?.refuse.bind(form));
    if (!answer) return false;
    if (answer.change) drafts.forms = drafts.forms.filter((draft) => draft.isLasting);
    if (isMain || title !== screen.title) screen.showPrompt();
    if (isMain) askingBox(screen.board)?.focus();
    return true;
  }

  /** @param {HTMLElement} button */
  function press(button) {
    const isMain = button === screen.mainButton;
    // On a slow phone, a second tap would answer a prompt that nobody has seen yet.
    if (isMain && isMainWaiting) return;
    isMainWaiting ||= isMain;
    const action = button.dataset.do ?? "";
    const isLast = button.closest("dialog") && !button.matches("[aria-pressed], [data-step]");
    session.enqueue(async () => {
      const isDone = await perform(action).finally(() => isMain && (isMainWaiting = false));
      if (isDone && isLast) screen.closeDialogs();
    });
  }

  /** @param {number} fighter */
  async function openPanel(fighter) {
    screen.panel = fighter;
    const isDrawn = await session.redraw();
    if (isDrawn && widget.find("[data-part=panel]").hasChildNodes()) panel.showModal();
    else screen.panel = undefined;
  }

  /** @param {HTMLElement} button */
  function openForm(button) {
    const { form: name, do: action = "", values = "{}" } = button.dataset;
    const owner = { action, title: titleOf(button), panel: panel.contains(button) ? screen.panel : undefined, opened: screen.opened };
    forms.find((form) => widget.dialog(`form-${name}`).contains(form.element))?.open(owner, JSON.parse(values));
  }

  /** Goes back to a form that was being filled in. @param {import("../core/drafts.js").FormDraft} draft */
  async function reopen(draft) {
    if (draft.panel) await openPanel(draft.panel);
    if (draft.opened) await openDrawer?.(draft.opened);
    const buttons = [...(draft.panel ? panel : screen.board).querySelectorAll("button")];
    const button = buttons.find(({ dataset }) => dataset.form && dataset.do === draft.action);
    if (button) openForm(button);
  }

  /** @param {HTMLElement} button */
  function cancel(button) {
    const draft = forms.find((form) => form.element.contains(button))?.discard();
    if (!draft?.isLasting) return;
    // A drawer would cover the offer.
    if (draft.opened) screen.closeDialogs();
    session.offerRestore("cancelled", () => {
      drafts.forms = [...drafts.forms, draft];
      return reopen(draft);
    });
  }

  /** @param {ActionForm} form */
  async function submit(form) {
    // A second Save may have been waiting behind the first.
    if (!form.isOpen || !(await perform(form.action, form))) return;
    form.discard();
    if (!screen.opened) screen.closeDialogs();
  }

  /** @param {MouseEvent} event */
  function click({ target }) {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    if (button.dataset.form) openForm(button);
    else if (button.dataset.panel) session.enqueue(() => openPanel(Number(button.dataset.panel)));
    else if (button.dataset.do) press(button);
  }

  function tellOfOtherTab() {
    const isChanged = table.basis.rows !== rows && table.records.get("fight") !== records.get("fight");
    ({ rows, records } = table.basis);
    if (!isChanged) return;
    widget.dismissNotices();
    widget.notice("other_tab");
  }

  Object.assign(session.atOnce, {
    cancel,
    dismiss: () => (widget.dismissNotices(), screen.keepFocus()),
    search: () => /** @type {HTMLElement} */ (document.querySelector("[data-search-open]")).click(),
    awake: connectWakeLock(widget.find("[data-action=awake]"), (name) => widget.notice(name), signal),
  });
  session.commands.clear = () => session.step({ command: "clear" });
  for (const form of forms) form.element.addEventListener("submit", () => session.enqueue(() => submit(form)), { signal });
  panel.addEventListener("close", () => panel.open || (screen.panel = undefined), { signal });
  element.addEventListener("click", click, { signal });
  element.addEventListener("click", closeFromOutside, { signal });
  element.addEventListener("answer", () => forecast.show(element.dataset.state === "ready" ? "" : null), { signal });
  table.watch(tellOfOtherTab, signal);
  connectBoxes(screen, drafts, () => session.show(), signal);
  connectLog(session, screen);
  connectFiles(session, screen);
  connectRules(element, widget.dialog("rule"), signal);
  const openDrawer = widget.find("[data-encounters]") ? connectDrawers(session, screen, perform) : undefined;
  screen.putBack();
  session.start();
  connectPlayersScreen(session);
  const leftOpen = drafts.forms.find((draft) => draft.isOpen);
  if (leftOpen) session.enqueue(() => element.dataset.state === "ready" && reopen(leftOpen));
}
