// Someone who only reads a rule does not download its calculator's code.
import { hasCharacters, hasRecord } from "../stored.js";
import { connectOpener } from "./opener.js";

/** @type {Promise<typeof import("./connect.js")> | undefined} */
let code;

/** @param {HTMLFormElement} form @param {AbortSignal} signal */
export async function mount(form, signal) {
  connectOpener(form, signal);
  /** Buttons tapped before the code has loaded. They are clicked again once it has. @type {HTMLElement[]} */
  const missed = [];
  const listening = new AbortController();
  const firstUse = new Promise((resolve) => {
    /** @param {Event} event */
    function note(event) {
      const key = event.target instanceof Element && event.target.closest("button, [data-lead]");
      if (event.type === "click" && key instanceof HTMLElement) {
        // A lead has no inputs in its address yet.
        event.preventDefault();
        if (key.dataset.step || !missed.includes(key)) missed.push(key);
      }
      if (event.type === "input") form.dataset.unchecked = "";
      resolve(undefined);
    }
    for (const type of ["click", "input", "focusin"]) {
      form.addEventListener(type, note, { signal: listening.signal });
    }
    addEventListener("hashchange", resolve, { signal: listening.signal });
    for (const type of ["input", "storage"]) {
      addEventListener(type, () => hasRecord("settings") && resolve(undefined), listening);
    }
    signal.addEventListener("abort", resolve);
  });
  const canPick = form.querySelector(".pickers") && hasCharacters(form.dataset.game);
  if (!code && !canPick && isAtRest(form)) {
    delete form.dataset.unchecked;
    await firstUse;
    if (hasRecord("settings") || location.hash.startsWith("#c=")) form.dataset.unchecked = "";
  }
  try {
    if (signal.aborted) return;
    code ??= import("./connect.js");
    const picking = canPick ? import("./pickers.js").then(({ loadPickers }) => loadPickers(form.dataset.game ?? "")) : undefined;
    const [{ connect }, Pickers] = await Promise.all([code, picking]);
    listening.abort();
    if (signal.aborted) return;
    connect(form, signal, Pickers);
    for (const key of missed) key.click();
  } catch (error) {
    if (!(await offerReload(form))) throw error;
  } finally {
    listening.abort();
  }
}

/** Keeps the inputs for a reload, and offers one if a new version has replaced this page's code.
 * @param {HTMLFormElement} form */
async function offerReload(form) {
  form.oninput = () => {
    const typed = { [`typed:${form.dataset.calculator}`]: [...new FormData(form)] };
    history.replaceState({ ...history.state, ...typed }, "");
  };
  form.dispatchEvent(new Event("input"));
  form.dataset.stale = "none";
  const pending = /** @type {HTMLElement} */ (form.querySelector("[data-pending]"));
  pending.textContent = pending.dataset.none ?? "";
  const response = await fetch(import.meta.url, { cache: "no-store" }).catch(() => {});
  if (response?.status !== 404) return false;
  form.dataset.state = "failed";
  form.querySelector("[data-reason=outdated]")?.removeAttribute("hidden");
  form.querySelector("[data-action=reload]")?.addEventListener("click", () => location.reload());
  return true;
}

/** Whether the answer in the HTML is sure to be the right one. @param {HTMLFormElement} form */
function isAtRest(form) {
  /** @param {HTMLOptionElement} option */
  const isPicked = (option) => option.index > 0 && option.selected !== option.defaultSelected;
  /** @param {HTMLInputElement} input */
  const isEdited = (input) =>
    input.type === "text"
      ? input.value !== input.defaultValue
      : input.checked !== input.defaultChecked;
  return !(
    "standalone" in form.dataset ||
    location.hash.startsWith("#c=") ||
    history.state?.[`typed:${form.dataset.calculator}`] ||
    hasRecord("settings") ||
    hasRecord(`inputs:${form.dataset.calculator}`) ||
    hasRecord(`visits:${form.dataset.calculator}`, "sessionStorage") ||
    form.contains(document.activeElement) ||
    [...form.querySelectorAll("input")].some(isEdited) ||
    [...form.querySelectorAll("option")].some(isPicked)
  );
}
