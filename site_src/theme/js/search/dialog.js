// The search dialog: results follow the typing, and the arrow keys walk them.
import { element, find, findAll } from "../dom.js";
import { extraStyles } from "../extra-styles.js";
import { checkVersion } from "../navigation/version.js";
import { draw as drawPins } from "../pins/list.js";
import { root } from "../site.js";
import { forgetIndex } from "./engine.js";
import { findResults } from "./finding.js";

const RESULTS_AT_ONCE = 10;

/** The chosen game outlasts the page: a table plays one game all evening. */
let game = "";
/** Counts the searches, of which only the latest is shown. */
let latest = 0;

/** @param {import("./engine.js").Result} result @param {string} gameTitle @param {DOMStringMap} words */
function draw(result, gameTitle, words) {
  const place = result.kind === "calculator" ? words.calculator : result.page;
  const trail = [
    !place?.includes(gameTitle) && gameTitle,
    place !== result.title && place,
    result.kind === "ruling" && words.ruling,
  ];
  const link = element("a", { className: "search-result", href: new URL(result.link, root).href });
  if (result.game) link.dataset.game = result.game;
  link.append(element("strong", {}, result.title), " ", element("small", {}, trail.filter(Boolean).join(" · ")));
  link.append(element("p", { innerHTML: result.excerpt }));
  return element("li", {}, link);
}

/** @param {KeyboardEvent} event @param {HTMLInputElement} input @param {HTMLElement} list */
function walk(event, input, list) {
  const stops = [input, ...findAll(list, "a")];
  const at = stops.findIndex((stop) => stop === event.target);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (at < 0) return;
  if (step) {
    event.preventDefault();
    stops[at + step]?.focus();
  } else if (/^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
    input.focus();
  }
}

/** Repeats a warning on the page that opens next, for a reader who pressed Enter without looking.
 * @param {string} warning @param {string} closeLabel */
function warnOnArrival(warning, closeLabel) {
  const notice = element("div", { className: "search-warning", role: "alert" }, element("span", {}, warning));
  notice.append(element("button", { className: "button", onclick: () => notice.remove() }, closeLabel));
  addEventListener("swapped", () => document.body.append(notice), { once: true });
}

/** Call it at each opening. Gives the function that answers Enter. @param {HTMLDialogElement} dialog */
export function connect(dialog) {
  const [input, ...choices] = findAll(dialog, "input");
  const [list, status] = [find(dialog, "ol"), find(dialog, "[role=status]")];
  const [more, warning] = [find(dialog, "[data-search-more]"), find(dialog, "[data-search-warning]")];
  const { hint = "", busy = "", none = "", one = "", many = "", failed = "", otherGame = "" } = dialog.dataset;
  const games = choices.filter(({ value }) => value);
  const titles = new Map(games.map((each) => [each.value, each.parentElement?.textContent.trim() ?? ""]));
  const titleOf = (/** @type {string} */ name) => titles.get(name) ?? "";
  const read = document.documentElement.dataset.game ?? "";
  let shown = Promise.resolve();

  /** @param {number} limit */
  async function show(limit) {
    const turn = ++latest;
    const query = input.value.trim();
    list.ariaBusy = "true";
    if (!list.children.length) status.textContent = query ? busy : hint;
    const found = await findResults(query, { titles, chosen: game, read }, limit).catch(() => undefined);
    await extraStyles();
    if (turn !== latest) return;
    const { total = 0, results = [], leftOut = [], isOtherGame } = found ?? {};
    list.replaceChildren(...results.map((result) => draw(result, titleOf(result.game), dialog.dataset)));
    list.ariaBusy = "false";
    more.hidden = results.length === total;
    const count = [none, one][total] ?? many.replace("#", String(total));
    status.textContent = found ? (query ? count : hint) : failed;
    if (leftOut.length) status.append(` · ${dialog.dataset.leftOut} ${leftOut.join(", ")}`);
    warning.textContent = isOtherGame
      ? otherGame.replace("{own}", () => titleOf(read)).replace("{other}", () => titleOf(results[0].game))
      : "";
  }

  function refresh() {
    shown = show(RESULTS_AT_ONCE);
    list.parentElement?.scrollTo(0, 0);
  }

  // Each opening replaces the last one's handlers.
  for (const choice of choices) {
    choice.checked = choice.value === game;
    choice.onchange = () => {
      game = choice.value;
      refresh();
    };
  }
  input.oninput = refresh;
  more.onclick = async () => {
    const seen = list.children.length;
    await show(seen + RESULTS_AT_ONCE);
    findAll(list, "a")[seen]?.focus();
  };
  dialog.onkeydown = (event) => {
    walk(event, input, list);
    // Left alone, Escape would only empty the field.
    if (event.key === "Escape") dialog.close();
  };

  forgetIndex();
  extraStyles().then(() => findAll(dialog, "section").forEach(drawPins));
  checkVersion().then((isReplaced) => (find(dialog, ".search-outdated").hidden = !isReplaced));
  refresh();

  /** @param {string} query What was typed when Enter was pressed. */
  return async (query) => {
    await shown;
    if (!dialog.open || input.value !== query) return;
    if (warning.textContent) warnOnArrival(warning.textContent, find(dialog, "button").textContent);
    list.querySelector("a")?.click();
  };
}
