// Fills a calculator from the device's characters, and says whose figures it shows.
import { characterOf, charactersOf, inUse, use, watchInUse } from "../core/characters.js";
import { morph } from "../core/morph.js";
import { Queue } from "../core/queue.js";
import { askAbout } from "../core/requests.js";
import { openTable } from "../core/table.js";
import { upgrade } from "../core/upgrade.js";
import { closest, element, find, findAll, showOnly } from "../dom.js";
import { extraStyles } from "../extra-styles.js";
import { only, same, writeValues } from "../form/values.js";
import { watch } from "../python/client.js";
import { dropSamples, placesOf, put, readAt, release } from "./picks.js";
import { offerWounds } from "./wounds.js";

/** @import { Calculator } from "./calculator.js" */
/** @import { Pick, Who } from "./picks.js" */

/** @param {Who} who */
const keyOf = ({ slot, uid, weapons }) => JSON.stringify([slot, uid, weapons]);

/** Opens the game's table, and gives the function that connects the pickers.
 * @param {HTMLElement} form @param {AbortSignal} signal */
export async function loadPickers(form, signal) {
  const table = await openTable(form.dataset.game ?? "");
  return (/** @type {Calculator} */ calculator) => new Pickers(table, calculator, signal);
}

export class Pickers {
  /** Python's figures for the present records. @type {WeakMap<object, Map<string, Pick>>} */
  #known = new WeakMap();
  /** The element of each slot, by its name. */
  #slots;
  #queue;
  #signal;

