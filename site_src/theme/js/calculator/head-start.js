// A device with characters will need the pickers, and the last answer is put back only after them.
import { hasCharacters } from "../stored.js";

// A failure is met again, and reported, when the form asks for them.
if (hasCharacters()) import("./pickers.js").catch(() => {});
