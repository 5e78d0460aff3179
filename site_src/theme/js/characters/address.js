// The address says whose page is open: `#character=UID`, or nothing for the list.
import { characterOf } from "../core/characters.js";

export function addressedUid() {
  return new URLSearchParams(location.hash.slice(1)).get("character") ?? "";
}

/** @param {import("../core/table.js").Table} table */
export function openCharacter(table) {
  return characterOf(table, addressedUid());
}

/** Opens a character, or with none the list.
 * @param {string} [uid] @param {boolean} [isReplacing] Whether Back passes over the present address. */
export function go(uid, isReplacing = false) {
  const url = new URL(location.href);
  url.hash = uid ? `character=${uid}` : "";
  if (isReplacing || url.href === location.href) history.replaceState(history.state, "", url);
  else history.pushState(null, "", url);
  dispatchEvent(new HashChangeEvent("hashchange"));
}
