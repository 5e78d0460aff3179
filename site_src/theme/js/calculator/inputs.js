// Where a form's inputs come from: the last visit, the device, a lead or a shared link. And saving each change.
import { find, findAll } from "../dom.js";
import { fieldAt } from "../form/fields.js";
import { writeOver } from "../form/refresh.js";
import { differing, only, readValues, same, writeValues } from "../form/values.js";
import { positionsOf } from "../rulings/settings.js";
import { fromFragment } from "./link.js";
import { Memory, tabId, withRoles } from "./memory.js";
import { State } from "./state.js";

/** @import { Values } from "../form/values.js" */
/** @import { Linked } from "./link.js" */
/** @import { Visit } from "./memory.js" */

const MOST_LANDED = 20;

const isLinked = () => location.hash.startsWith("#c=");

/** Its form gets the event `settled` after every change. */
export class Inputs {
  /** A lead that has just filled the form, until the pickers have taken its characters. @type {Linked | undefined} */
  arrivedBy;
  #memory;
  #onChange;

  /** @param {HTMLFormElement} form @param {() => void} onChange */
  constructor(form, onChange) {
    this.form = form;
    this.name = form.dataset.calculator ?? "";
    /** @type {import("../rulings/settings.js").Switches} */
    this.switches = JSON.parse(form.dataset.switches ?? "{}");
    this.state = new State(form);
    this.#memory = new Memory(this.state);
    this.#onChange = onChange;
    this.visit = this.#memory.newVisit();
  }

  get rulings() {
    return positionsOf(this.switches, this.visit.rulings);
  }

  /** Fills the form for the page's address and its place in the history. */
  open() {
    const typedEarly = differing(readValues(this.form), this.state.firstValues);
    if (!this.#resume() && !this.#followLink()) this.#openOwn();
    if (!Object.keys(typedEarly).length) return;
    // It was typed before this script came, without seeing what the device holds.
    this.visit.remembered = only(this.visit.remembered, (name) => !(name in typedEarly));
    writeValues(this.form, typedEarly);
    this.state.startBlow();
    this.changed();
  }

  /** After a jump within the page, to a link or a heading, or back from one. */
  followAddress() {
    if (this.#memory.visitHere()?.id === this.visit.id) return;
    if (!this.#resume() && !this.#followLink()) this.#save();
    this.form.dispatchEvent(new Event("settled"));
  }

  /** Follows any change in the form. @param {import("./state.js").Loss} [loss] @param {unknown} [typedIn] */
  changed(loss, typedIn) {
    if (loss === "carried" || loss === "written") this.#noteLanded();
    if (loss === "reset") delete this.visit.lead;
    delete this.visit.carry;
    this.state.record(loss, typedIn);
    this.#markCarried({});
    // In this order, Python works while the inputs are saved.
    this.#onChange();
    this.notice("damaged_link", false);
    find(this.form, "[data-shared-link]").hidden = true;
    // The address should not claim that these are still the link's inputs.
    if (isLinked()) history.replaceState(history.state, "", location.pathname + location.search);
    this.#save();
    this.form.dispatchEvent(new Event("settled"));
  }

  undo() {
    this.state.undo();
    this.changed();
  }

  /** A second tap takes it back. */
  reset() {
    if (this.state.isAfterReset) return this.undo();
    this.state.reset();
    this.changed("reset");
  }

  /** Goes on to the next hit or round. @param {Values} values @param {boolean} endsRound */
  carry(values, endsRound) {
    if (endsRound) this.state.clear("round");
    this.state.clear("blow");
    writeValues(this.form, values);
    this.changed(endsRound ? "next_round" : "carried");
    this.#markCarried(values);
  }

  /** Notes what the blow in the form leaves, to apply it when the next one comes. @param {Values} carry */
  noteOutcome(carry) {
    this.visit.carry = carry;
    this.#memory.keep(this.visit);
  }

  /** Makes the next page show the form just as it is, as after a switch of language. */
  handOver() {
    this.#save();
    this.#memory.keep({ ...this.visit, isHandedOver: true });
  }

  useOwnInputs() {
    this.#openOwn();
    this.changed();
  }

  useOwnRulings() {
    delete this.visit.rulings;
    this.changed();
  }

  /** Saves a visit that was kept apart to the device, over what it holds. */
  adopt() {
    this.visit = { ...this.visit, apart: undefined, remembered: this.#memory.newVisit().remembered };
    this.#save();
  }

  /** @param {string} name @param {boolean} isShown */
  notice(name, isShown) {
    find(this.form, `[data-notice=${name}]`).hidden = !isShown;
  }

  /** Shows a visit as it was left. Tells whether there was one to go on with. */
  #resume() {
    const [latest] = this.#memory.visits();
    const visit = latest?.isHandedOver && !isLinked() ? latest : this.#memory.visitHere();
    if (!visit) return false;
    this.state.restore(visit.snapshot);
    this.#begin({ ...visit, isHandedOver: undefined });
    if (visit.isHandedOver) this.#memory.keep(this.visit);
    return true;
  }

  /** Fills the form from the address. Tells whether that was meant for it. */
  #followLink() {
    const { form, name, switches } = this;
    const linked = fromFragment(location.hash);
    if (!isLinked() || (linked?.calculator !== name && !("standalone" in form.dataset))) return false;

    const areRulingsKnown = Object.entries(linked?.rulings ?? {}).every(
      ([id, position]) => Object.hasOwn(switches, id) && switches[id].includes(position),
    );
    if (linked?.calculator === name && areRulingsKnown && writeValues(form, linked.inputs)) {
      const rulings = same(positionsOf(switches, linked.rulings), positionsOf(switches)) ? undefined : linked.rulings;
      if (linked.merge && linked.tab === tabId()) this.#openLead(linked, rulings);
      else this.#openShared(linked, rulings);
    } else {
      this.#openShared({ calculator: name, inputs: {} });
      this.notice("damaged_link", true);
    }
    return true;
  }

  /** Opens the user's own inputs, ready for a new blow. Nothing is saved until they change, so
   * that Back from a page that was only read still finds the last blow. */
  #openOwn() {
    this.#loadOwn();
    this.state.clear("blow");
    this.#applyLastBlow({});
  }

  /** Someone else's inputs, which are kept apart from the user's own.
   * @param {Linked} linked @param {Visit["rulings"]} [rulings] */
  #openShared({ merge, inputs }, rulings) {
    if (merge) {
      this.#openOwn();
      this.#clearCircumstances();
      this.state.picks = [];
    } else this.state.reset();
    writeValues(this.form, inputs);
    this.#begin({ ...this.#memory.newVisit(), apart: "link", rulings });
  }

