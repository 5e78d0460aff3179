// Brings a calculator's form to life. Python starts only when the form is used.
import { extraStyles } from "../extra-styles.js";
import { retry, watch } from "../python/client.js";
import { watchPositions } from "../rulings/settings.js";
import { ignoreDoubleTaps } from "../taps.js";
import { Calculator } from "./calculator.js";
import { connectControls } from "./controls.js";
import { markTyped } from "./faces.js";
import { Inputs, leaveLink } from "./inputs.js";
import { restoreTyped } from "./rescue.js";
import { clearOrphans } from "./roles.js";
import { completeLeads, reloadKeepingInputs, share } from "./sharing.js";
import { showPythonStatus } from "./status.js";
import { controlsOf, differing, readValues } from "./values.js";

/** @param {HTMLFormElement} form @param {AbortSignal} signal
 * @param {Awaited<ReturnType<typeof import("./pickers.js").loadPickers>>} [Pickers] Given where the device has characters. */
export function connect(form, signal, Pickers) {
  const calculator = new Calculator(form, signal);
  restoreTyped(form);
  const typedEarly = differing(readValues(form), calculator.firstValues);
  const inputs = new Inputs(calculator);

  /** @param {Element} button */
  const carried = (button) => JSON.parse(button.getAttribute("data-inputs") ?? "{}");
  const wake = () => form.dataset.state === "idle" && calculator.ensureAsked();
  const lead = () => completeLeads(calculator, inputs.visit.apart === "link", pickers?.leading);

  /** @param {Event} event */
  function edited(event) {
    const { target } = event;
    if (!(target instanceof HTMLElement) || target.closest("[data-shared-link]")) return;
    const roll = target.closest("[data-control=roll]");
    if (roll instanceof HTMLElement && target instanceof HTMLInputElement) markTyped(roll, target);
    if (roll) inputs.startBlow();
    const hasLost = clearOrphans(form);
    const told = event instanceof CustomEvent ? event.detail : undefined;
    const isTyped = !told && target instanceof HTMLInputElement && target.type === "text";
    inputs.changed(told ?? (hasLost ? "cleared" : undefined), isTyped ? target : undefined);
  }

  function answered() {
    lead();
    const next = form.dataset.stale ? null : form.querySelector("[data-ends=blow]");
    if (next) inputs.noteOutcome(carried(next));
  }

  /** @type {Record<string, (button: Element) => unknown>} */
  const actions = {
    retry,
    roll: (button) => calculator.roll(button),
    carry: (button) => calculator.isAnswered && inputs.carry(carried(button), button.matches("[data-ends=round]")),
    undo: () => inputs.back(),
    dismiss: () => inputs.undo.tell(),
    reset: () => inputs.reset(),
    share: () => share(calculator),
    reload: () => reloadKeepingInputs(calculator),
    adopt: () => inputs.adopt(),
    "own-inputs": () => (leaveLink(), inputs.openOwn(), inputs.changed()),
    "own-rulings": () => inputs.useOwnRulings(),
  };

  /** @type {Record<string, (event: Event) => unknown>} */
  const listeners = {
    input: edited,
    answer: answered,
    rolled: () => (inputs.startBlow(), inputs.changed()),
    "all-typed": () => inputs.undo.tell("all_typed"),
    // Not on pointerdown, which a reader's scrolling thumb sets off too.
    focusin: ({ target }) => isControl(target) && (inputs.undo.endStep(), wake()),
    click({ target }) {
      const button = target instanceof Element ? target.closest("[data-action]") : null;
      if (button) actions[button.getAttribute("data-action") ?? ""]?.(button);
    },
  };

  ignoreDoubleTaps(form, signal);
  connectControls(form, signal);
  showPythonStatus(form, signal);
  for (const [type, listener] of Object.entries(listeners)) {
    form.addEventListener(type, listener, { signal });
  }

  keepingFocus(form, () => inputs.open(typedEarly));
  const pickers = Pickers && new Pickers(calculator, inputs, signal);
  if (!calculator.isAnswered) {
    calculator.putBack();
    calculator.update();
  }
  pickers?.refresh();
  if (pickers) extraStyles();
  delete form.dataset.unchecked;

  const followAddress = () => (inputs.followAddress(), calculator.followSwitches());
  addEventListener("hashchange", followAddress, { signal });
  /** @param {Event} event */
  const switchLanguage = ({ target }) =>
    target instanceof Element && target.closest("[data-language-switch]") && inputs.handOver();
  addEventListener("click", switchLanguage, { signal, capture: true });
  watchPositions(() => calculator.followSwitches(), signal);
  watch(({ phase }) => phase === "ready" && calculator.ensureAsked(), signal);

  lead();
  const isInUse = form.contains(document.activeElement) && isControl(document.activeElement);
  if ("standalone" in form.dataset || isInUse) wake();
}

/** @param {EventTarget | null} target */
function isControl(target) {
  return target instanceof Element && target.matches("input, select, button");
}

/** Keeps the focus and the caret while a change replaces a list's rows.
 * @param {Element} form @param {() => void} change */
function keepingFocus(form, change) {
  const index = controlsOf(form).findIndex((control) => control === document.activeElement);
  const before = controlsOf(form)[index];
  change();
  const after = controlsOf(form)[index];
  if (!after || before.isConnected) return;
  after.focus({ preventScroll: true });
  if (after.type === "text") after.setSelectionRange(before.selectionStart, before.selectionEnd);
}
