// Passes a character on as a QR code and a link. One who comes by a link is stored only once accepted.
import { offerLink } from "../calculator/link.js";
import { showOnly } from "../dom.js";
import { qrCode } from "../python/client.js";
import { go, openCharacter } from "./address.js";

/**
 * @typedef {import("../core/session.js").Session} Session
 * @typedef {object} Offer
 * @property {string} text The link.
 * @property {string} stamp The table's, when the offer was drawn.
 * @property {string} uid
 * @property {import("../core/table.js").Change} [change] None if the device has that very version.
 */

/** Also as a chat program's redirect may leave it. */
const LINK = /^#k(=|%3D)/i;

/** @param {Session} session */
export function connectSender(session) {
  const { table } = session;
  const dialog = session.dialog("share");
  const link = /** @type {HTMLAnchorElement} */ (session.find("[data-share-link]"));
  const [code, copied] = [session.find("[data-qr]"), session.find("[data-copied]")];

  async function share() {
    const character = openCharacter(table);
    const page = location.origin + location.pathname;
    const answer = character && (await session.change("passing", { command: "share", uid: character.uid, page }));
    if (!answer) return;
    dialog.querySelector("h2 span")?.replaceChildren(`: ${character?.name}`);
    link.href = answer.url;
    copied.hidden = true;
    code.replaceChildren();
    code.hidden = !answer.fits_code;
    showOnly(dialog, "data-says", answer.fits_code ? "drawing" : "too_long");
    dialog.showModal();
    if (!answer.fits_code) return;
    try {
      code.innerHTML = await qrCode(answer.url);
      showOnly(dialog, "data-says", "scan");
    } catch (error) {
      console.warn(error);
      code.hidden = true;
      showOnly(dialog, "data-says", "undrawn");
    }
  }

  session.commands.share = share;
  // A browser copies and shares only during the tap. It rejects a share that is cancelled.
  session.atOnce["send-link"] = () => navigator.share({ url: link.href }).catch(() => {});
  session.atOnce["copy-link"] = () => offerLink(copied, link.href);
  session.find("[data-action=send-link]").hidden = !navigator.share;
}

/** @param {Session} session */
export function connectReceiver(session) {
  const { table, signal } = session;
  const dialog = session.dialog("offer");
  const pasted = /** @type {HTMLTextAreaElement} */ (session.find("[data-pasted]"));
  const fault = session.find("[data-dialog=paste] [data-fault]");
  /** @type {Offer | undefined} */
  let offer;
  const isAtLink = () => location.hash === offer?.text;

  /** Gives the reason if the text is no character's link. @param {string} text @returns {Promise<string | undefined>} */
  async function show(text) {
    const { stamp } = table;
    const { error, html, uid, change } = await session.ask("passing", { command: "offer", text });
    if (error) return error.message;
    offer = { text, stamp, uid, change };
    session.draw(html);
    session.find("[data-action=accept]").hidden = !change;
    session.find("[data-action=open-held]").hidden = Boolean(change);
    // Only iOS has this property, and only there has the installed app a storage of its own.
    const isInSafari = "standalone" in navigator && !navigator.standalone;
    session.find("[data-in-browser]").hidden = !(isAtLink() && isInSafari);
    session.dialog("paste").close();
    if (!dialog.open) dialog.showModal();
  }

  function followAddress() {
    const { hash } = location;
    if (!LINK.test(hash)) return;
    session.enqueue(async () => {
      const reason = location.hash === hash && (await show(hash));
      if (!reason) return;
      session.interrupt("refused", reason);
      go(undefined, true);
    });
  }

  function askForLink() {
    pasted.value = fault.textContent = "";
    session.dialog("paste").showModal();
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
