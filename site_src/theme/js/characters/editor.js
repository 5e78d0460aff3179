// The forms that enter, change and level up a character. What is typed is kept until it is used.
import { toggleSearch } from "../form/search.js";
import { Drafts } from "../core/drafts.js";
import { ActionForm } from "../core/form.js";
import { go, openCharacter } from "./address.js";

/** @typedef {import("../core/session.js").Session} Session */
/** @typedef {import("../core/drafts.js").FormDraft} FormDraft */

/** Enter goes on to the next box to type in, or to a weapon that is still to be picked.
 * @param {HTMLFormElement} form @param {EventTarget | null} from */
function advance(form, from) {
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("input, select")]);
  const next = controls.slice(controls.findIndex((each) => each === from) + 1).find((each) => {
    const isSought = !each.value && each.nextElementSibling?.matches("[data-search]");
    return (each.type === "text" || isSought) && !each.closest("[hidden], details:not([open])");
  });
  if (next?.type === "text") next.focus();
  else if (next?.parentElement) toggleSearch(next.parentElement);
  else /** @type {HTMLElement} */ (form.querySelector(".primary")).focus();
}

/** @param {Session} session */
export function connectEditor(session) {
  const { widget, table, signal } = session;
  const drafts = new Drafts(`characters:${table.game}`);
  const forms = [...widget.element.querySelectorAll("form")].map((form) => new ActionForm(form, drafts, signal));
  const [figures, level] = forms;
  const createButton = widget.find("[data-action=create]");
  let previews = 0;

  /** @param {ActionForm} form */
  function requestOf(form) {
    const uid = form.action.split(":")[1];
    const changes = drafts.forms.find(({ action }) => action === form.action)?.changes ?? {};
    return {
      form: form.element.dataset.editor,
      uid,
      inputs: form.values,
      changed: Object.keys(changes),
    };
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

  /** @param {FormDraft} [draft] */
  function reopen(draft) {
    const [action, uid] = draft?.action.split(":") ?? [];
    if (action === "create") create();
    else if (uid && uid === openCharacter(table)?.uid) return change(widget.find(`[data-action=${action}]`));
  }

  /** @param {ActionForm} form @param {boolean} isMoreToCome */
  async function save(form, isMoreToCome) {
    const request = { command: "save", ...requestOf(form) };
    const answer = await session.change("editor", request, (faults) => form.refuse(faults));
    if (!answer) return;
    form.discard();
    if (!isMoreToCome) return go(answer.uid);
    create();
    const side = form.element.querySelector(`[name=side][value=${request.inputs.side}]`);
    /** @type {HTMLInputElement} */ (side).checked = true;
    const entry = form.element.querySelector(`[name=entry][value=${request.inputs.entry}]`);
    /** @type {HTMLInputElement} */ (entry).click();
    form.element.querySelector("[data-saved]")?.replaceChildren(answer.news);
  }

  /** @param {ActionForm} form */
  function cancel(form) {
    const draft = form.discard();
    if (!draft) return;
    session.offerRestore("cancelled", () => {
      drafts.forms = [...drafts.forms, draft];
      return reopen(draft);
    });
  }

  for (const form of forms) {
    const { element } = form;
    let isSaving = false;
    /** @param {SubmitEvent} event */
    const submit = ({ submitter }) => {
      // A second Save would meet the next character's empty form.
      if (isSaving) return;
      isSaving = true;
      const isMoreToCome = Boolean(submitter?.matches("[data-more]"));
      session.enqueue(() => save(form, isMoreToCome).finally(() => (isSaving = false)));
    };
    /** @param {KeyboardEvent} event */
    const press = (event) => {
      if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault();
      advance(element, event.target);
    };
    element.addEventListener("submit", submit, { signal });
    element.addEventListener("keydown", press, { signal });
    element.addEventListener("input", () => preview(form), { signal });
    element.querySelector("[data-action=cancel]")?.addEventListener("click", () => cancel(form), { signal });
    const dialog = element.closest("dialog");
    const forget = () => form.isOpen || element.querySelector("[data-saved]")?.replaceChildren();
    dialog?.addEventListener("close", forget, { signal });
    // Back leaves the character, and with it the form. What was typed is kept.
    addEventListener("hashchange", () => dialog?.close(), { signal });
    table.watch(() => form.action.includes(":") && !openCharacter(table) && dialog?.close(), signal);
  }

  // Not in the queue: it needs no Python, and a phone raises its keyboard only during the tap.
  session.atOnce.create = create;
  Object.assign(session.commands, { edit: change, "level-up": change });
  const leftOpen = drafts.forms.find((draft) => draft.isOpen);
  session.enqueue(() => figures.isOpen || reopen(leftOpen));
}
