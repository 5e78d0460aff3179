// The boxes for real rolls. Each shows the draft that has its key, and no other.
import { isDoublePress } from "../taps.js";

/** @param {Element} board @returns {HTMLInputElement[]} */
function boxesOn(board) {
  return [...board.querySelectorAll("input")].filter((input) => input.dataset.entry);
}

/** Dice that are kept stand before their box, which holds only the next.
 * @param {Element} board @param {Record<string, string>} rolls */
export function fillBoxes(board, rolls) {
  for (const box of boxesOn(board)) {
    const { entry = "", kept = "" } = box.dataset;
    const text = rolls[entry] ?? "";
    const rest = text.startsWith(kept) ? text.slice(kept.length) : text;
    if (box.value !== rest) box.value = rest;
  }
}

/** The first box that waits for one more die. @param {Element} board */
export function askingBox(board) {
  return boxesOn(board).find((box) => box.dataset.kept && !box.value);
}

/**
 * @param {{board: HTMLElement, buttonOf(box: HTMLInputElement): HTMLElement}} screen Each box has a
 *   button that sends it.
 * @param {import("./drafts.js").Drafts} drafts
 * @param {() => void} redraw @param {AbortSignal} signal
 */
export function connectBoxes(screen, drafts, redraw, signal) {
  const { board } = screen;
  /** @type {KeyboardEvent | undefined} */
  let lastSending;

  /** @param {EventTarget | null | undefined} target */
  const boxAt = (target) => boxesOn(board).find((box) => box === target);

  /** @param {Event} event */
  function keep({ target }) {
    const box = boxAt(target);
    lastSending = undefined;
    if (box) drafts.retype({ [box.dataset.entry ?? ""]: (box.dataset.kept ?? "") + box.value });
  }

  /** Puts the last kept die back into the box, to be corrected. @param {HTMLInputElement} box */
  function takeBack(box) {
    const { entry = "", kept = "" } = box.dataset;
    drafts.retype({ [entry]: kept.slice(0, -1) });
    box.focus();
    redraw();
  }

  /** Enter goes to the next box of the same button, and from the last to that button.
   * @param {KeyboardEvent} event */
  function press(event) {
    const box = boxAt(event.target);
    if (box?.dataset.kept && !box.value && event.key === "Backspace") {
      // Even in an empty box the key may count as input, which would keep the die again.
      event.preventDefault();
      takeBack(box);
    }
    if (!box || event.key !== "Enter" || isDoublePress(event, lastSending)) return;
    const button = screen.buttonOf(box);
    const fellows = boxesOn(board).filter((each) => screen.buttonOf(each) === button);
    const later = fellows.slice(fellows.indexOf(box) + 1);
    const next = later.find((each) => each.dataset.kept || !box.dataset.kept);
    if (next) return next.focus();
    lastSending = event;
    button.click();
  }

  /** @param {MouseEvent} event */
  function click({ target }) {
    const kept = target instanceof Element ? target.closest("[data-action=take-back]") : null;
    const box = boxAt(kept?.nextElementSibling);
    if (box) takeBack(box);
  }

  /** The keypad stays up from one typed roll to the next. @param {MouseEvent} event */
  function keepKeypad(event) {
    const box = boxAt(document.activeElement);
    const isSent = box && event.target instanceof Node && screen.buttonOf(box).contains(event.target);
    if (isSent) event.preventDefault();
  }

  // What is typed in another tab counts here too, so it must be seen here.
  drafts.watch(() => fillBoxes(board, drafts.rolls), signal);
  board.addEventListener("input", keep, { signal });
  board.addEventListener("keydown", press, { signal });
  board.addEventListener("click", click, { signal });
  board.addEventListener("mousedown", keepKeypad, { signal });
}
