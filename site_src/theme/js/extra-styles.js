// The styles of what opens on first use, which a page of rules does not load.
import { element, loaded } from "./dom.js";

/** @type {WeakMap<Element, Promise<unknown>>} */
const loading = new WeakMap();

/** Settles even if they fail to load: what waits for them works without, and asks again next time. */
export async function extraStyles() {
  const known = document.querySelector("link[rel=stylesheet][href$='/extra.css']");
  const main = /** @type {HTMLLinkElement | null} */ (document.querySelector("link[href$='/site.css']"));
  if (known || !main) return known && loading.get(known);
  const link = element("link", { rel: "stylesheet", href: new URL("extra.css", main.href).href });
  link.dataset.keep = "";
  loading.set(link, loaded(link).catch(() => link.remove()));
  document.body.append(link);
  return loading.get(link);
}
