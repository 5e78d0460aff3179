// The forms that enter, change and level up a character. What is typed is kept until it is used.
import { Drafts } from "../core/drafts.js";
import { connectForms } from "../core/form.js";
import { find } from "../dom.js";
import { toggleSearch } from "../form/search.js";
import { go, openCharacter } from "./address.js";

/** @typedef {import("../core/session.js").Session} Session */
/** @typedef {import("../core/form.js").ActionForm} ActionForm */

/** Enter goes on to the next box to type in, or to a weapon that is still to be picked.
 * @param {HTMLFormElement} form @param {KeyboardEvent} event */
function advance(form, event) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);
  const next = controls.slice(controls.indexOf(event.target) + 1).find((each) => {
    const isSought = !each.value && each.nextElementSibling?.matches("[data-search]");
    return (each.type === "text" || isSought) && !each.closest("[hidden], details:not([open])");
  });
  if (next?.type === "text") next.focus();
  else if (next?.parentElement) toggleSearch(next.parentElement);
  else find(form, ".primary").focus();
}

/** @param {Session} session */
export function connectEditor(session) {
  const { table, signal } = session;
  const forms = connectForms(session, new Drafts(`characters:${table.game}`), save, reopen);
  const [figures, level] = forms;
  const createButton = session.find("[data-action=create]");
  let previews = 0;

  /** @param {ActionForm} form */
  function requestOf({ element, action, values, changed }) {
    return { form: element.dataset.editor, uid: action.split(":")[1], inputs: values, changed };
  }

  /** Faults wait for Save, as a form that is half filled in is full of them. @param {ActionForm} form */
  async function preview(form) {
    const mine = ++previews;
    const answer = await session.ask("editor", { command: "preview", ...requestOf(form) }).catch(() => ({}));
    if (mine !== previews) return;
    const remarks = [...(answer.remarks ?? []), ...(form === level && answer.error ? [answer.error.message] : [])];
    form.element.querySelector("[data-remarks]")?.replaceChildren(remarks.join("\n"));
  }

  /** @param {ActionForm} form @param {string} action @param {string} title @param {Record<string, unknown>} values */
  function show(form, action, title, values) {
    form.open({ action, title }, values);
    form.element.querySelector("[data-more]")?.toggleAttribute("hidden", action !== "create");
    form.element.querySelector("[data-saved]")?.replaceChildren();
    for (const fold of form.element.querySelectorAll("details")) fold.open = false;
    for (const box of form.element.querySelectorAll(".search-box")) box.remove();
    preview(form);
  }

  function create() {
    show(figures, "create", createButton.textContent, JSON.parse(createButton.dataset.values ?? ""));
    figures.element.querySelector("input")?.focus();
  }

  /** @param {HTMLElement} button */
  async function change(button) {
    const character = openCharacter(table);
    const { action } = button.dataset;
    const form = action === "edit" ? figures : level;
    const request = { command: "values", form: form.element.dataset.editor, uid: character?.uid };
    const answer = character && (await session.change("editor", request));
    if (answer) show(form, `${action}:${character.uid}`, `${character.name}: ${button.textContent}`, answer.values);
  }

  /** @param {import("../core/drafts.js").FormDraft} draft */
  function reopen(draft) {
    const [action, uid] = draft.action.split(":");
    if (action === "create") create();
    else if (uid && uid === openCharacter(table)?.uid) return change(session.find(`[data-action=${action}]`));
  }

  /** @param {ActionForm} form @param {HTMLElement | null} submitter */
  async function save(form, submitter) {
    const request = { command: "save", ...requestOf(form) };
    const answer = await session.change("editor", request, form.refuse);
    if (!answer) return;
    form.discard();
    if (!submitter?.matches("[data-more]")) return go(answer.uid);
    create();
    const side = find(form.element, `[name=side][value=${request.inputs.side}]`);
    /** @type {HTMLInputElement} */ (side).checked = true;
    find(form.element, `[name=entry][value=${request.inputs.entry}]`).click();
    form.element.querySelector("[data-saved]")?.replaceChildren(answer.news);
  }

  for (const form of forms) {
    form.element.addEventListener("keydown", (event) => advance(form.element, event), { signal });
    form.element.addEventListener("input", () => preview(form), { signal });
  }
  // Not in the queue: it needs no Python, and a phone raises its keyboard only during the tap.
  session.atOnce.create = create;
  Object.assign(session.commands, { edit: change, "level-up": change });
}
