// Messages about bad input, each at its field.
import { element, findAll } from "../dom.js";
import { controlsOf, fieldAt, labelOf } from "./fields.js";
import { ASKED_ROLL } from "./rolls.js";

/** @typedef {{field: string, path?: string, message: string}} Fault */

let faultsMade = 0;

/** Replaces the messages in a form, and gives the first in a line of its own.
 * @param {Element} form @param {Fault[]} faults */
export function showFaults(form, faults) {
  for (const old of findAll(form, ".fault")) old.remove();
  for (const control of findAll(form, "[aria-invalid]")) {
    control.ariaInvalid = null;
    control.removeAttribute("aria-describedby");
  }
  const lines = faults.map(({ field: name, path, message }) => {
    const field = fieldAt(form, path ?? name);
    if (!field) return message;
    // A roll that is out of sight may be asked for again, and refused.
    if (field.matches(ASKED_ROLL)) field.hidden = false;
    const note = field.appendChild(element("p", { className: "fault", id: `_fault-${++faultsMade}` }, message));
    for (const control of controlsOf(field)) {
      control.ariaInvalid = "true";
      control.setAttribute("aria-describedby", note.id);
    }
    field.closest(".fold")?.setAttribute("open", "");
    const label = labelOf(field)?.textContent?.trim();
    return label ? `${label}: ${message}` : message;
  });
  return lines[0] ?? "";
}
