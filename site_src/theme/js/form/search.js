// Finds an option of a long list by a few letters of its name, or of its group's.
import { element, find } from "../dom.js";

const MOST_SHOWN = 6;

/** Accents and capitals do not count. @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Names that start as typed come first, and those found only by their group last.
 * @param {HTMLSelectElement} select @param {string} typed */
function matches(select, typed) {
  const query = folded(typed).trim();
  /** @param {string} text */
  const isWithin = (text) => query.split(/\s+/).every((word) => text.includes(word));
  /** @param {HTMLOptionElement} option */
  function rank(option) {
    const name = folded(option.text);
    const whole = `${name} ${folded(option.closest("optgroup")?.label ?? "")}`;
    return [name === query, name.startsWith(query), isWithin(name), isWithin(whole)].indexOf(true);
  }
  const found = [...select.options].filter((option) => query && option.value && rank(option) >= 0);
  return found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHOWN);
}

/** Opens a box under a list, or closes the one that is open. @param {HTMLElement} field */
export function toggleSearch(field) {
  const [select, opener] = [find(field, "select"), find(field, "[data-search]")];
  const open = field.querySelector(".search-box");
  opener.ariaExpanded = String(!open);
  if (open) return open.remove();

  const { ariaLabel } = opener;
  const box = element("input", { type: "search", className: "box", ariaLabel, placeholder: ariaLabel ?? "" });
  const results = element("div", { className: "chips", ariaLive: "polite" });

  /** @param {HTMLOptionElement} [chosen] */
  function close(chosen) {
    opener.focus();
    toggleSearch(field);
    if (!chosen) return;
    chosen.selected = true;
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // What is typed here is no value of the form's.
  box.oninput = (event) => {
    event.stopPropagation();
    const found = matches(select, box.value).map((option) =>
      element("button", { type: "button", className: "button", onclick: () => close(option) }, option.text),
    );
    results.replaceChildren(...(found.length || !box.value ? found : [opener.dataset.search ?? ""]));
    results.scrollIntoView({ block: "nearest" });
  };
  box.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter" && box.value) results.querySelector("button")?.click();
    else close();
  };
  field.append(element("div", { className: "search-box" }, box, results));
  box.focus();
}
