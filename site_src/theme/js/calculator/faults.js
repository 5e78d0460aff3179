// Messages about bad input, each at its field.
import { controlsOf, fieldAt } from "./values.js";

/** @typedef {{field: string, path?: string, message: string}} Fault */

let faultsMade = 0;

/** Replaces the messages in a form, and gives the first in a line of its own.
 * @param {Element} form @param {Fault[]} faults */
export function showFaults(form, faults) {
  for (const old of form.querySelectorAll(".fault")) old.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
  const lines = faults.map(({ field: name, path, message }) => {
    const field = fieldAt(form, path ?? name);
    if (!field) return message;
    // A roll that is out of sight may be asked for again, and refused.
    if (field.matches("[data-control=rolls] *")) field.removeAttribute("hidden");
    const note = document.createElement("p");
    Object.assign(note, { className: "fault", id: `_fault-${++faultsMade}`, textContent: message });
    field.append(note);
    for (const control of controlsOf(field)) {
      control.setAttribute("aria-invalid", "true");
      control.setAttribute("aria-describedby", note.id);
    }
    field.closest(".fold")?.setAttribute("open", "");
    const label = field.querySelector("legend, label:not(.chip), .chip span")?.firstChild;
    return label ? `${label.textContent?.trim()}: ${message}` : message;
  });
  return lines[0] ?? "";
}
