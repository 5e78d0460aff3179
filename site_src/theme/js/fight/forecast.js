// The forecast of a fight. Python works on it in short slices, so a tap waits for one at most.
import { morph } from "../core/morph.js";
import { closest } from "../dom.js";

/** @typedef {{opened: string, wish?: string, drawn?: string}} Question A change of the fight poses a new one. */

/**
 * Gives what shows it: for an encounter's uid, for the fight with "", or not at all with null.
 * @param {import("../core/session.js").Session} session @param {HTMLElement} element
 * @param {HTMLElement} brief Stays in view, and repeats the chance to win.
 */
export function connectForecast(session, element, brief) {
  const { table, signal } = session;
  /** @type {Question | undefined} */
  let question;
  /** All that the question is about. */
  let subject = "";
  /** The fighters whom the last figures were about. @type {number[] | undefined} */
  let followed;
  let isAnswered = true;
  let isAsking = false;

  /** @param {string | null} opened */
  function show(opened) {
    const present = JSON.stringify([opened, table.stamp, session.rulings]);
    if (present === subject) return;
    subject = present;
    if (opened === null) return hide();
    brief.replaceChildren();
    // The figures keep their room, but are not seen again.
    if (element.dataset.forecast !== "none") element.dataset.forecast = "outdated";
    pose({ opened });
  }

  /** @param {Question} next */
  function pose(next) {
    question = next;
    isAnswered = false;
    // The tap that changed the fight is drawn first.
    setTimeout(work);
  }

  function hide() {
    question = followed = undefined;
    element.dataset.forecast = "none";
    morph(element, "");
    brief.replaceChildren();
  }

  function hasWork() {
    const isCovered = document.querySelector("dialog[open]")?.contains(element) === false;
    const isSeen = () => !document.hidden && !isCovered && (element.checkVisibility?.() ?? true);
    return !signal.aborted && (!isAnswered || (element.dataset.forecast === "running" && isSeen()));
  }

  async function work() {
    if (isAsking) return;
    isAsking = true;
    while (question && hasWork()) {
      const asked = question;
      const answer = await session.ask("forecast", { command: "slice", followed, ...asked }).catch(console.warn);
      if (asked !== question) continue;
      // The fight says what is wrong with Python, and shows its state here again after a retry.
      if (!answer) subject = "";
      if (!answer || answer.error) hide();
      else draw(asked, answer);
    }
    isAsking = false;
  }

  /** @param {Question} asked @param {{phase: string, html?: string, drawn?: string, followed?: number[]}} answer */
  function draw(asked, answer) {
    const hadFocus = element.contains(document.activeElement);
    if (answer.html !== undefined) {
      morph(element, answer.html);
      brief.textContent = element.querySelector(".forecast-verdict")?.textContent ?? "";
    }
    if (hadFocus && !element.contains(document.activeElement)) element.querySelector("h2")?.focus({ preventScroll: true });
    element.dataset.forecast = answer.phase;
    isAnswered = true;
    followed = answer.followed;
    asked.drawn = answer.drawn;
    if (answer.phase === "running") asked.wish = "run";
  }

  /** @param {MouseEvent} event */
  function click({ target }) {
    const wish = closest(target, "button")?.dataset.wish;
    if (wish && question) pose({ ...question, wish });
  }

  element.classList.add("forecast");
  element.dataset.forecast = "none";
  const observer = new IntersectionObserver(work);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());
  document.addEventListener("visibilitychange", work, { signal });
  document.addEventListener("close", work, { capture: true, signal });
  element.addEventListener("click", click, { signal });
  return show;
}
