// The home page waits for this before it is first drawn, so that its pins push nothing down.
import { draw } from "./list.js";

for (const holder of document.querySelectorAll("main [data-pins]")) draw(/** @type {HTMLElement} */ (holder));
