// A calculator's inputs in the fragment of a link: #c=<version>.<base64url of JSON>.<checksum>
import { find } from "../dom.js";

/**
 * @typedef {object} Linked
 * @property {string} calculator
 * @property {import("../form/values.js").Values} inputs
 * @property {import("../rulings/settings.js").Positions} [rulings]
 * @property {boolean} [merge] Whether the inputs add to the reader's last ones.
 * @property {string} [tab] The tab in which this lead was made from the user's own inputs.
 * @property {Record<string, import("./picks.js").Who | null>} [who] Who was in each slot where it came from.
 * @property {string} [blow] The id of the roll that this lead follows from.
 */

const VERSION = "1";
const LONGEST_LINK = 200_000;

/** FNV-1a. It catches a changed letter, which could otherwise read as another number.
 * @param {string} text */
function checksum(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** @param {Linked} linked */
export function toFragment(linked) {
  const bytes = new TextEncoder().encode(JSON.stringify(linked));
  const body = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `#c=${VERSION}.${body}.${checksum(body)}`;
}

/** @param {string} fragment @returns {Linked | undefined} Undefined if it is damaged. */
export function fromFragment(fragment) {
  // A chat program may take the full stop or bracket after a link for a part of it.
  const [, version, body, sum] = /^#c=(\d+)\.([\w-]+)\.([a-z\d]+)/.exec(fragment) ?? [];
  if (fragment.length > LONGEST_LINK || version !== VERSION || checksum(body) !== sum) return;
  try {
    const binary = atob(body.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    return JSON.parse(new TextDecoder().decode(bytes)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Puts a link on the clipboard, and shows it for copying by hand.
 * @param {HTMLElement} box @param {string} url */
export async function offerLink(box, url) {
  const [input, status] = [find(box, "input"), find(box, "[role=status]")];
  box.hidden = false;
  input.value = url;
  try {
    await navigator.clipboard.writeText(url);
    status.textContent = box.dataset.copied ?? "";
  } catch {
    status.textContent = box.dataset.copy ?? "";
    input.select();
  }
}
