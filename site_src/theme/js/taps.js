// Makes a double tap count once.
import { closest, listen } from "./dom.js";

/** Nobody reads what a tap did and answers it this soon, with the finger in the same place. */
const DOUBLE_TAP_MS = 350;
const SAME_PLACE_PX = 30;

/**
 * Swallows the second half of a double tap on one of a widget's buttons, wherever it lands: the
 * first may have put something else under the finger. A tap elsewhere or after any key counts at
 * once, and so does every tap on a stepper.
 * @param {Element} widget @param {AbortSignal} signal
 */
export function ignoreDoubleTaps(widget, signal) {
  /** @type {MouseEvent | undefined} */
  let first;
  let isMouse = false;

  /** A mouse counts its own clicks, which not every touch screen does. @param {MouseEvent} event */
  function isSecond({ detail, timeStamp, clientX, clientY }) {
    return (
      first !== undefined &&
      detail >= (isMouse ? 2 : 1) &&
      timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
      Math.hypot(clientX - first.clientX, clientY - first.clientY) < SAME_PLACE_PX
    );
  }

  /** @param {MouseEvent} event */
  function click(event) {
    if (isSecond(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.detail) {
      const button = closest(event.target, "button");
      first = button && widget.contains(button) && !button.dataset.step ? event : undefined;
    }
  }

  const options = { capture: true, signal };
  addEventListener("pointerdown", (event) => (isMouse = event.pointerType === "mouse"), options);
  // It would move the focus, and with that the keypad.
  addEventListener("mousedown", (event) => isSecond(event) && event.preventDefault(), options);
  addEventListener("click", click, options);
  listen(window, ["keydown", "beforeinput"], () => (first = undefined), options);
}

/** Whether a key press repeats the one before it: held down, or struck twice.
 * @param {KeyboardEvent} event @param {KeyboardEvent | undefined} last */
export function isDoublePress({ key, repeat, timeStamp }, last) {
  return repeat || (key === last?.key && timeStamp - last.timeStamp < DOUBLE_TAP_MS);
}
