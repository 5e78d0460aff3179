// A table and the tools above it; see templates/parts/table-tools.html.

/** @param {Element} control One of the tools, or a part of the table itself. */
export function tableOf(control) {
  const box = control.closest(".table-tools")?.nextElementSibling ?? control.closest(".table-box");
  return /** @type {HTMLTableElement} */ (box?.firstElementChild);
}

/** @param {HTMLTableElement} table @param {"filter" | "roll"} kind */
export function toolOf(table, kind) {
  return /** @type {HTMLFormElement} */ (table.parentElement?.previousElementSibling?.querySelector(`.table-${kind}`));
}
