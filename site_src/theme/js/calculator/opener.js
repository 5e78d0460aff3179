// Opens a folded calculator when it is wanted, and keeps it open after a reload or Back.

const MOTION = matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth";

/** @param {HTMLFormElement} form @param {AbortSignal} signal */
export function connectOpener(form, signal) {
  const opener = /** @type {HTMLDetailsElement | null} */ (form.querySelector(".opener"));
  if (!opener) return;
  const mark = `open:${form.dataset.calculator}`;
  const isLinked = () => location.hash.startsWith("#c=") || location.hash === `#${form.id}`;
  const open = () => (opener.open = true);
  const remember = () => history.replaceState({ ...history.state, [mark]: opener.open }, "");

  if (history.state?.[mark] ?? isLinked()) open();
  if (opener.open) remember(); // It may have been opened before this script came.
  addEventListener("hashchange", () => (isLinked() ? open() : remember()), { signal });
  opener.addEventListener("toggle", remember, { signal });
  // Opening in the middle of a press would move its control away; the click opens it then.
  let isPressed = false;
  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    addEventListener(type, () => (isPressed = type === "pointerdown"), { signal, capture: true });
  }
  // The keyboard, a screen reader and the browser's Find all reach into the folded part.
  for (const type of ["focusin", "input", "scroll"]) {
    form.querySelector(".workings")?.addEventListener(type, () => isPressed || open());
  }
  form.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (opener.open || target.closest("a")) return;
    if (!opener.contains(target)) open();
    // Once it has grown, so that its inputs come onto the screen.
    if (event.detail) requestAnimationFrame(() => form.scrollIntoView({ behavior: MOTION }));
  });
}