  /** A new blow lands on what the last one left. The same one again, after Back, is shown as it
   * was left, with any corrections that the lead brings.
   * @param {Linked} lead @param {Visit["rulings"]} rulings */
  #openLead(lead, rulings) {
    this.#loadOwn();
    const { lead: last, landed = [] } = this.visit;
    if (!lead.blow || lead.blow !== last?.blow) {
      this.#clearCircumstances();
      writeValues(this.form, lead.inputs);
      this.#applyLastBlow(lead.inputs);
      this.arrivedBy = lead;
    } else if (!same(lead, last)) {
      writeOver(this.form, lead.inputs);
      this.state.forgetSteps();
      delete this.visit.carry;
      this.arrivedBy = lead;
    }
    Object.assign(this.visit, { lead, rulings });
    this.#save();
    this.notice("landed", landed.includes(lead.blow ?? ""));
  }

  /** Shows this tab's own visit, with the figures that other tabs have saved since. */
  #loadOwn() {
    const memory = this.#memory;
    const [last, held] = [memory.visits().find(({ apart }) => !apart), memory.held()];
    const savedSince = differing(memory.who(held.values), last?.remembered ?? {});
    const newer = last ? differing(savedSince, memory.who(last.snapshot.values)) : held.values;
    this.state.reset();
    if (last) this.state.restore(last.snapshot);
    writeValues(this.form, newer);
    this.state.picks = held.picks;
    const carry = Object.keys(newer).length ? undefined : last?.carry;
    this.#begin({ ...memory.newVisit(), ...(last && { id: last.id, lead: last.lead, landed: last.landed, carry }) });
  }

  /** Leaves who acts and this round's marks, as a lead brings circumstances of its own. */
  #clearCircumstances() {
    const kept = withRoles(this.form, readValues(this.form), ["who", "round"]);
    writeValues(this.form, this.state.firstValues);
    writeValues(this.form, kept);
    this.state.clear("blow");
  }

  /** Writes what the last blow left, as the first step that can be undone.
   * @param {Values} given A lead's inputs, which are newer. */
  #applyLastBlow(given) {
    const left = only(this.visit.carry ?? {}, (path) => !(path in given));
    if (this.visit.carry) this.#noteLanded();
    delete this.visit.lead;
    delete this.visit.carry;
    this.state.forgetSteps();
    writeValues(this.form, left);
    this.state.record("carried");
    this.#markCarried(left);
  }

  #noteLanded() {
    const { lead, landed = [] } = this.visit;
    if (lead?.blow) this.visit.landed = [...landed, lead.blow].slice(-MOST_LANDED);
    delete this.visit.lead;
    this.notice("landed", false);
  }

  /** @param {Values} values */
  #markCarried(values) {
    for (const field of findAll(this.form, "[data-carried]")) delete field.dataset.carried;
    for (const path of Object.keys(values)) fieldAt(this.form, path)?.setAttribute("data-carried", "");
  }

  /** Starts a visit from what the form now holds. @param {Visit} visit */
  #begin(visit) {
    this.visit = visit;
    this.state.forgetSteps();
    this.notice("damaged_link", false);
    this.#showNotices();
  }

  #save() {
    const isRemembered = this.#memory.remember(this.visit);
    const isKept = this.#memory.keep(this.visit);
    this.notice("unsaved", !isRemembered || !isKept);
    this.#showNotices();
  }

  #showNotices() {
    this.notice("linked_rulings", this.visit.rulings !== undefined);
    for (const reason of ["link", "other_list"]) this.notice(reason, this.visit.apart === reason);
  }
}
