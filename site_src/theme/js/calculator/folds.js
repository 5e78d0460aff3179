// Nothing unseen changes an answer, so a fold names what is set inside it.
// The build writes the same words for the first values, in harcrend/embeds/form_views.py.
import { controlsOf, readField, unsetValue } from "./values.js";

/** @param {Element} form */
export function nameWhatFoldsHold(form) {
  for (const summary of form.querySelectorAll("[data-fold-holds]")) {
    const fields = summary.closest("details:not(.opener), form")?.querySelectorAll("[data-field]") ?? [];
    const text = [.../** @type {NodeListOf<HTMLElement>} */ (fields)]
      .filter((field) => !field.closest("[data-field][hidden]"))
      .flatMap(wordsFor)
      .join(", ");
    if (summary.textContent === text) continue;
    summary.textContent = text;
    // Only the sample values may be cut short.
    summary.parentElement?.classList.remove("brief");
  }
}

/** Names the picked characters above a folded calculator's answer.
 * @param {Element} form @param {{name: string, isEdited: boolean}[]} characters */
export function nameCharacters(form, characters) {
  const line = form.querySelector("[data-names]");
  const edited = line?.getAttribute("data-edited");
  const names = characters.map(({ name, isEdited }) => (isEdited ? `${name} (${edited})` : name));
  line?.replaceChildren(names.join(" · "));
}

/** @param {HTMLElement} field @returns {string[]} */
function wordsFor(field) {
  const { control } = field.dataset;
  if (control === "group" || control === "rows" || control === "rolls") return [];
  const value = readField(field);
  if (!value || value === unsetValue(field)) return [];
  const label = field.querySelector("legend, label:not(.chip), .chip span")?.firstChild;
  const name = label?.textContent?.trim() ?? "";
  if (control === "flag") return [name];
  const ticked = controlsOf(field).filter((each) => each.checked);
  const chips = ticked.map((each) => each.nextElementSibling?.textContent ?? "");
  if (control === "choices") return chips;
  const text = chips[0] ?? field.querySelector("option:checked")?.textContent;
  if (!text || /^\d+$/.test(text)) return [`${name} ${text ?? value}`];
  const speaksForItself = control === "preset" || text.toLowerCase().includes(name.toLowerCase());
  return [speaksForItself ? text : `${name} – ${text}`];
}
