// The styles of what opens on first use, which a page of rules does not load.
import { element, loaded } from "./dom.js";

/** Set once they were added, as they then outlast the page. @type {Promise<unknown> | undefined} */
let loading;

/** @param {string} name */
const addressOf = (name) => [...document.styleSheets].find(({ href }) => href?.endsWith(`/${name}`))?.href;

/** Settles even if they fail to load: what waits for them works without, and asks again next time. */
export async function extraStyles() {
  const main = addressOf("site.css");
  if (loading || addressOf("extra.css") || !main) return loading;
  const link = element("link", { rel: "stylesheet", href: new URL("extra.css", main).href });
  link.dataset.keep = "";
  loading = loaded(document.body.appendChild(link)).catch(() => {
    link.remove();
    loading = undefined;
  });
  return loading;
}
