// Fills a calculator from the device's characters, and says whose figures it shows.
import { characterOf, charactersOf, inUse, use, watchInUse } from "../core/characters.js";
import { morph } from "../core/morph.js";
import { Queue } from "../core/queue.js";
import { askAbout } from "../core/requests.js";
import { openTable } from "../core/table.js";
import { upgrade } from "../core/upgrade.js";
import { watch } from "../python/client.js";
import { nameCharacters } from "./folds.js";
import { dropSamples, editedPaths, holdersOf, readAt, resetAt, rowFor, write } from "./picks.js";
import { clearOrphans, findAll } from "./roles.js";
import { picksOf, setPicks } from "./snapshot.js";
import { same, writeAt, writeValues } from "./values.js";
import { offerWounds } from "./wounds.js";

/** @typedef {import("./snapshot.js").Pick} Pick */
/** @typedef {import("./snapshot.js").Who} Who */
/** @typedef {import("../core/characters.js").Character} Character */

/** Gives the class, bound to the game's table. @param {string} game */
export async function loadPickers(game) {
  return Pickers.bind(null, await openTable(game));
}

export class Pickers {
  /** Python's figures for the present records. @type {WeakMap<object, Map<string, Pick>>} */
  #known = new WeakMap();
  #queue;
  #signal;

