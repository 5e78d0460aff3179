// How a form's controls behave under the thumb: steppers, presets and rows.
import { closest, find, listen } from "../dom.js";
import { addBlank, controlsOf, mostRows, rowsOf } from "./fields.js";
import { followPreset, refreshFields } from "./refresh.js";
import { toggleSearch } from "./search.js";
import { clearField, readField } from "./values.js";

const HOLD_DELAY_MS = 400;
const HOLD_REPEAT_MS = 70;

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

/** @param {HTMLElement} key A button within a field. */
function press(key) {
  const field = /** @type {HTMLElement} */ (key.closest("[data-field]"));
  const [input] = controlsOf(field);
  const { step: direction, sign, clear, search, action } = key.dataset;
  if (direction) step(input, Number(direction));
  else if (search) toggleSearch(field);
  else if (sign !== undefined) changeSign(input);
  else if (clear !== undefined && readField(field)) {
    if (field.contains(document.activeElement) && key.tabIndex < 0) input.focus();
    clearField(field);
    announceInput(input, "cleared");
  } else if (action === "add-row" && rowsOf(field).length < mostRows(field)) {
    controlsOf(addBlank(field))[0]?.focus();
    announceInput(field);
  } else if (action === "remove-row") {
    key.closest("li")?.remove();
    find(field, "[data-action=add-row]").focus({ preventScroll: true });
    announceInput(field, "removed");
  }
}

/** Arrows step a number, and Enter goes on to the next die. @param {KeyboardEvent} event */
function type(event) {
  const input = closest(event.target, "input");
  if (!input?.dataset.stride) return;
  const nextDie = input.nextElementSibling;
  if (event.key === "Enter" && nextDie instanceof HTMLInputElement) nextDie.focus();
  const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!direction) return;
  event.preventDefault();
  step(input, direction);
}

/** Selects the number, so that typing replaces it. @param {FocusEvent} event */
function selectNumber({ target }) {
  if (target instanceof HTMLInputElement && target.dataset.stride) target.select();
}

/** The keys beside a number leave the focus, and so the keypad, where it is. @param {MouseEvent} event */
function keepFocus(event) {
  if (closest(event.target, "[data-field] button")?.tabIndex === -1) event.preventDefault();
}

/** Every change of a value ends in an `input` event on the form.
 * @param {HTMLElement} form @param {AbortSignal} signal
 * @param {(event: Event) => void} [changed] Must refresh the fields. */
export function connectControls(form, signal, changed = () => refreshFields(form)) {
  let holdTimer = 0;
  let wasHeld = false;
  const release = () => clearTimeout(holdTimer);

  /** @param {PointerEvent} event */
  function hold({ target, button }) {
    const key = closest(target, "[data-field] [data-step]");
    wasHeld = false;
    if (!key || button) return;
    const repeat = () => {
      wasHeld = true;
      press(key);
      holdTimer = setTimeout(repeat, HOLD_REPEAT_MS);
    };
    holdTimer = setTimeout(repeat, HOLD_DELAY_MS);
  }

  /** @param {MouseEvent} event */
  function click({ target }) {
    const key = closest(target, "[data-field] button");
    if (key && !(wasHeld && key.dataset.step)) press(key);
  }

  /** @param {Event} event */
  function input(event) {
    const preset = closest(event.target, "[data-control=preset]");
    if (preset) followPreset(preset);
    changed(event);
  }

  form.addEventListener("pointerdown", hold, { signal });
  listen(form, ["pointerup", "pointercancel", "pointerout"], release, { signal });
  signal.addEventListener("abort", release);
  form.addEventListener("mousedown", keepFocus, { signal });
  form.addEventListener("click", click, { signal });
  form.addEventListener("keydown", type, { signal });
  form.addEventListener("focusin", selectNumber, { signal });
  form.addEventListener("submit", (event) => event.preventDefault(), { signal });
  form.addEventListener("input", input, { signal });
}
