// A roll's boxes. Python says whether the first takes a total or one die, and asks for the rest.

/** @param {Element} field */
function boxesOf(field) {
  return [...field.querySelectorAll("input")];
}

/** @param {string} text */
export function splitFaces(text) {
  return text
    .split("+")
    .map((face) => face.trim())
    .filter(Boolean);
}

/** @param {Element} field */
export function facesOf(field) {
  return boxesOf(field).flatMap((box) => splitFaces(box.value));
}

/** @param {Element} field */
function addBox(field) {
  const boxes = boxesOf(field);
  const box = /** @type {HTMLInputElement} */ (boxes[0].cloneNode());
  for (const name of ["id", "name", "value", "class"]) box.removeAttribute(name);
  box.value = "";
  box.ariaLabel = `${field.querySelector("label")?.firstChild?.textContent} ${boxes.length + 1}`;
  boxes.at(-1)?.after(box);
  return box;
}

/** @param {HTMLElement} field @param {string[]} faces */
export function writeFaces(field, faces) {
  const [first, ...further] = boxesOf(field);
  for (const box of further) box.remove();
  first.value = faces[0] ?? "";
  for (const face of faces.slice(1)) addBox(field).value = face;
  markPhone(field, undefined);
}

/** Marks a roll as the phone's, but for its first faces.
 * @param {HTMLElement} field @param {number | undefined} typed Undefined if all were typed. */
export function markPhone(field, typed) {
  if (typed === undefined) delete field.dataset.phoneAfter;
  else field.dataset.phoneAfter = String(typed);
  boxesOf(field).forEach((box, index) => {
    box.classList.toggle("by-phone", typed !== undefined && index >= typed);
  });
}

/** How many faces were typed before the phone's, if it rolled any. @param {HTMLElement} field */
export function phoneAfter(field) {
  const { phoneAfter } = field.dataset;
  return phoneAfter === undefined ? undefined : Number(phoneAfter);
}

/** A die that the user corrects is no longer the phone's. The other dice stay as they are.
 * @param {HTMLElement} field @param {HTMLInputElement} box */
export function markTyped(field, box) {
  const boxes = boxesOf(field);
  const typed = Math.max(boxes.indexOf(box) + 1, phoneAfter(field) ?? boxes.length);
  markPhone(field, typed < boxes.length ? typed : undefined);
}

/** Removes the empty boxes that are not in use, and offers one for the die that is awaited.
 * @param {HTMLElement} field @param {number | undefined} sides */
export function awaitDie(field, sides) {
  const [, ...further] = boxesOf(field);
  for (const box of further) {
    const isAwaited = sides && box === further.at(-1);
    if (!box.value && !isAwaited && box !== document.activeElement) box.remove();
  }
  const boxes = boxesOf(field);
  if (!sides || boxes.some((box) => !box.value)) return;
  const last = boxes[boxes.length - 1];
  const box = addBox(field);
  box.placeholder = `+${field.dataset.diceLetter}${sides}`;
  // A 1 may be the start of a 10, or of a total that must be refused and not read as two dice.
  const face = Number(last.value);
  const mayGrow = face === 1 || (face > 0 && face * 10 <= sides);
  if (last === document.activeElement && !mayGrow) box.focus({ preventScroll: true });
}
