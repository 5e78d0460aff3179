// An app installed on iOS has no Back button, so a file opens over the page and not in its place.
import { closest, find } from "../dom.js";
import { root } from "../site.js";
import { addDialog } from "./panel.js";

/** Pictures, sound and video have elements of their own. @param {string} type */
const viewerFor = (type) => ({ image: "img", audio: "audio", video: "video" })[type] ?? "iframe";

/** @param {HTMLAnchorElement} link */
function leadsToAttachment({ href, pathname, download }) {
  const isFile = /\.\w+$/.test(pathname) && !pathname.endsWith("/index.html");
  return isFile && href.startsWith(root.href) && !download;
}

/** @param {HTMLAnchorElement} link */
async function open({ href, pathname }) {
  const dialog = await addDialog("attachment");
  // A second tap on the link.
  if (document.querySelector("dialog.attachment[open]")) return dialog.remove();
  const name = decodeURIComponent(pathname.slice(pathname.lastIndexOf("/") + 1));
  const life = new AbortController();
  find(dialog, "h2").textContent = name;
  dialog.addEventListener("close", () => {
    life.abort();
    dialog.remove();
  });
  dialog.showModal();
  try {
    const response = await fetch(href, { signal: life.signal });
    if (!response.ok) throw new Error(`${href}: HTTP ${response.status}`);
    const type = response.headers.get("Content-Type") ?? "";
    const viewer = document.createElement(viewerFor(type.split("/")[0]));
    dialog.append(Object.assign(viewer, { src: href, title: name, alt: name, controls: true }));

    // A frame cannot show every kind of file, and may show only the first page of a PDF.
    const files = [new File([await response.blob()], name, { type })];
    find(dialog, "[data-share]").hidden = !navigator.canShare?.({ files });
    find(dialog, "[data-share]").onclick = () => navigator.share({ files }).catch(() => {});
  } catch {
    find(dialog, "[role=alert]").hidden = false;
  }
  find(dialog, "progress").hidden = true;
}

document.addEventListener("click", (event) => {
  const link = closest(event.target, "a");
  if (!link || !leadsToAttachment(link)) return;
  event.preventDefault();
  open(link).catch(() => location.assign(link.href));
});
