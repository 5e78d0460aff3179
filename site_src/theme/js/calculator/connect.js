// Brings a calculator's form to life. Python starts only when the form is used.
import { closest, find, findAll, keepInHistory } from "../dom.js";
import { connectControls } from "../form/controls.js";
import { controlsOf } from "../form/fields.js";
import { clearOrphans } from "../form/refresh.js";
import { markTyped } from "../form/rolls.js";
import { readValues } from "../form/values.js";
import { retry, watch } from "../python/client.js";
import { showPythonStatus } from "../python/status.js";
import { watchPositions } from "../rulings/settings.js";
import { ignoreDoubleTaps } from "../taps.js";
import { Calculator } from "./calculator.js";
import { offerLink, toFragment } from "./link.js";
import { tabId } from "./memory.js";

const CONTROL = "input, select, button";

/** @param {HTMLElement} button A lead, or one that goes on to the next blow or round. */
const inputsOf = (button) => JSON.parse(button.dataset.inputs ?? "{}");

/** @param {HTMLFormElement} form @param {AbortSignal} signal
 * @param {(calculator: Calculator) => import("./pickers.js").Pickers} [connectPickers] Where there are characters. */
export function connect(form, signal, connectPickers) {
  restoreTyped(form);
  const calculator = new Calculator(form, signal);
  const { inputs } = calculator;
  const { state } = inputs;
  const wake = () => form.dataset.state === "idle" && calculator.update();
  const catchUp = () => calculator.isAnswered || calculator.update();
  /** All the inputs and rulings, so that a link outlives a change of the site's defaults. */
  const fragment = () => toFragment({ calculator: inputs.name, inputs: readValues(form), rulings: inputs.rulings });

  /** @param {Event} event */
  function edited(event) {
    const [box, roll] = [closest(event.target, "input"), closest(event.target, "[data-control=roll]")];
    if (roll && box) markTyped(roll, box);
    if (roll) state.startBlow();
    const hasLost = clearOrphans(form);
    const told = event instanceof CustomEvent ? event.detail : undefined;
    if (told) inputs.changed(told);
    else inputs.changed(hasLost ? "cleared" : undefined, box?.type === "text" ? box : undefined);
  }

  /** Puts each lead's inputs into its address. */
  function completeLeads() {
    const { rulings, apart } = inputs.visit;
    for (const link of findAll(form, "a")) {
      const { lead } = link.dataset;
      if (!lead || !link.dataset.inputs) continue;
      const linked = { calculator: lead, inputs: inputsOf(link), rulings, who: pickers?.leading };
      const own = apart === "link" ? {} : { tab: tabId(), blow: state.blow };
      link.hash = toFragment({ ...linked, ...own, merge: true });
    }
  }

  function answered() {
    completeLeads();
    const [next] = findAll(form, "[data-ends=blow]");
    if (next && !form.dataset.stale) inputs.noteOutcome(inputsOf(next));
  }

  /** Not on pointerdown, which a reader's scrolling thumb sets off too. @param {Event} event */
  function focused({ target }) {
    if (!closest(target, CONTROL)) return;
    state.typedIn = undefined;
    wake();
  }

  /** @type {Record<string, (button: HTMLElement) => unknown>} */
  const actions = {
    retry,
    roll: (button) => calculator.roll(button),
    carry: (button) => calculator.isAnswered && inputs.carry(inputsOf(button), button.dataset.ends === "round"),
    undo: () => inputs.undo(),
    dismiss: () => state.tell(),
    reset: () => inputs.reset(),
    adopt: () => inputs.adopt(),
    "own-inputs": () => inputs.useOwnInputs(),
    "own-rulings": () => inputs.useOwnRulings(),
    share() {
      const ownPage = form.querySelector(".calculator-title")?.querySelector("a")?.href;
      offerLink(find(form, "[data-shared-link]"), (ownPage ?? location.origin + location.pathname) + fragment());
    },
    reload() {
      // The address carries the inputs over, even where storage is blocked.
      history.replaceState(history.state, "", fragment());
      location.reload();
    },
  };

  /** @param {Event} event */
  function click({ target }) {
    const button = closest(target, "[data-action]");
    if (button) actions[button.dataset.action ?? ""]?.(button);
  }

  function followAddress() {
    inputs.followAddress();
    catchUp();
  }

  /** @param {Event} event */
  const switchLanguage = ({ target }) => closest(target, "[data-language-switch]") && inputs.handOver();

  ignoreDoubleTaps(form, signal);
  connectControls(form, signal, edited);
  showPythonStatus(form, signal);
  form.addEventListener("answer", answered, { signal });
  form.addEventListener("focusin", focused, { signal });
  form.addEventListener("click", click, { signal });
  addEventListener("hashchange", followAddress, { signal });
  addEventListener("click", switchLanguage, { signal, capture: true });

  inputs.open();
  const pickers = connectPickers?.(calculator);
  if (!calculator.isAnswered) {
    calculator.putBack();
    calculator.update();
  }
  pickers?.refresh();
  completeLeads();
  delete form.dataset.unchecked;
  watchPositions(catchUp, signal);
  watch(({ phase }) => phase === "ready" && calculator.update(), signal);
  const isInUse = form.contains(closest(document.activeElement, CONTROL));
  if ("standalone" in form.dataset || isInUse) wake();
}

/** Puts back what was typed before a reload, while this code could not be had; see mount.js.
 * @param {HTMLFormElement} form */
function restoreTyped(form) {
  const mark = `typed:${form.dataset.calculator}`;
  /** @type {string[][] | undefined} */
  const entries = history.state?.[mark];
  if (!entries) return;
  keepInHistory(mark, undefined);
  for (const control of controlsOf(form)) {
    const isChip = ["checkbox", "radio"].includes(control.type);
    const index = entries.findIndex(([name, value]) => name === control.name && (!isChip || value === control.value));
    if (isChip) control.checked = index >= 0;
    else if (index >= 0) control.value = entries.splice(index, 1)[0][1];
  }
}
