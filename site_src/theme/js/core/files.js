// Text to and from the user's files.
import { element } from "../dom.js";

/** @param {string} name @param {string} text */
export function download(name, text) {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  const stamp = local.toISOString().slice(0, 16).replace("T", "-").replace(":", "");
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: `${name}-${stamp}.json` }).click();
  // Safari reads the address only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Unlike `Blob.text`, this honours the mark with which Notepad saves UTF-16.
 * @param {Blob} file @returns {Promise<string>} */
export function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** @param {import("./session.js").Session} session @param {(file: File) => unknown} open Runs in the queue. */
export function onFilePicked(session, open) {
  const picker = /** @type {HTMLInputElement} */ (session.find("[type=file]"));
  function picked() {
    const [file] = picker.files ?? [];
    // So that the same file can be picked again.
    picker.value = "";
    if (file) session.enqueue(() => open(file));
  }
  picker.addEventListener("change", picked, { signal: session.signal });
}
