// Shows the open character as a QR code and a link.
import { offerLink } from "../calculator/link.js";
import { say } from "../core/widget.js";
import { qrCode } from "../python/client.js";
import { openCharacter } from "./address.js";

/** @param {import("../core/session.js").Session} session */
export function connectSender(session) {
  const { widget, table, signal } = session;
  const dialog = widget.dialog("share");
  const link = /** @type {HTMLAnchorElement} */ (widget.find("[data-share-link]"));
  const [code, copied] = [widget.find("[data-qr]"), widget.find("[data-copied]")];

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
    say(dialog, answer.fits_code ? "drawing" : "too_long");
    dialog.showModal();
    if (!answer.fits_code) return;
    try {
      code.innerHTML = await qrCode(answer.url);
      say(dialog, "scan");
    } catch (error) {
      console.warn(error);
      code.hidden = true;
      say(dialog, "undrawn");
    }
  }

  session.commands.share = share;
  // A browser copies and shares only during the tap. It rejects a share that is cancelled.
  session.atOnce["send-link"] = () => navigator.share({ url: link.href }).catch(() => {});
  session.atOnce["copy-link"] = () => offerLink(copied, link.href);
  widget.find("[data-action=send-link]").hidden = !navigator.share;
  addEventListener("hashchange", () => dialog.close(), { signal });
}
