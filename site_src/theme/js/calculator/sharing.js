// Links out of a calculator.
import { offerLink, toFragment } from "./link.js";
import { tabId } from "./memory.js";
import { readValues } from "./values.js";

/** @typedef {import("./calculator.js").Calculator} Calculator */

/** All the inputs and rulings, so that a link outlives a change of the site's defaults.
 * @param {Calculator} calculator */
function fragmentOf({ name, form, rulings }) {
  return toFragment({ calculator: name, inputs: readValues(form), rulings });
}

/** @param {Calculator} calculator */
export function share(calculator) {
  const { form } = calculator;
  const ownPage = form.querySelector(".calculator-title")?.querySelector("a");
  const url = (ownPage?.href ?? location.origin + location.pathname) + fragmentOf(calculator);
  return offerLink(/** @type {HTMLElement} */ (form.querySelector("[data-shared-link]")), url);
}

/** The address carries the inputs over, even where storage is blocked.
 * @param {Calculator} calculator */
export function reloadKeepingInputs(calculator) {
  history.replaceState(history.state, "", fragmentOf(calculator));
  location.reload();
}

/** Puts each lead's inputs into its address.
 * @param {Calculator} calculator @param {boolean} isBorrowed Whether these came by a shared link.
 * @param {import("./link.js").Led["who"]} [who] */
export function completeLeads({ form, linkedRulings }, isBorrowed, who) {
  for (const link of form.querySelectorAll("a")) {
    const { lead, inputs } = link.dataset;
    if (!lead || !inputs) continue;
    const linked = { calculator: lead, inputs: JSON.parse(inputs), rulings: linkedRulings, who };
    const own = isBorrowed ? {} : { tab: tabId(), blow: form.dataset.blow };
    link.hash = toFragment({ ...linked, ...own, merge: true });
  }
}
