// The search dialog: results follow the typing, and the arrow keys walk them.
import { extraStyles } from "../extra-styles.js";
import { checkVersion } from "../navigation/version.js";
import { draw as drawPins } from "../pins/list.js";
import { root } from "../site.js";
import { forgetIndex } from "./engine.js";
import { find } from "./finding.js";

const RESULTS_AT_ONCE = 10;

/** @type {WeakSet<HTMLDialogElement>} */
const connected = new WeakSet();
/** The chosen game outlasts the page: a table plays one game all evening. */
let game = "";

/** @param {string} tag @param {string} text */
const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

/** @param {HTMLDialogElement} dialog */
function gameTitles(dialog) {
  const choices = [...dialog.querySelectorAll("input")].filter(({ name, value }) => name && value);
  return new Map(choices.map((each) => [each.value, each.parentElement?.textContent?.trim() ?? ""]));
}

/** @param {import("./engine.js").Result} result @param {HTMLDialogElement} dialog */
function draw(result, dialog) {
  const { calculator, ruling } = dialog.dataset;
  const place = result.kind === "calculator" ? calculator : result.page;
  const gameTitle = gameTitles(dialog).get(result.game) ?? "";
  const trail = [
    !place?.includes(gameTitle) && gameTitle,
    place !== result.title && place,
    result.kind === "ruling" && ruling,
  ];
  const excerpt = document.createElement("p");
  excerpt.innerHTML = result.excerpt;
  const link = document.createElement("a");
  link.className = "search-result";
  link.href = new URL(result.link, root).href;
  if (result.game) link.dataset.game = result.game;
  link.append(element("strong", result.title), " ");
  link.append(element("small", trail.filter(Boolean).join(" · ")), excerpt);
  const item = document.createElement("li");
  item.append(link);
  return item;
}

/** @param {KeyboardEvent} event @param {HTMLInputElement} input @param {HTMLElement} list */
function walk(event, input, list) {
  const stops = [input, ...list.querySelectorAll("a")];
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

/** Says which games the first result and the reader's page belong to, where they differ.
 * @param {HTMLDialogElement} dialog @param {string} other */
function otherGameWarning(dialog, other) {
  const titles = gameTitles(dialog);
  const own = titles.get(document.documentElement.dataset.game ?? "") ?? "";
  const { otherGame = "" } = dialog.dataset;
  return otherGame.replace("{own}", () => own).replace("{other}", () => titles.get(other) ?? "");
}

/** Repeats a warning on the page that opens next, for a reader who pressed Enter without looking.
 * @param {HTMLDialogElement} dialog @param {string} warning @param {AbortSignal} signal */
function warnOnArrival(dialog, warning, signal) {
  const notice = Object.assign(document.createElement("div"), { className: "search-warning", role: "alert" });
  const close = element("button", dialog.querySelector("form > button")?.textContent ?? "");
  close.className = "button";
  close.onclick = () => notice.remove();
  notice.append(element("span", warning), close);
  // It outlasts one swap of the page, which follows the abort at once.
  signal.addEventListener("abort", () => {
    notice.dataset.keep = "";
    document.body.append(notice);
    setTimeout(() => delete notice.dataset.keep);
  });
}

/** @param {HTMLDialogElement} dialog @param {AbortSignal} signal */
export function connect(dialog, signal) {
  forgetIndex();
  extraStyles().then(() => dialog.querySelectorAll("section").forEach(drawPins));
  checkVersion().then((isReplaced) => {
    dialog.querySelector(".search-outdated")?.toggleAttribute("hidden", !isReplaced);
  });
  if (connected.has(dialog)) {
    dialog.querySelector("input")?.dispatchEvent(new Event("input"));
    return;
  }
  connected.add(dialog);
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (dialog.querySelector(selector));
  const input = /** @type {HTMLInputElement} */ (part("[type=search]"));
  const [list, status, more] = ["ol", "[role=status]", "[data-search-more]"].map(part);
  const { hint = "", busy = "", none = "", one = "", many = "", failed = "" } = dialog.dataset;
  const warning = part("[data-search-warning]");
  let latest = 0;

  /** @param {number} limit */
  async function show(limit) {
    const turn = ++latest;
    const query = input.value.trim();
    list.ariaBusy = "true";
    if (!list.children.length) status.textContent = query ? busy : hint;
    const read = document.documentElement.dataset.game ?? "";
    const games = { titles: gameTitles(dialog), chosen: game, read };
    const found = await find(query, games, limit).catch(() => undefined);
    await extraStyles();
    if (turn !== latest) return;
    const { total = 0, results = [], leftOut = [], isOtherGame } = found ?? {};
    list.replaceChildren(...results.map((result) => draw(result, dialog)));
    list.ariaBusy = "false";
    more.hidden = results.length === total;
    const count = [none, one][total] ?? many.replace("#", String(total));
    status.textContent = found ? (query ? count : hint) : failed;
    if (leftOut.length) status.append(` · ${dialog.dataset.leftOut} ${leftOut.join(", ")}`);
    warning.textContent = isOtherGame ? otherGameWarning(dialog, results[0].game) : "";
  }

  let shown = Promise.resolve();
  function refresh() {
    shown = show(RESULTS_AT_ONCE);
    list.parentElement?.scrollTo(0, 0);
  }

  async function openFirst() {
    const query = input.value;
    await shown;
    if (!dialog.open || input.value !== query) return;
    if (warning.textContent) warnOnArrival(dialog, warning.textContent, signal);
    list.querySelector("a")?.click();
  }

  for (const choice of dialog.querySelectorAll("input")) {
    if (choice.name !== "game") continue;
    choice.checked = choice.value === game;
    choice.addEventListener("change", () => {
      game = choice.value;
      refresh();
    });
  }
  input.addEventListener("input", refresh);
  more.addEventListener("click", async () => {
    const seen = list.children.length;
    await show(seen + RESULTS_AT_ONCE);
    list.children[seen]?.querySelector("a")?.focus();
  });
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("keydown", (event) => {
    walk(event, input, list);
    // Left alone, Escape would only empty the field.
    if (event.key === "Escape") dialog.close();
    if (event.key === "Enter" && event.target === input && !event.isComposing) openFirst();
  });
  signal.addEventListener("abort", () => dialog.close());
  // The reader may have typed, and even pressed Enter, while this module was on its way.
  refresh();
  if (dialog.dataset.entered === input.value) openFirst();
}
