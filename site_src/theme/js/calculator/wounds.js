// Offers to write the wound that a calculator has worked out to the character who took it.
import { askAbout } from "../core/requests.js";
import { element } from "../dom.js";
import { readValues } from "../form/values.js";
import { put } from "./picks.js";

/** @typedef {import("../core/table.js").Change} Change */

/** @param {import("./pickers.js").Pickers} pickers @param {AbortSignal} signal */
export function offerWounds(pickers, signal) {
  const { form, table, inputs, state, calculator } = pickers;
  const bar = element("div", { className: "news" });
  const written = element("span", { hidden: true });
  bar.dataset.wound = "";
  written.dataset.news = "written";
  form.querySelector(".news")?.prepend(written);
  form.querySelector(".answer")?.append(bar);
  /** Counts the changes of the form and of the characters, each of which voids an offer. */
  let changes = 0;

  function withdraw() {
    changes += 1;
    bar.replaceChildren();
  }

  async function offer() {
    const pick = pickers.picks.find(({ points }) => points.length);
    if (!pick || !pickers.isCurrent(pick) || !calculator.isAnswered || form.dataset.stale) return;
    const asked = changes;
    const { html, change, news } = await pickers.ask(pick.slot, { command: "wound", uid: pick.uid, inputs: readValues(form, true) });
    if (!change || asked !== changes) return;
    bar.innerHTML = html;
    bar.querySelector("button")?.addEventListener("click", () => pickers.enqueue(() => asked === changes && write(pick, change, news)));
  }

  /** @param {import("./picks.js").Pick} pick @param {Change} change @param {string} news */
  async function write(pick, change, news) {
    if (!(await table.commit(change))) return;
    const after = await pickers.figures(pick);
    written.textContent = news;
    state.clear("blow");
    if (after) put(state, after);
    inputs.changed("written");
    Object.assign(state.steps.at(-1) ?? {}, { takeBack: () => pickers.enqueue(() => takeBack(change)) });
    if (table.trouble) inputs.notice("unsaved", true);
  }

  /** The characters page may have undone it already. @param {Change} change */
  async function takeBack({ done = [] }) {
    const revisions = done.filter((revision) => table.done.includes(revision));
    if (!revisions.length) return;
    const { basis } = table;
    const { error, change } = await askAbout(table, "list", { command: "undo", revisions, uids: [] });
    if (error) {
      written.textContent = error.message;
      state.tell("written");
    } else if (!table.isOvertaken(basis, change)) {
      await table.commit({ ...change, taken: revisions, undone: [...table.undone, ...revisions] });
    }
  }

  function offerAgain() {
    withdraw();
    if (pickers.picks.some(({ points }) => points.length)) pickers.enqueue(offer);
  }

  form.addEventListener("settled", withdraw, { signal });
  form.addEventListener("answer", offerAgain, { signal });
  table.watch(offerAgain, signal);
}
