// Brings the fight screen to life: turns taps into the session's commands.
import { showPythonStatus } from "../calculator/status.js";
import { Campaign } from "../campaign/campaign.js";
import { connectDrawers } from "../campaign/drawers.js";
import { connectSafety } from "../campaign/safety.js";
import { retry } from "../python/client.js";
import { watchPositions } from "../rulings/settings.js";
import { ignoreDoubleTaps } from "../taps.js";
import { connectWakeLock } from "./awake.js";
import { connectBoxes } from "./boxes.js";
import { Drafts } from "./drafts.js";
import { download } from "./files.js";
import { Forecast } from "./forecast.js";
import { ActionForm } from "./form.js";
import { written } from "./history.js";
import { connectRules } from "./rules.js";
import { Screen } from "./screen.js";
import { Session } from "./session.js";
import { storeOf } from "./store.js";

/** @param {HTMLElement} widget @param {AbortSignal} signal */
export function mount(widget, signal) {
  const game = widget.dataset.fight ?? "";
  const store = storeOf(game, JSON.parse(widget.dataset.format ?? ""));
  const drafts = new Drafts(game);
  const screen = new Screen(widget, drafts);
  const campaign = widget.querySelector("[data-campaign]") ? new Campaign(game) : undefined;
  const session = new Session(screen, store, drafts, campaign, signal);
  const current = () => campaign?.current(store.history) ?? store.history;
  const forms = [...widget.querySelectorAll("form")].map(
    (element) => new ActionForm(element, drafts, signal),
  );
  const forecast = new Forecast(screen.find(".now > [data-forecast]"), screen.find(".thumb .brief"), game);
  const filePicker = /** @type {HTMLInputElement} */ (screen.find("[type=file]"));
  const show = () => session.enqueue(() => session.show());
  const restore = () => session.enqueue(() => session.restore());
  /** @param {string} notice @param {() => () => unknown} change Gives what takes it back. */
  const risk = (notice, change) => session.enqueue(() => session.risk(notice, change));

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const commands = {
    undo: () => session.enqueue(() => session.undo()),
    redo: () => session.enqueue(() => session.redo()),
    log: () => session.enqueue(() => session.openLog()),
    earlier: () => session.enqueue(() => session.extendLog()),
    search: () => /** @type {HTMLElement} */ (document.querySelector("[data-search-open]")).click(),
    close: (button) => button.closest("dialog")?.close(),
    cancel,
    dismiss: () => (screen.dismissNotices(), screen.keepFocus()),
    export: () => download(`${store.format.name}-${game}`, written(current(), store.format, game)),
    import: () => filePicker.click(),
    clear: () => session.enqueue(() => session.clear()),
    restore,
    "undo-import": restore,
    shorten: () => risk("shortened", () => store.shorten()),
    adopt: () => risk("adopted", () => store.adopt()),
    "export-unreadable": () => download(`unreadable-${game}`, store.unreadableText),
    "discard-unreadable": () => risk("discarded", () => store.discardUnreadable()),
    awake: connectWakeLock(screen.find("[data-action=awake]"), (name) => screen.notice(name), signal),
    retry: () => (retry(), show()),
    reload: () => location.reload(),
    ...(campaign && connectSafety(campaign, session, screen, signal)),
  };

  /** @param {HTMLElement} button */
  function openForm(button) {
    const dialog = screen.dialog(`form-${button.dataset.form}`);
    const panel = button.closest("dialog") ? session.panel : undefined;
    forms.find((form) => dialog.contains(form.element))?.open(button, panel);
  }

  /** Goes back to a form that was being filled in. @param {import("./drafts.js").FormDraft} [draft] */
  async function reopen(draft) {
    if (!draft) return;
    if (draft.panel) await session.openPanel(draft.panel);
    const holder = draft.panel ? screen.dialog("panel") : screen.board;
    const button = [...holder.querySelectorAll("button")].find(
      ({ dataset }) => dataset.form && dataset.do === draft.action,
    );
    if (button) openForm(button);
  }

  /** @param {HTMLElement} button */
  function cancel(button) {
    const draft = forms.find((form) => form.element.contains(button))?.discard();
    if (!draft?.isLasting) return;
    risk("cancelled", () => () => {
      drafts.forms = [...drafts.forms, draft];
      return reopen(draft);
    });
  }

  let isMainWaiting = false;

  /** @param {HTMLElement} button */
  function perform(button) {
    const isMain = button === screen.mainButton;
    // On a slow phone, a second tap would answer a prompt that nobody has seen yet.
    if (isMain && isMainWaiting) return;
    isMainWaiting ||= isMain;
    const action = button.dataset.do ?? "";
    const isLast = button.closest("dialog") && !button.matches("[aria-pressed], [data-step]");
    session.enqueue(async () => {
      try {
        if ((await session.perform(action)) && isLast) screen.closeDialogs();
      } finally {
        if (isMain) isMainWaiting = false;
      }
    });
  }

  /** @param {ActionForm} form */
  function submit(form) {
    session.enqueue(async () => {
      // A second Save may have been waiting behind the first.
      if (!form.isOpen || !(await session.perform(form.action, form))) return;
      form.discard();
      screen.closeDialogs();
    });
  }

  /** @param {MouseEvent} event */
  function click({ target }) {
    if (!(target instanceof Element)) return;
    const button = target.closest("button");
    const { do: action, form, panel, action: command = "" } = button?.dataset ?? {};
    if (!button) return;
    if (form) openForm(button);
    else if (panel) session.enqueue(() => session.openPanel(Number(panel)));
    else if (action) perform(button);
    else commands[command]?.(button);
  }

  /** A tap outside a dialog closes it, unless something may be typed in it. @param {MouseEvent} event */
  function closeFromOutside({ target, clientX, clientY }) {
    if (!(target instanceof HTMLDialogElement) || target.querySelector("form")) return;
    const { top, right, bottom, left } = target.getBoundingClientRect();
    if (clientY < top || clientY > bottom || clientX < left || clientX > right) target.close();
  }

  function importFile() {
    const [file] = filePicker.files ?? [];
    if (file) session.enqueue(() => session.import(file).finally(() => (filePicker.value = "")));
  }

  for (const form of forms) form.element.addEventListener("submit", () => submit(form), { signal });
  const panel = screen.dialog("panel");
  panel.addEventListener("close", () => panel.open || (session.panel = undefined), { signal });
  widget.addEventListener("click", click, { signal });
  widget.addEventListener("click", closeFromOutside, { signal });
  filePicker.addEventListener("change", importFile, { signal });
  const foresee = () => forecast.show(widget.dataset.state === "ready" ? current().state : null);
  widget.addEventListener("answer", foresee, { signal });
  signal.addEventListener("abort", () => forecast.close());
  const follow = () => session.enqueue(() => session.follow());
  addEventListener("storage", ({ key }) => [store.key, null].includes(key) && follow(), { signal });
  addEventListener("pageshow", follow, { signal });
  ignoreDoubleTaps(widget, signal);
  connectBoxes(screen, drafts, show, signal);
  if (campaign) connectDrawers(campaign, session, screen, signal);
  connectRules(widget, screen.dialog("rule"), signal);
  // A screen that is turned may bring the log into view, which every command ends by filling.
  const logWatcher = new ResizeObserver(() => screen.isLogInView && session.enqueue(() => {}));
  logWatcher.observe(screen.dialog("log"));
  signal.addEventListener("abort", () => logWatcher.disconnect());
  watchPositions(show, signal);
  showPythonStatus(widget, signal);
  session.showSafety();
  session.putBack();
  const leftOpen = drafts.forms.find((draft) => draft.isOpen);
  session.enqueue(async () => (await session.show()) && reopen(leftOpen));
}
