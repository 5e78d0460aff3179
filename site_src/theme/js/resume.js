// Leads from the home page to the last character, and to each fight in progress. No Python is needed.
import { characterOf, inUse } from "./core/characters.js";
import { openTable } from "./core/table.js";
import { load } from "./storage.js";

/** Until a page with Python has moved it, an earlier release's data is read where it lies. */
const OLD_VERSION = 1;

/** @param {HTMLAnchorElement} link */
async function fill(link) {
  const { game = "", resume } = link.dataset;
  const table = await openTable(game);
  const label = /** @type {HTMLElement} */ (link.firstElementChild);
  if (resume === "fight") {
    const { round } = table.records.get("fight") ?? load(`fight:${game}`, OLD_VERSION)?.state ?? {};
    link.hidden = !(round > 0);
    label.textContent = label.textContent.replace("{round}", round);
  } else if (inUse().game === game) {
    const uid = inUse().uids?.[game];
    const character = characterOf(table, uid) ?? load(`character:${game}:${uid}`, OLD_VERSION)?.fighter;
    link.hash = `character=${uid}`;
    link.hidden = !character;
    label.textContent = character?.name;
  }
}

/** @param {HTMLElement} row */
export async function mount(row) {
  await Promise.all([...row.querySelectorAll("a")].map(fill));
  row.querySelector("small")?.toggleAttribute("hidden", row.querySelector("a:not([hidden])") !== null);
}
