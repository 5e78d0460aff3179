// Rolls a random table, or looks up a real die, and marks the row.
import { roll } from "../dice/rolling.js";
import { showRoll } from "../dice/tray.js";
import { extraStyles } from "../extra-styles.js";
import { tableOf, toolOf } from "./parts.js";

/** Marks the rows of a total, and gives the cells that name it.
 * @param {HTMLTableElement} table @param {number} total */
function mark(table, total) {
  const cells = [...table.querySelectorAll("[data-totals]")].filter((cell) => {
    /** @type {[number, number][]} */
    const ranges = JSON.parse(cell.getAttribute("data-totals") ?? "");
    return ranges.some(([lowest, highest]) => lowest <= total && total <= highest);
  });
  for (const row of table.querySelectorAll("[aria-current]")) row.removeAttribute("aria-current");
  for (const cell of cells) cell.parentElement?.setAttribute("aria-current", "true");
  return cells;
}

/** What follows a cell in its row, up to the table's next half. @param {Element} cell */
function outcomeOf(cell) {
  const texts = [];
  for (let next = cell.nextElementSibling; next && !next.hasAttribute("data-totals"); next = next.nextElementSibling) {
    texts.push(next.textContent?.trim());
  }
  return texts.filter(Boolean).join(" · ");
}

/** @param {HTMLInputElement} box */
function typedTotal({ value }) {
  const text = value.normalize("NFKC").replace(/[−–]/, "-").trim();
  if (text === "00") return 100;
  return /^[-+]?\d+$/.test(text) ? Number(text) : NaN;
}

/** @param {HTMLElement} control The button, the die in the heading, or the box for a real die. */
export async function respond(control) {
  await extraStyles();
  const table = tableOf(control);
  const form = toolOf(table, "roll");
  const box = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  const isReal = box.value.trim() !== "";
  box.setCustomValidity("");
  if (control === box) return void mark(table, typedTotal(box));

  const rolled = isReal ? undefined : roll(JSON.parse(table.dataset.roll ?? ""));
  const total = rolled?.total ?? typedTotal(box);
  const cells = mark(table, total);
  if (isReal && !cells.length) {
    box.setCustomValidity(form.dataset.none ?? "");
    return void box.reportValidity();
  }
  box.value = "";
  box.blur();
  const outcome = cells.map(outcomeOf).join(" / ") || form.dataset.none;
  const tray = showRoll(control, { notation: box.placeholder, total, rolled, outcome }, () => respond(control));
  tray.classList.remove("at-top");
  cells[0]?.parentElement?.scrollIntoView({ block: "nearest" });
}