  /** @param {import("../core/table.js").Table} table @param {Calculator} calculator @param {AbortSignal} signal */
  constructor(table, calculator, signal) {
    this.table = table;
    this.calculator = calculator;
    this.form = calculator.form;
    this.inputs = calculator.inputs;
    this.state = calculator.inputs.state;
    this.#queue = new Queue(this.form, "data-filling", {
      // If Python is down, the form says so by itself.
      failed: (error) => signal.aborted || this.form.dataset.state === "failed" || console.error(error),
      drained: () => this.#draw(),
    });
    this.#signal = signal;
    this.#slots = new Map(findAll(this.form, "[data-slot]").map((holder) => [holder.dataset.slot ?? "", holder]));
    for (const [slot, holder] of this.#slots) {
      holder.addEventListener("change", () => this.#picked(slot, find(holder, "select").value), { signal });
      holder.addEventListener("click", ({ target }) => this.#tapped(slot, closest(target, "button")), { signal });
      // The form's own listeners are for its inputs.
      holder.addEventListener("input", (event) => event.stopPropagation(), { signal });
    }
    this.form.addEventListener("settled", () => this.#settled(), { signal });
    table.watch(() => {
      this.#list();
      this.#name();
      this.refresh();
    }, signal);
    watchInUse(() => this.#list(), signal);
    // Not sooner, as someone who only reads must not download Python.
    watch(({ phase }) => phase === "ready" && this.enqueue(() => upgrade(table)), signal);
    offerWounds(this, signal);
    extraStyles();
    this.#list();
    this.#settled();
  }

  /** Those whose character is still there. */
  get picks() {
    return this.state.picks.filter(({ uid }) => characterOf(this.table, uid));
  }

  /** Who is in each slot, for a lead. @returns {Record<string, Who | null>} */
  get leading() {
    const entries = [...this.#slots.keys()].map((slot) => {
      const [place] = this.#placesIn(slot);
      if (!place) return [slot, null];
      const { uid, weapons, decisive } = place.pick;
      return [slot, { slot, uid, weapons, isOutranked: decisive.some((path) => place.edited.includes(path)) }];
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
    const { name, rulings } = this.inputs;
    return askAbout(this.table, "filling", { calculator: name, rulings, slot, ...request });
  }

  /** Undefined if the character is gone, or cannot fill the slot.
   * @param {Who} who @returns {Promise<Pick | undefined>} */
  async figures({ slot, uid, weapons }) {
    const holder = this.#slots.get(slot);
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

  /** Figures that nobody has edited follow their character. Edited ones are only marked. */
  refresh() {
    this.enqueue(async () => {
      const fresh = await Promise.all(this.picks.map((pick) => this.#recalled(pick) ?? this.figures(pick)));
      const outdated = placesOf(this.form, this.picks).flatMap(({ pick, edited }) => {
        const now = fresh.find((each) => each?.uid === pick.uid && each.slot === pick.slot);
        return now && !edited.length && !same([now.inputs, now.html], [pick.inputs, pick.html]) ? now : [];
      });
      for (const pick of outdated) put(this.state, pick);
      if (outdated.length) this.inputs.changed();
    });
  }

  /** Takes over the characters of the calculator that led here. @param {import("./link.js").Linked} lead */
  #follow({ who = {}, inputs }) {
    const { form, state } = this;
    const pickIn = (/** @type {string} */ slot) => state.picks.find((each) => each.slot === slot);
    const named = Object.keys(who).filter((slot) => this.#slots.has(slot) && (who[slot] || pickIn(slot)));
    if (!named.length) return;
    // Asked for now, so that they come before any answer to the figures that they replace.
    const asked = named.map((slot) => who[slot] && this.figures(who[slot]));
    this.enqueue(async () => {
      const picks = await Promise.all(asked);
      named.forEach((slot, at) => {
        const [last, pick] = [pickIn(slot), picks[at]];
        if (!pick) return release(state, slot);
        // Wounds that were carried from hit to hit, and not written down, still count.
        const points = readAt(form, last?.uid === pick.uid && same(last.inputs, pick.inputs) ? pick.points : []);
        put(state, pick);
        writeValues(form, only(points, (path) => points[path] !== ""));
      });
      const owned = picks.flatMap((pick) => (pick && !who[pick.slot]?.isOutranked ? Object.keys(pick.inputs) : []));
      writeValues(form, only(inputs, (path) => !owned.includes(path)));
      this.inputs.changed();
    });
  }

  #settled() {
    if (this.inputs.arrivedBy) this.#follow(this.inputs.arrivedBy);
    this.inputs.arrivedBy = undefined;
    this.#name();
    // An undo may bring back someone who has changed since.
    const unknown = this.#queue.isBusy ? [] : this.picks.filter((pick) => !this.#recalled(pick));
    for (const pick of unknown) this.enqueue(() => this.figures(pick));
    if (this.#queue.isBusy) return;
    // A mark comes as a figure is edited, and must not move that field from under the thumb.
    const height = () => find(this.form, ".pickers").getBoundingClientRect().height;
    const [before, isFirst] = [height(), !this.form.querySelector(".captions")];
    this.#draw();
    if (!isFirst && height() !== before) scrollBy(0, height() - before);
  }

  /** @param {string} slot @param {string} uid Empty for nobody. */
  #picked(slot, uid) {
    if (this.#slots.get(slot)?.dataset.rows) return this.#addRows(slot, [uid]);
    if (!uid) return this.enqueue(() => this.#release(slot));
    this.#fill([{ slot, uid, weapons: [] }]);
    const [firstSlot] = this.#slots.keys();
    if (slot === firstSlot && characterOf(this.table, uid)?.side === "party") use(this.table.game, uid);
  }

  /** @param {string} slot */
  #release(slot) {
    release(this.state, slot);
    this.inputs.changed();
  }

  /** @param {string} slot @param {HTMLElement | null} button A weapon, *Fill again* or *The party*. */
  #tapped(slot, button) {
    if (!button) return;
    const uid = closest(button, ".whose")?.dataset.key;
    const pick = this.picks.find((each) => each.slot === slot && each.uid === uid);
    const party = charactersOf(this.table).filter(({ side }) => side === "party");
    if (!pick) return this.#addRows(slot, party.map((each) => each.uid));
    const { weapon, choice } = button.dataset;
    this.#fill([{ ...pick, weapons: weapon ? pick.weapons.with(Number(choice), weapon) : pick.weapons }]);
  }

  /** @param {string} slot @param {string[]} uids */
  #addRows(slot, uids) {
    this.#fill(uids.map((uid) => this.picks.find((each) => each.uid === uid) ?? { slot, uid, weapons: [] }));
  }

  /** @param {Who[]} chosen */
  #fill(chosen) {
    this.enqueue(async () => {
      const picks = (await Promise.all(chosen.map((who) => this.figures(who)))).flatMap((pick) => pick ?? []);
      if (!picks.length) return;
      if (picks[0].rows && !this.picks.length) dropSamples(this.state, picks[0].rows);
      for (const pick of picks) put(this.state, pick);
      this.inputs.changed();
    });
  }

  /** @param {Who} who */
  #recalled(who) {
    return this.#known.get(this.table.records)?.get(keyOf(who));
  }

  /** @param {string} slot */
  #placesIn(slot) {
    return placesOf(this.form, this.picks.filter((pick) => pick.slot === slot));
  }

  /** Offers the one in use, the rest of the party, and then the foes. */
  #list() {
    const first = inUse().uids?.[this.table.game];
    /** @param {{uid: string, side: string}} character */
    const rank = ({ uid, side }) => (uid === first ? 0 : side === "party" ? 1 : 2);
    const all = charactersOf(this.table).sort((a, b) => rank(a) - rank(b));
    find(this.form, ".pickers").hidden = !all.length;
    for (const select of findAll(find(this.form, ".pickers"), "select")) {
      const options = all.map(({ uid, name }) => new Option(name, uid, false, uid === select.value));
      select.replaceChildren(select.children[0], ...options);
    }
  }

  /** Names the characters above a folded calculator's answer, which may be shown before Python runs. */
  #name() {
    const line = find(this.form, "[data-names]");
    const places = [...this.#slots.keys()].flatMap((slot) => this.#placesIn(slot));
    const names = places.map(({ pick, edited }) => {
      const name = characterOf(this.table, pick.uid)?.name;
      return edited.length ? `${name} (${line.dataset.edited})` : name;
    });
    line.textContent = names.join(" · ");
  }

  /** Shows in each slot who is there, with their weapons, and whether their figures still stand. */
  #draw() {
    for (const [slot, holder] of this.#slots) {
      const { rows, refused } = holder.dataset;
      const places = this.#placesIn(slot);
      find(holder, "select").value = rows ? "" : (places[0]?.pick.uid ?? "");
      const captions = places.map(({ pick, edited }) => {
        const caption = element("div", { className: "whose", innerHTML: pick.html });
        caption.dataset.key = pick.uid;
        if (this.#recalled(pick) && !this.isCurrent(pick)) showOnly(caption, "data-mark", "changed");
        else if (edited.length) showOnly(caption, "data-mark", "edited");
        return caption.outerHTML;
      });
      if (refused) captions.push(element("small", {}, refused).outerHTML);
      const box = holder.querySelector(".captions") ?? holder.appendChild(element("div", { className: "captions" }));
      morph(box, captions.join(""));
    }
  }
}
