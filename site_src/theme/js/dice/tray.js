// Shows a roll with its faces, and the last few before it.
import { closeButton, element } from "../dom.js";
import { extraStyles } from "../extra-styles.js";
import { roll } from "./rolling.js";

/**
 * @typedef {object} Shown
 * @property {string} notation
 * @property {number} total
 * @property {import("./rolling.js").Roll} [rolled] A real die has none.
 * @property {string} [outcome] What a table says for it.
 */

const EARLIER_SHOWN = 4;
/** The latest first. They outlast the page. @type {Shown[]} */
let earlier = [];

/** @param {number} number */
const written = (number) => String(number).replace("-", "−");

/** Such as [4] [2] + 1. A lone die would only repeat the total.
 * @param {import("./rolling.js").Roll} rolled */
function facesOf({ throws, bonus, total }) {
  if (String(throws.flatMap(({ dice }) => dice.flatMap(({ faces }) => faces))) === String(total)) return [];
  const terms = throws.flatMap(({ number, dice, times }, place) => [
    number < 0 ? " − " : place ? " + " : "",
    ...dice.flatMap(({ faces, counts }) =>
      faces.flatMap((face) => [element(counts ? "kbd" : "del", {}, written(face)), " "]),
    ),
    times ? `× ${times}` : "",
  ]);
  return [...terms, bonus ? ` ${bonus < 0 ? "−" : "+"} ${Math.abs(bonus)}` : ""];
}

/** @type {{tray: HTMLElement, source: HTMLElement, again: () => void} | undefined} */
let current;

function close() {
  if (current?.tray.contains(document.activeElement)) current.source.focus({ preventScroll: true });
  current?.tray.remove();
}

function newTray() {
  const status = element("div", { role: "status", tabIndex: 0 });
  const again = element("button", { type: "button", className: "button", onclick: () => current?.again() });
  return element("aside", { className: "dice-tray" }, status, element("small", {}), again, closeButton(close));
}

/** @param {HTMLElement} source What was tapped. @param {Shown} shown @param {() => void} again */
export function showRoll(source, shown, again) {
  const tray = current?.tray.isConnected ? current.tray : newTray();
  current = { tray, source, again };
  // Outside an open dialog, it could be neither seen nor tapped.
  const host = source.closest("dialog") ?? document.body;
  if (tray.parentElement !== host) host.append(tray);
  host.addEventListener("close", close);

  const [status, history, againButton] = tray.children;
  const faces = shown.rolled ? facesOf(shown.rolled) : [];
  const outcome = shown.outcome ? element("p", {}, shown.outcome) : "";
  status.replaceChildren(element("strong", {}, written(shown.total)), " ", ...faces, outcome);
  // The same total twice would otherwise look like a tap that was lost.
  status.animate({ translate: ["0 -6px", "0"] }, 150);
  againButton.textContent = `↻ ${shown.notation}`;
  history.textContent = earlier.map(({ notation, total }) => `${notation}:\u00a0${written(total)}`).join(" · ");
  earlier = [shown, ...earlier].slice(0, EARLIER_SHOWN);
  return tray;
}

/** @param {HTMLElement} dice */
export async function respond(dice) {
  await extraStyles();
  function throwThem() {
    const rolled = roll(JSON.parse(dice.dataset.dice ?? ""));
    return showRoll(dice, { notation: dice.textContent ?? "", total: rolled.total, rolled }, throwThem);
  }
  // It must not cover what was tapped.
  throwThem().classList.toggle("at-top", dice.getBoundingClientRect().bottom > innerHeight * 0.65);
}

addEventListener("keydown", ({ key }) => key === "Escape" && close());
