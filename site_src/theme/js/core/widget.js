// The elements that every screen of a table has: parts that Python draws, dialogs and notices.
import { find, findAll } from "../dom.js";
import { morph } from "./morph.js";

export class Widget {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** The widget then says so by itself. */
  get isPythonDown() {
    return this.find("[data-reason]:not([hidden])") !== null;
  }

  /** @param {string} selector */
  find(selector) {
    return find(this.element, selector);
  }

  /** @param {string} name */
  dialog(name) {
    return /** @type {HTMLDialogElement} */ (this.find(`[data-dialog="${name}"]`));
  }

  /** A rule that is being read stays open, as it does not depend on the table. */
  closeDialogs() {
    for (const dialog of findAll(this.element, "dialog").reverse()) {
      if (dialog.dataset.dialog !== "rule") dialog.close();
    }
  }

  /** @param {Record<string, string>} parts HTML, by the `data-part` that holds it. */
  draw(parts) {
    for (const [name, html] of Object.entries(parts)) morph(this.find(`[data-part=${name}]`), html);
  }

  /** For a screen reader. @param {string} [news] */
  announce(news) {
    if (news) this.find("[data-announce]").textContent = news;
  }

  /** @param {string} name @param {boolean | string} [shown] A text replaces the notice's own. */
  notice(name, shown = true) {
    const notice = this.find(`[data-notice=${name}]`);
    if (typeof shown === "string") notice.querySelector("p")?.replaceChildren(shown);
    notice.toggleAttribute("hidden", !shown);
  }

  /** Shows a notice that no dialog may cover. @param {string} name @param {string} [text] */
  interrupt(name, text) {
    this.closeDialogs();
    this.notice(name, text);
    this.find(`[data-notice=${name}]`).scrollIntoView({ block: "nearest" });
  }

  /** Takes down those that have an OK button. */
  dismissNotices() {
    const shown = findAll(this.element, "[data-notice]:not([hidden])");
    for (const notice of shown) if (notice.querySelector("[data-action=dismiss]")) notice.hidden = true;
  }
}
