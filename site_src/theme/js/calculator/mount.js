// A calculator at rest: someone who only reads a rule does not download its code.
import { closest, find, findAll, keepInHistory, listen, showOnly } from "../dom.js";
import { hasCharacters, hasRecord } from "../stored.js";

const MOTION = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";

/** @type {Promise<typeof import("./connect.js")> | undefined} */
let code;

const isLinked = () => location.hash.startsWith("#c=");

/** @param {HTMLFormElement} form @param {AbortSignal} signal */
export async function mount(form, signal) {
  const { dataset } = form;
  connectOpener(form, signal);
  /** Buttons tapped before the code has loaded. They are clicked again once it has. @type {HTMLElement[]} */
  const missed = [];
  const listening = new AbortController();
  const firstUse = new Promise((resolve) => {
    /** @param {Event} event */
    function note(event) {
      const key = closest(event.target, "button, [data-lead]");
      if (event.type === "click" && key) {
        // A lead has no inputs in its address yet.
        event.preventDefault();
        if (key.dataset.step || !missed.includes(key)) missed.push(key);
      }
      if (event.type === "input") dataset.unchecked = "";
      resolve(undefined);
    }
    listen(form, ["click", "input", "focusin"], note, listening);
    listen(window, ["input", "storage"], () => hasRecord("settings") && resolve(undefined), listening);
    addEventListener("hashchange", resolve, listening);
    signal.addEventListener("abort", resolve);
  });
  const canPick = form.querySelector(".pickers") && hasCharacters(dataset.game);
  if (!code && !canPick && isAtRest(form)) {
    delete dataset.unchecked;
    await firstUse;
    if (hasRecord("settings") || isLinked()) dataset.unchecked = "";
  }
  try {
    if (signal.aborted) return;
    code ??= import("./connect.js");
    const picking = canPick ? import("./pickers.js").then(({ loadPickers }) => loadPickers(form, signal)) : undefined;
    const [{ connect }, connectPickers] = await Promise.all([code, picking]);
    listening.abort();
    if (signal.aborted) return;
    connect(form, signal, connectPickers);
    for (const key of missed) key.click();
  } catch (error) {
    if (!(await offerReload(form))) throw error;
  } finally {
    listening.abort();
  }
}

/** Whether the answer in the HTML is sure to be the right one. @param {HTMLFormElement} form */
function isAtRest(form) {
  const name = form.dataset.calculator;
  /** @param {HTMLOptionElement} option */
  const isPicked = (option) => option.index > 0 && option.selected !== option.defaultSelected;
  /** @param {HTMLInputElement} input */
  const isEdited = (input) =>
    input.type === "text" ? input.value !== input.defaultValue : input.checked !== input.defaultChecked;
  return !(
    "standalone" in form.dataset ||
    isLinked() ||
    history.state?.[`typed:${name}`] ||
    hasRecord("settings") ||
    hasRecord(`inputs:${name}`) ||
    hasRecord(`visits:${name}`, "sessionStorage") ||
    form.contains(document.activeElement) ||
    findAll(form, "input").some(isEdited) ||
    findAll(form, "option").some(isPicked)
  );
}

/** Keeps the inputs for a reload, and offers one if a new version has replaced this page's code.
 * @param {HTMLFormElement} form */
async function offerReload(form) {
  form.oninput = () => keepInHistory(`typed:${form.dataset.calculator}`, [...new FormData(form)]);
  form.dispatchEvent(new Event("input"));
  form.dataset.stale = "none";
  const pending = find(form, "[data-pending]");
  pending.textContent = pending.dataset.none ?? "";
  const response = await fetch(import.meta.url, { cache: "no-store" }).catch(() => {});
  if (response?.status !== 404) return false;
  form.dataset.state = "failed";
  showOnly(form, "data-reason", "outdated");
  find(form, "[data-action=reload]").onclick = () => location.reload();
  return true;
}

/** Opens a folded calculator when it is wanted, and keeps it open after a reload or Back.
 * @param {HTMLFormElement} form @param {AbortSignal} signal */
function connectOpener(form, signal) {
  const opener = /** @type {HTMLDetailsElement | null} */ (form.querySelector(".opener"));
  if (!opener) return;
  const mark = `open:${form.dataset.calculator}`;
  const isNamed = () => isLinked() || location.hash === `#${form.id}`;
  const open = () => (opener.open = true);
  const remember = () => keepInHistory(mark, opener.open);

  if (history.state?.[mark] ?? isNamed()) open();
  if (opener.open) remember(); // It may have been opened before this script came.
  addEventListener("hashchange", () => (isNamed() ? open() : remember()), { signal });
  opener.addEventListener("toggle", remember, { signal });
  // Opening in the middle of a press would move its control away; the click opens it then.
  let isPressed = false;
  const notePress = (/** @type {Event} */ { type }) => (isPressed = type === "pointerdown");
  listen(window, ["pointerdown", "pointerup", "pointercancel"], notePress, { signal, capture: true });
  // The keyboard, a screen reader and the browser's Find all reach into the folded part.
  listen(find(form, ".workings"), ["focusin", "input", "scroll"], () => isPressed || open());
  form.addEventListener("click", ({ target, detail }) => {
    if (opener.open || closest(target, "a")) return;
    if (!closest(target, ".opener")) open();
    // Once it has grown, so that its inputs come onto the screen.
    if (detail) requestAnimationFrame(() => form.scrollIntoView({ behavior: MOTION }));
  });
}
