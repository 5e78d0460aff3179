// Starts the stored copy: the text for every reader, and the whole site once that is wanted.
import { explainFailure } from "../navigation/version.js";
import { isInstalled, isIos, root } from "../site.js";
import { hasRecord } from "../stored.js";

/** Storing the text waits until the page has loaded. */
const READER_DELAY_MS = 1000;

/** @param {HTMLElement} button @param {AbortSignal} signal */
export function mount(button, signal) {
  /** @param {Event} [cause] */
  const use = (cause) =>
    import("./panel.js")
      .then((panel) => panel.connect(button, signal, cause))
      .catch(async () => cause?.type === "click" && explainFailure());
  const show = () => import("./panel.js").then((panel) => panel.showState(button, signal));
  const read = () => import("./copy.js").then((copy) => copy.keepText(show, signal), () => {});

  button.addEventListener("click", use);
  addEventListener("python-answered", use, { signal, once: true });
  const { serviceWorker, connection } = /** @type {Navigator & {connection?: {saveData: boolean}}} */ (navigator);
  // Such a page stores nothing while Python downloads. Its first answer stores the whole site.
  const startsPython = document.querySelector("[data-head-start=python]");
  if (isInstalled || hasRecord("offline")) use();
  else if (serviceWorker?.controller?.scriptURL === `${root}service-worker.js`) read();
  else if (serviceWorker && !connection?.saveData && !startsPython) {
    const timer = setTimeout(read, READER_DELAY_MS);
    signal.addEventListener("abort", () => clearTimeout(timer)); // It would hold on to the page.
  }
  if (isInstalled && isIos) return import("./attachments.js");
}

// A browser makes this offer once, usually long before the panel is loaded.
/** @type {{offer?: Event & {prompt?(): Promise<unknown>}}} */
export const installation = {};
addEventListener("beforeinstallprompt", (offer) => (installation.offer = offer));
