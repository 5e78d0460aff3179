// The life of a form's inputs: where they come from, each change, undoing it, and keeping them.
import { positionsOf } from "../rulings/settings.js";
import { fromFragment } from "./link.js";
import { Memory, newId, tabId } from "./memory.js";
import { clearBlow, clearOrphans, clearRound, findAll, withRoles } from "./roles.js";
import { restore, setPicks, settle } from "./snapshot.js";
import { Undo } from "./undo.js";
import { differing, fieldAt, readValues, same, writeAt, writeValues } from "./values.js";

/** @typedef {import("./link.js").Linked} Linked */
/** @typedef {import("./memory.js").Visit} Visit */
/** @typedef {import("./values.js").Values} Values */

const MOST_LANDED = 20;

const isLinked = () => location.hash.startsWith("#c=");

/** Its form gets the event `settled` after every change. */
export class Inputs {
  #calculator;
  #form;
  #memory;
  /** The values at the last save. Only what has changed since is written to the device. */
  #saved;
  /** @type {import("./link.js").Led | undefined} */
  #led;

  /** @param {import("./calculator.js").Calculator} calculator */
  constructor(calculator) {
    this.#calculator = calculator;
    this.#form = calculator.form;
    this.#memory = new Memory(this.#form);
    this.visit = this.#newVisit();
    this.#saved = this.visit.snapshot.values;
    this.undo = new Undo(this.#form, this.visit.snapshot);
    this.startBlow();
  }

  /** Fills the form for the page's address and its place in the history.
   * @param {Values} typedEarly What was typed before this script came, and so is the newest. */
  open(typedEarly) {
    if (!this.#resume() && !this.#followLink()) this.openOwn();
    if (!Object.keys(typedEarly).length) return;
    // It was typed without seeing what the device holds.
    for (const name of Object.keys(typedEarly)) delete this.visit.remembered[name];
    writeValues(this.#form, typedEarly);
    this.startBlow();
    this.changed();
  }

  /** After a jump within the page, to a link or a heading, or back from one. */
  followAddress() {
    if (this.#memory.visitHere()?.id === this.visit.id) return;
    if (!this.#resume() && !this.#followLink()) this.#save();
    this.#form.dispatchEvent(new Event("settled"));
  }

  /** Opens the user's own inputs, ready for a new blow. Nothing is saved until they change, so
   * that Back from a page that was only read still finds the last blow. */
  openOwn() {
    this.#loadOwn();
    clearBlow(this.#form);
    this.#startUndo();
    this.#applyCarry({});
  }

  /** Makes the next page show the form just as it is, as after a switch of language. */
  handOver() {
    this.#save();
    this.#memory.keep({ ...this.visit, isHandedOver: true });
  }

  /** Gives the roll in the form a new id, by which the calculator that it leads to knows it. */
  startBlow() {
    if (this.#form.querySelector("[data-role=blow]")) this.#form.dataset.blow = newId();
  }

  /** Notes what the blow in the form leaves, to apply it when the next one comes.
   * @param {Values} carry */
  noteOutcome(carry) {
    this.visit.carry = carry;
    this.#memory.keep(this.visit);
  }

  /** Follows any change in the form.
   * @param {import("./undo.js").Loss} [loss] @param {unknown} [control] */
  changed(loss, control) {
    if (loss === "carried" || loss === "written") this.#noteLanded();
    if (loss === "reset") delete this.visit.lead;
    this.visit.snapshot = settle(this.#form);
    delete this.visit.carry;
    markCarried(this.#form, {});
    // In this order, Python works while the inputs are saved.
    this.#calculator.update();
    this.undo.record(this.visit.snapshot, loss, control);
    this.#notice("damaged_link", false);
    this.#form.querySelector("[data-shared-link]")?.setAttribute("hidden", "");
    leaveLink();
    this.#save();
    this.#form.dispatchEvent(new Event("settled"));
  }

  /** The lead by which this visit began, once. */
  takeLead() {
    const led = this.#led;
    this.#led = undefined;
    return led;
  }

  back() {
    restore(this.#form, this.undo.back());
    this.changed();
  }

  /** A second tap takes it back. */
  reset() {
    if (this.undo.isAfterReset) return this.back();
    this.#loadFirstValues();
    this.changed("reset");
  }

  /** Goes on to the next hit or round. @param {Values} values @param {boolean} endsRound */
  carry(values, endsRound) {
    if (endsRound) clearRound(this.#form);
    else clearBlow(this.#form);
    writeAt(this.#form, values);
    this.changed(endsRound ? "next_round" : "carried");
    markCarried(this.#form, values);
  }

  useOwnRulings() {
    this.#calculator.linkedRulings = this.visit.rulings = undefined;
    this.changed();
  }

  adopt() {
    this.#notice("unsaved", !this.#memory.adopt(this.visit));
    this.#memory.keep(this.visit);
    this.#showNotices();
  }

  /** Shows a visit as it was left. Tells whether there was one to go on with. */
  #resume() {
    const [latest] = this.#memory.visits();
    const isHandedOver = latest?.isHandedOver && !isLinked();
    const visit = isHandedOver ? latest : this.#memory.visitHere();
    if (!visit) return false;
    restore(this.#form, visit.snapshot);
    this.#begin({ ...visit, isHandedOver: undefined });
    if (visit.isHandedOver) this.#memory.keep(this.visit);
    return true;
  }

  /** Fills the form from the address. Tells whether that was meant for it. */
  #followLink() {
    if (!isLinked()) return false;
    const { name, switches } = this.#calculator;
    const linked = fromFragment(location.hash);
    if (linked?.calculator !== name && !("standalone" in this.#form.dataset)) return false;

    const areRulingsKnown = Object.entries(linked?.rulings ?? {}).every(
      ([id, position]) => Object.hasOwn(switches, id) && switches[id].includes(position),
    );
    if (linked?.calculator === name && areRulingsKnown && writeValues(this.#form, linked.inputs)) {
      const isSame = same(positionsOf(switches, linked.rulings), positionsOf(switches));
      const rulings = isSame ? undefined : linked.rulings;
      if (linked.merge && linked.tab === tabId()) this.#openLead(linked, rulings);
      else this.#openShared(linked, rulings);
    } else {
      this.#loadFirstValues();
      this.#begin({ ...this.#newVisit(), apart: "link" });
      this.#notice("damaged_link", true);
    }
    return true;
  }

  /** Someone else's inputs, which are kept apart from the user's own.
   * @param {Linked} linked @param {Visit["rulings"]} rulings */
  #openShared(linked, rulings) {
    if (linked.merge) {
      this.openOwn();
      this.#clearCircumstances();
      setPicks(this.#form);
    } else this.#loadFirstValues();
    writeValues(this.#form, linked.inputs);
    this.#begin({ ...this.#newVisit(), apart: "link", rulings });
  }

  /** A new blow lands on what the last one left. The same one again, after Back, is shown as it
   * was left, with any corrections that the lead brings.
   * @param {Linked} lead @param {Visit["rulings"]} rulings */
  #openLead(lead, rulings) {
    const form = this.#form;
    this.#loadOwn();
    const { lead: last, landed } = this.visit;
    const isSameBlow = lead.blow !== undefined && lead.blow === last?.blow;
    if (!isSameBlow) this.#clearCircumstances();
    if (!isSameBlow || !same(lead, last)) {
      writeValues(form, lead.inputs);
      // Other dice clear the roll. What that clears of the lead's own inputs is written again.
      if (isSameBlow && clearOrphans(form)) writeValues(form, lead.inputs);
      if (isSameBlow) delete this.visit.carry;
      this.#led = lead.who && { who: lead.who, inputs: lead.inputs };
    }
    this.visit.rulings = this.#calculator.linkedRulings = rulings;
    this.#startUndo();
    if (!isSameBlow) this.#applyCarry(lead.inputs);
    this.visit.lead = lead;
    this.#save();
    this.#notice("landed", landed?.includes(lead.blow ?? "") ?? false);
  }

  /** Shows this tab's own visit, with the figures that other tabs have saved since. */
  #loadOwn() {
    const [form, memory] = [this.#form, this.#memory];
    const last = memory.visits().find(({ apart }) => !apart);
    const remembered = memory.remembered();
    this.#loadFirstValues();
    if (last) restore(form, last.snapshot);
    const savedSince = differing(memory.who(remembered), last?.remembered ?? {});
    const newer = last ? differing(savedSince, memory.who(last.snapshot.values)) : remembered;
    writeValues(form, newer);
    setPicks(form, memory.picks());
    const carry = Object.keys(newer).length ? undefined : last?.carry;
    const visit = this.#newVisit();
    this.#begin({ ...visit, id: last?.id ?? visit.id, lead: last?.lead, landed: last?.landed, carry });
  }

  #loadFirstValues() {
    writeValues(this.#form, this.#calculator.firstValues);
    setPicks(this.#form);
  }

  /** Leaves who acts and this round's marks, as a lead brings circumstances of its own. */
  #clearCircumstances() {
    const kept = withRoles(this.#form, readValues(this.#form), ["who", "round"]);
    writeValues(this.#form, this.#calculator.firstValues);
    writeValues(this.#form, kept);
    clearBlow(this.#form);
  }

  /** Makes the form's present state the earliest that Undo returns to. */
  #startUndo() {
    this.visit.snapshot = settle(this.#form);
    this.undo = new Undo(this.#form, this.visit.snapshot);
  }

  /** Writes what the last blow left, as a step that can be undone.
   * @param {Values} given A lead's inputs, which are newer. */
  #applyCarry(given) {
    const { carry } = this.visit;
    if (carry) this.#noteLanded();
    delete this.visit.lead;
    delete this.visit.carry;
    const left = Object.fromEntries(Object.entries(carry ?? {}).filter(([path]) => !(path in given)));
    writeAt(this.#form, left);
    this.visit.snapshot = settle(this.#form);
    this.undo.record(this.visit.snapshot, "carried");
    markCarried(this.#form, left);
  }

  #noteLanded() {
    const { lead, landed = [] } = this.visit;
    if (lead?.blow) this.visit.landed = [...landed, lead.blow].slice(-MOST_LANDED);
    delete this.visit.lead;
    this.#notice("landed", false);
  }

  /** @returns {Visit} */
  #newVisit() {
    const remembered = this.#memory.who(this.#memory.remembered());
    return { id: newId(), time: Date.now(), snapshot: settle(this.#form), remembered };
  }

  /** Starts a visit from what the form now holds. @param {Visit} visit */
  #begin(visit) {
    this.visit = visit;
    this.#startUndo();
    this.#saved = visit.snapshot.values;
    this.#calculator.linkedRulings = visit.rulings;
    this.#notice("damaged_link", false);
    this.#showNotices();
  }

  #save() {
    const isRemembered = this.#memory.remember(this.visit, this.#saved);
    const isKept = this.#memory.keep(this.visit);
    this.#saved = this.visit.snapshot.values;
    this.#notice("unsaved", !isRemembered || !isKept);
    this.#showNotices();
  }

  #showNotices() {
    const { apart, rulings } = this.visit;
    this.#notice("linked_rulings", rulings !== undefined);
    for (const reason of ["link", "other_list"]) this.#notice(reason, apart === reason);
  }

  /** @param {string} name @param {boolean} isShown */
  #notice(name, isShown) {
    this.#form.querySelector(`[data-notice=${name}]`)?.toggleAttribute("hidden", !isShown);
  }
}

/** @param {Element} form @param {Values} values By their paths. */
function markCarried(form, values) {
  for (const field of findAll(form, "[data-carried]")) delete field.dataset.carried;
  for (const path of Object.keys(values)) fieldAt(form, path)?.setAttribute("data-carried", "");
}

/** Once the inputs are not the link's, the address should not claim that they are. */
export function leaveLink() {
  if (!isLinked()) return;
  history.replaceState(history.state, "", location.pathname + location.search);
}
