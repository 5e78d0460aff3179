// How a form's controls behave under the thumb: steppers, presets, rows and folds.
import { nameWhatFoldsHold } from "./folds.js";
import { toggleSearch } from "./search.js";
import {
  addRow,
  clearField,
  controlsOf,
  fieldsOf,
  holderOf,
  mostRows,
  readField,
  readValues,
  replacePreset,
} from "./values.js";

const HOLD_DELAY_MS = 400;
const HOLD_REPEAT_MS = 70;

/** Each list's previous choice, which its `input` event no longer tells. @type {WeakMap<Element, string>} */
const lastPicks = new WeakMap();

/** @param {Element} control @param {"cleared" | "removed"} [loss] What the change took away. */
function announceInput(control, loss) {
  control.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: loss }));
}

/** @param {HTMLInputElement} input @param {number} direction */
function step(input, direction) {
  const { lowest, highest, stride } = input.dataset;
  const now = Number(input.value.replace(",", ".").replace(/[−–]/, "-").replace(/\s/g, "")) || 0;
  const next = Math.round((now + direction * Number(stride)) * 1000) / 1000;
  input.value = String(Math.min(Math.max(next, Number(lowest)), Number(highest)));
  announceInput(input);
}

/** Phone keypads have no minus key. @param {HTMLInputElement} input */
export function changeSign(input) {
  const digits = input.value.trim().replace(/^[-−–+]\s*/, "");
  const isNegative = /^\s*[-−–]/.test(input.value);
  input.value = isNegative ? digits : `-${digits === "0" ? "" : digits}`;
  if (input.value === "-") {
    input.focus();
    input.setSelectionRange(1, 1);
  }
  announceInput(input);
}

/** @param {HTMLButtonElement} button @param {HTMLElement} field */
function press(button, field) {
  const [input] = controlsOf(field);
  const { step: direction, sign, clear, search, action } = button.dataset;
  if (direction) step(input, Number(direction));
  else if (search) toggleSearch(field);
  else if (sign !== undefined) changeSign(input);
  else if (clear !== undefined && readField(field)) {
    if (field.contains(document.activeElement) && button.tabIndex < 0) input.focus();
    clearField(field);
    announceInput(input, "cleared");
  } else if (action === "add-row" && field.querySelectorAll("ol > li").length < mostRows(field)) {
    controlsOf(addRow(field))[0]?.focus();
    announceInput(field);
  } else if (action === "remove-row") {
    button.closest("li")?.remove();
    /** @type {HTMLElement} */ (field.querySelector("[data-action=add-row]")).focus({
      preventScroll: true,
    });
    announceInput(field, "removed");
  }
}

/** @param {EventTarget | null} target */
function fillFromPreset(target) {
  const field = target instanceof HTMLSelectElement && target.closest("[data-control=preset]");
  if (field) replacePreset(field, lastPicks.get(target), target.value);
}

/** Whether a field holds one of the wanted values. An empty one counts as "" and as false.
 * @param {unknown} value @param {unknown[]} wanted */
function holds(value, wanted) {
  return (value ? [value].flat() : ["", false]).some((held) => wanted.includes(held));
}

/** Shows the fields that apply, and names on each fold what is set inside it.
 * @param {Element} form */
export function refreshFields(form) {
  for (const set of form.querySelectorAll("[data-inputs-set]")) {
    const holder = holderOf(set);
    const conditional = fieldsOf(holder).filter((field) => field.dataset.shownWhen);
    const values = conditional.length ? readValues(holder) : {};
    for (const field of conditional) {
      field.hidden = !Object.entries(JSON.parse(field.dataset.shownWhen ?? "")).every(
        ([name, wanted]) => holds(values[name], wanted),
      );
    }
  }
  for (const select of form.querySelectorAll("select")) lastPicks.set(select, select.value);
  nameWhatFoldsHold(form);
}

/** Every change of a value ends in an `input` event on the form.
 * @param {HTMLElement} form @param {AbortSignal} signal */
export function connectControls(form, signal) {
  let holdTimer = 0;
  let wasHeld = false;

  /** @param {Event} event */
  function pressedKey({ target }) {
    const button = target instanceof Element ? target.closest("button") : null;
    const field = button?.closest("[data-field]");
    return button && field instanceof HTMLElement ? { button, field } : undefined;
  }

  /** @param {PointerEvent} event */
  function hold(event) {
    const key = pressedKey(event);
    wasHeld = false;
    if (!key?.button.dataset.step || event.button) return;
    const repeat = () => {
      wasHeld = true;
      press(key.button, key.field);
      holdTimer = setTimeout(repeat, HOLD_REPEAT_MS);
    };
    holdTimer = setTimeout(repeat, HOLD_DELAY_MS);
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const key = pressedKey(event);
    if (key && !(wasHeld && key.button.dataset.step)) press(key.button, key.field);
  }

  /** @param {KeyboardEvent} event */
  function type(event) {
    const input = event.target;
    if (!(input instanceof HTMLInputElement) || !input.dataset.stride) return;
    const nextDie = input.nextElementSibling;
    if (event.key === "Enter" && nextDie instanceof HTMLInputElement) nextDie.focus();
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction) {
      event.preventDefault();
      step(input, direction);
    }
  }

  /** Selects the number, so that typing replaces it. @param {FocusEvent} event */
  function selectNumber({ target }) {
    if (target instanceof HTMLInputElement && target.dataset.stride) target.select();
  }

  /** The keys beside a number leave the focus, and so the keypad, where it is.
   * @param {MouseEvent} event */
  function keepFocus(event) {
    if (pressedKey(event)?.button.tabIndex === -1) event.preventDefault();
  }

  const release = () => clearTimeout(holdTimer);
  form.addEventListener("pointerdown", hold, { signal });
  for (const end of ["pointerup", "pointercancel", "pointerout"]) {
    form.addEventListener(end, release, { signal });
  }
  signal.addEventListener("abort", release);
  form.addEventListener("mousedown", keepFocus, { signal });
  form.addEventListener("click", click, { signal });
  form.addEventListener("keydown", type, { signal });
  form.addEventListener("focusin", selectNumber, { signal });
  form.addEventListener("submit", (event) => event.preventDefault(), { signal });
  form.addEventListener(
    "input",
    ({ target }) => {
      fillFromPreset(target);
      refreshFields(form);
    },
    { signal },
  );
}
