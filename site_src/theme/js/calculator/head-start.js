// A device with characters will need the pickers and the database, and the last answer is put back
// only after them.
import { hasCharacters } from "../stored.js";

// A failure is met again, and reported, when the form asks for them.
if (hasCharacters()) {
  import("../core/database.js").then(({ connect }) => connect()).catch(() => {});
  import("./pickers.js").catch(() => {});
}