  /** @param {import("../core/table.js").Table} table @param {import("./calculator.js").Calculator} calculator
   * @param {import("./inputs.js").Inputs} inputs @param {AbortSignal} signal */
  constructor(table, calculator, inputs, signal) {
    this.calculator = calculator;
    this.inputs = inputs;
    this.form = calculator.form;
    this.table = table;
    this.#queue = new Queue(this.form, "data-filling", {
      // If Python is down, the form says so by itself.
      failed: (error) => signal.aborted || this.form.dataset.state === "failed" || console.error(error),
      drained: () => this.#draw(),
    });
    this.#signal = signal;
    this.slots = findAll(this.form, "[data-slot]");
    for (const slot of this.slots) {
      slot.addEventListener("change", (event) => this.#picked(slot, event), { signal });
      slot.addEventListener("click", (event) => this.#tapped(slot, event), { signal });
      // The form's own listeners are for its inputs.
      slot.addEventListener("input", (event) => event.stopPropagation(), { signal });
    }
    this.form.addEventListener("settled", () => this.#settled(), { signal });
    table.watch(() => (this.#list(), this.#name(), this.refresh()), signal);
    watchInUse(() => this.#list(), signal);
    // Not sooner, as someone who only reads must not download Python.
    watch(({ phase }) => phase === "ready" && this.enqueue(() => upgrade(table)), signal);
    offerWounds(this, signal);
    this.#list();
    this.#settled();
  }

  /** Those whose character is still there. */
  get picks() {
    return picksOf(this.form).filter(({ uid }) => characterOf(this.table, uid));
  }

  /** Who is in each slot, for a lead. @returns {Record<string, Who | null>} */
  get leading() {
    const { picks } = this;
    const edited = editedPaths(this.form, picks);
    const entries = this.slots.map(({ dataset }) => {
      const at = picks.findIndex(({ slot }) => slot === dataset.slot);
      if (at < 0) return [dataset.slot, null];
      const { slot, uid, weapons, decisive } = picks[at];
      const isOutranked = decisive.some((path) => edited[at]?.includes(path));
      return [slot, { slot, uid, weapons, isOutranked }];
    });
    return Object.fromEntries(entries);
  }

  /** Whether Python has confirmed that its character has not changed. @param {Pick} pick */
  isCurrent(pick) {
    return same(this.#recalled(pick)?.inputs, pick.inputs);
  }

  /** One thing at a time, as each waits for Python. @param {() => unknown} task */
  enqueue(task) {
    this.#queue.add(() => this.#signal.aborted || task());
  }

  /** @param {string} slot @param {object} request */
  ask(slot, request) {
    const { name, rulings } = this.calculator;
    return askAbout(this.table, "filling", { calculator: name, rulings, slot, ...request });
  }

  /** Undefined if the character is gone, or cannot fill the slot.
   * @param {Who} who @returns {Promise<Pick | undefined>} */
  async figures({ slot, uid, weapons }) {
    const holder = this.#slot(slot);
    const { records } = this.table;
    if (!characterOf(this.table, uid) || !holder) return undefined;
    const answer = await this.ask(slot, { command: "fill", uid, weapons });
    holder.dataset.refused = answer.error?.message ?? "";
    if (answer.error || this.#signal.aborted) return undefined;
    const pick = { ...answer, slot, uid, rows: holder.dataset.rows };
    const known = this.#known.get(records) ?? new Map();
    this.#known.set(records, known.set(keyOf({ slot, uid, weapons }), pick).set(keyOf(pick), pick));
    return pick;
  }

  /** Writes a pick in the place of the slot's last one, or in a list in its own row.
   * @param {Pick} pick */
  put(pick) {
    const { form } = this;
    const picks = picksOf(form);
    const at = picks.findIndex((each) => each.slot === pick.slot && (!pick.rows || each.uid === pick.uid));
    const others = picks.filter((_, place) => place !== at);
    const holder = holdersOf(form, picks)[at] ?? (pick.rows ? rowFor(form, pick, others) : form);
    if (!holder) return;
    if (at >= 0 && picks[at].uid !== pick.uid) resetAt(form, pick.circumstances, this.calculator.firstValues);
    // A situation that was ticked here stays, unless the character's own has changed.
    const last = picks[at]?.uid === pick.uid ? picks[at].inputs : {};
    const isKept = (/** @type {string} */ path) => path in last && same(last[path], pick.inputs[path]);
    const kept = readAt(holder, pick.loose.filter((path) => isKept(path) && !pick.points.includes(path)));
    others.splice(at < 0 ? others.length : at, 0, write(form, holder, pick));
    writeAt(holder, kept);
    setPicks(form, others);
  }

  /** Figures that nobody has edited follow their character. Edited ones are only marked. */
  refresh() {
    this.enqueue(async () => {
      const fresh = await Promise.all(this.picks.map((pick) => this.#recalled(pick) ?? this.figures(pick)));
      const { picks } = this;
      const edited = editedPaths(this.form, picks);
      const outdated = picks.flatMap((pick, at) => {
        const now = fresh.find((each) => each?.uid === pick.uid && each.slot === pick.slot);
        const isSame = same([now?.inputs, now?.html], [pick.inputs, pick.html]);
        return now && !isSame && edited[at]?.length === 0 ? now : [];
      });
      for (const pick of outdated) this.put(pick);
      if (outdated.length) this.inputs.changed();
    });
  }

  /** Takes over who it is from the calculator that led here. @param {import("./link.js").Led} led */
  #follow({ who, inputs }) {
    const { form } = this;
    const isTaken = (/** @type {string} */ slot) => picksOf(form).some((each) => each.slot === slot);
    const named = Object.keys(who).filter((slot) => this.#slot(slot) && (who[slot] || isTaken(slot)));
    if (!named.length) return;
    // Asked for now, so that they come before any answer to the figures that they replace.
    const asked = named.map((slot) => who[slot] && this.figures(who[slot]));
    this.enqueue(async () => {
      const picks = await Promise.all(asked);
      named.forEach((slot, at) => {
        const [last, pick] = [picksOf(form).find((each) => each.slot === slot), picks[at]];
        if (!pick) return this.#release(slot);
        // Wounds that were carried from hit to hit, and not written down, still count.
        const isUnchanged = last?.uid === pick.uid && same(last.inputs, pick.inputs);
        const points = Object.entries(readAt(form, isUnchanged ? pick.points : []));
        this.put(pick);
        writeAt(form, Object.fromEntries(points.filter(([, value]) => value !== "")));
      });
      const owned = picks.flatMap((pick, at) => (who[named[at]]?.isOutranked ? [] : Object.keys(pick?.inputs ?? {})));
      writeValues(form, Object.fromEntries(Object.entries(inputs).filter(([path]) => !owned.includes(path))));
      this.inputs.changed();
    });
  }

  #settled() {
    const led = this.inputs.takeLead();
    if (led) this.#follow(led);
    this.#name();
    // An undo may bring back someone who has changed since.
    const unknown = this.#queue.isBusy ? [] : this.picks.filter((pick) => !this.#recalled(pick));
    for (const pick of unknown) this.enqueue(() => this.figures(pick));
    if (this.#queue.isBusy) return;
    // A mark comes as a figure is edited, and must not move that field from under the thumb.
    const height = () => this.form.querySelector(".pickers")?.getBoundingClientRect().height ?? 0;
    const [before, isFirst] = [height(), !this.form.querySelector(".captions")];
    this.#draw();
    if (!isFirst && height() !== before) scrollBy(0, height() - before);
  }

  /** Needs no Python, as an answer that is put back is shown before it runs. */
  #name() {
    const picks = this.slots.flatMap(({ dataset }) => this.picks.filter(({ slot }) => slot === dataset.slot));
    const edited = editedPaths(this.form, picks);
    const characters = picks.flatMap(({ uid }, at) => {
      const name = characterOf(this.table, uid)?.name ?? "";
      return edited[at] ? { name, isEdited: edited[at].length > 0 } : [];
    });
    nameCharacters(this.form, characters);
  }

  /** @param {string} slot */
  #release(slot) {
    const picks = picksOf(this.form);
    for (const { inputs, circumstances } of picks.filter((each) => each.slot === slot)) {
      resetAt(this.form, [...Object.keys(inputs), ...circumstances], this.calculator.firstValues);
    }
    clearOrphans(this.form);
    setPicks(this.form, picks.filter((each) => each.slot !== slot));
  }

  /** @param {Who[]} chosen @param {() => void} [prepare] */
  #fill(chosen, prepare) {
    this.enqueue(async () => {
      const picks = (await Promise.all(chosen.map((who) => this.figures(who)))).flatMap((pick) => pick ?? []);
      if (!picks.length) return;
      prepare?.();
      for (const pick of picks) this.put(pick);
      this.inputs.changed();
    });
  }

  /** @param {HTMLElement} holder @param {Event} event */
  #picked(holder, { target }) {
    const { slot = "", rows } = holder.dataset;
    const uid = /** @type {HTMLSelectElement} */ (target).value;
    if (rows) return this.#addRows(holder, [uid]);
    if (!uid) return this.enqueue(() => (this.#release(slot), this.inputs.changed()));
    this.#fill([{ slot, uid, weapons: [] }]);
    if (holder === this.slots[0] && characterOf(this.table, uid)?.side === "party") use(this.table.game, uid);
  }

  /** @param {HTMLElement} holder @param {string[]} uids */
  #addRows({ dataset: { slot = "", rows = "" } }, uids) {
    const chosen = uids.map((uid) => this.picks.find((each) => each.uid === uid) ?? { slot, uid, weapons: [] });
    this.#fill(chosen, () => this.picks.length || dropSamples(this.form, rows, this.calculator.firstValues));
  }

  /** @param {HTMLElement} holder @param {Event} event */
  #tapped(holder, { target }) {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button) return;
    const { slot } = holder.dataset;
    const uid = button.closest(".whose")?.getAttribute("data-key");
    const pick = this.picks.find((each) => each.slot === slot && each.uid === uid);
    if (!pick) return this.#addRows(holder, this.#party.map((each) => each.uid));
    const { weapon, choice } = button.dataset;
    const weapons = pick.weapons.map((key, at) => (weapon && at === Number(choice) ? weapon : key));
    this.#fill([{ ...pick, weapons }]);
  }

  get #party() {
    return charactersOf(this.table).filter(({ side }) => side === "party");
  }

  /** @param {string} name */
  #slot(name) {
    return this.slots.find(({ dataset }) => dataset.slot === name);
  }

  /** @param {Who} who */
  #recalled(who) {
    return this.#known.get(this.table.records)?.get(keyOf(who));
  }

  /** The one in use, the rest of the party, and then the foes. */
  #list() {
    const first = inUse().uids?.[this.table.game];
    const rank = (/** @type {Character} */ each) => (each.uid === first ? 0 : each.side === "party" ? 1 : 2);
    const all = charactersOf(this.table).sort((a, b) => rank(a) - rank(b));
    this.form.querySelector(".pickers")?.toggleAttribute("hidden", !all.length);
    for (const select of this.form.querySelectorAll(".pickers select")) {
      const { value } = /** @type {HTMLSelectElement} */ (select);
      const options = all.map(({ uid, name }) => new Option(name, uid, false, uid === value));
      select.replaceChildren(select.children[0], ...options);
    }
  }

  #draw() {
    const { picks } = this;
    const edited = editedPaths(this.form, picks);
    for (const holder of this.slots) {
      const { slot, rows, refused } = holder.dataset;
      const own = picks.filter((pick, at) => pick.slot === slot && edited[at]);
      /** @type {HTMLSelectElement} */ (holder.querySelector("select")).value = rows ? "" : (own[0]?.uid ?? "");
      const captions = own.map((pick) => {
        const isChanged = this.#recalled(pick) && !this.isCurrent(pick);
        return caption(pick, isChanged ? "changed" : edited[picks.indexOf(pick)]?.length ? "edited" : "");
      });
      const refusal = Object.assign(document.createElement("small"), { textContent: refused });
      const place = holder.querySelector(":scope > div") ?? holder.appendChild(document.createElement("div"));
      place.className = "captions";
      morph(place, [...captions, ...(refused ? [refusal] : [])].map((each) => each.outerHTML).join(""));
    }
  }
}

/** @param {Who} who */
function keyOf({ slot, uid, weapons }) {
  return JSON.stringify([slot, uid, weapons]);
}

/** @param {Pick} pick @param {string} mark */
function caption({ uid, html }, mark) {
  const element = Object.assign(document.createElement("div"), { className: "whose", innerHTML: html });
  element.dataset.key = uid;
  element.querySelector(`[data-mark="${mark}"]`)?.removeAttribute("hidden");
  return element;
}
