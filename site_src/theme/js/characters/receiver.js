// Shows a character that came by a link, and stores it only once it is accepted.
import { go } from "./address.js";

/**
 * @typedef {object} Offer
 * @property {string} text The link.
 * @property {string} stamp The table's, when the offer was drawn.
 * @property {string} uid
 * @property {import("../core/table.js").Change} [change] None if the device has that very version.
 */

/** Also as a chat program's redirect may leave it. */
const LINK = /^#k(=|%3D)/i;

/** @param {import("../core/session.js").Session} session */
export function connectReceiver(session) {
  const { widget, table, signal } = session;
  const dialog = widget.dialog("offer");
  const pasted = /** @type {HTMLTextAreaElement} */ (widget.find("[data-pasted]"));
  const fault = widget.find("[data-dialog=paste] [data-fault]");
  /** @type {Offer | undefined} */
  let offer;
  const isAtLink = () => location.hash === offer?.text;

  /** Gives the reason if the text is no character's link. @param {string} text @returns {Promise<string | undefined>} */
  async function show(text) {
    const { stamp } = table;
    const { error, html, uid, change } = await session.ask("passing", { command: "offer", text });
    if (error) return error.message;
    offer = { text, stamp, uid, change };
    widget.draw(html);
    widget.find("[data-action=accept]").hidden = !change;
    widget.find("[data-action=open-held]").hidden = Boolean(change);
    // Only iOS has this property, and only there has the installed app a storage of its own.
    const isInSafari = "standalone" in navigator && !navigator.standalone;
    widget.find("[data-in-browser]").hidden = !(isAtLink() && isInSafari);
    widget.dialog("paste").close();
    if (!dialog.open) dialog.showModal();
  }

  function followAddress() {
    const { hash } = location;
    if (!isAtLink()) dialog.close();
    if (!LINK.test(hash)) return;
    session.enqueue(async () => {
      const reason = location.hash === hash && (await show(hash));
      if (!reason) return;
      widget.interrupt("refused", reason);
      go(undefined, true);
    });
  }

  function askForLink() {
    pasted.value = fault.textContent = "";
    widget.dialog("paste").showModal();
    pasted.focus();
  }

  /** Nothing is accepted over a version whose differences were not shown. */
  async function accept() {
    if (!offer) return;
    const { text, stamp, uid, change } = offer;
    if (stamp !== table.stamp) await show(text);
    else if (await session.commit(change)) leaveFor(uid);
  }

  /** The link leaves the history, so that Back does not offer it again.
   * @param {string} [uid] The character to open. */
  function leaveFor(uid) {
    const wasAtLink = isAtLink();
    offer = undefined;
    dialog.close();
    if (uid || wasAtLink) go(uid, wasAtLink);
  }

  Object.assign(session.commands, {
    accept,
    "read-link": async () => (fault.textContent = (await show(pasted.value)) ?? ""),
  });
  Object.assign(session.atOnce, { paste: askForLink, "open-held": () => leaveFor(offer?.uid) });
  table.watch(() => session.enqueue(() => offer && offer.stamp !== table.stamp && show(offer.text)), signal);
  pasted.addEventListener("input", () => (fault.textContent = ""), { signal });
  dialog.addEventListener("close", () => dialog.open || leaveFor(), { signal });
  addEventListener("hashchange", followAddress, { signal });
  followAddress();
}
