// Keeps a game's characters on the device, one item each, and lists them without Python.
import { load, save, storageKey, watchRecord } from "../storage.js";

/**
 * @typedef {{version: number, uid: string, fighter: {name: string, side: "party" | "foe"}}} Character
 * The rest of a record is Python's. One that is read from here must not be changed in place.
 */

const VERSION = 1;
const IN_USE = "character-in-use";

/** A store outlives its page, so that what cannot be saved lasts as long as the tab.
 * @type {Map<string, Store<any>>} */
const stores = new Map();

/** @param {string} kind @param {string} game @param {(record: any) => unknown} nameOf */
export function storeOf(kind, game, nameOf) {
  const store = stores.get(`${kind}:${game}`) ?? new Store(kind, game, nameOf);
  stores.set(`${kind}:${game}`, store);
  return store;
}

/** @param {string} game @returns {Store} */
export function charactersOf(game) {
  return storeOf("character", game, (record) => record.fighter?.name);
}

/** The character last used in any game, if it is still there. */
export function lastUsed() {
  const game = load(IN_USE, VERSION)?.game;
  const character = typeof game === "string" ? charactersOf(game).inUse : undefined;
  return character && { game: String(game), character };
}

addEventListener("beforeunload", (event) => {
  if ([...stores.values()].some((store) => store.isUnsaved)) event.preventDefault();
});

/** Blocked storage throws at every touch. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** Records of one kind, each with a name. @template {{uid: string}} [T=Character] */
export class Store {
  /** What the device would not take, and what it held then. A null text is a removal.
   * @type {Map<string, {text: string | null, over: string | null}>} */
  #unsaved = new Map();
  /** Each text is parsed once. @type {Map<string, {text: string, record?: T}>} */
  #read = new Map();
  #prefix;
  #nameOf;

  /** @param {string} kind @param {string} game @param {(record: any) => unknown} nameOf */
  constructor(kind, game, nameOf) {
    this.game = game;
    this.#prefix = storageKey(`${kind}:${game}:`);
    this.#nameOf = nameOf;
  }

  /** All that can be read, by name. @returns {T[]} */
  list() {
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    const name = (/** @type {T} */ record) => String(this.#nameOf(record));
    return this.#uids()
      .flatMap((uid) => this.get(uid) ?? [])
      .sort((a, b) => compare(name(a), name(b)) || compare(a.uid, b.uid));
  }

  /** The same object for as long as the character is unchanged. @param {string} uid */
  get(uid) {
    const text = this.#text(uid);
    if (text === null) return undefined;
    if (this.#read.get(uid)?.text !== text) this.#read.set(uid, { text, record: this.#parsed(text, uid) });
    return this.#read.get(uid)?.record;
  }

  /** Tells whether the device took them. If not, they last as long as the tab.
   * @param {T[]} records */
  put(...records) {
    return this.write(records, []);
  }

  /** @param {string[]} uids */
  remove(...uids) {
    return this.write([], uids);
  }

  /** Both at once, so that watchers are called once. @param {T[]} records @param {string[]} removed */
  write(records, removed) {
    for (const uid of removed) this.#hold(uid, null);
    for (const record of records) this.#hold(record.uid, JSON.stringify(record));
    for (const [uid, { text, over }] of this.#unsaved) {
      if (this.#stored(uid) === over && this.#store(uid, text)) this.#unsaved.delete(uid);
    }
    dispatchEvent(new Event(this.#prefix));
    return !this.isUnsaved;
  }

  /** The one that was opened or picked last. */
  get inUse() {
    const uid = load(IN_USE, VERSION)?.uids?.[this.game];
    return typeof uid === "string" ? this.get(uid) : undefined;
  }

  /** @param {string} uid */
  use(uid) {
    const { game, uids } = load(IN_USE, VERSION) ?? {};
    if (game === this.game && uids?.[game] === uid) return;
    save(IN_USE, VERSION, { game: this.game, uids: { ...uids, [this.game]: uid } });
  }

  /** Calls back when a character changes, in this tab or another, or another comes into use.
   * @param {() => void} listener @param {AbortSignal} signal */
  watch(listener, signal) {
    addEventListener(this.#prefix, listener, { signal });
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && listener(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal });
    watchRecord(IN_USE, listener, signal);
  }

  get isUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** Those that are unsaved here, and that another tab has changed since. */
  get conflicts() {
    return [...this.#unsaved].flatMap(([uid, { over }]) => (this.#stored(uid) === over ? [] : uid));
  }

  /** Takes the other tab's side in every conflict. */
  adopt() {
    for (const uid of this.conflicts) this.#unsaved.delete(uid);
    this.write([], []);
  }

  /** The texts that are damaged or newer, by their names. Nothing writes over one. */
  get unreadable() {
    const texts = this.#uids().map((uid) => [uid, this.get(uid) ? null : this.#text(uid)]);
    return /** @type {Record<string, string>} */ (
      Object.fromEntries(texts.filter(([, text]) => text !== null))
    );
  }

  /** What was read has turned out to be damaged inside. @param {T} record */
  distrust(record) {
    const read = this.#read.get(record.uid);
    if (read?.record !== record) return;
    read.record = undefined;
    dispatchEvent(new Event(this.#prefix));
  }

  /** Gives a function that brings them back. */
  discardUnreadable() {
    const texts = Object.entries(this.unreadable);
    for (const [uid] of texts) attempt(() => localStorage.removeItem(this.#prefix + uid));
    return () => {
      for (const [uid, text] of texts) this.#hold(this.#text(uid) ? asideName(uid) : uid, text);
      this.write([], []);
    };
  }

  /** @param {string} text @param {string} uid @returns {T | undefined} */
  #parsed(text, uid) {
    const record = attempt(() => JSON.parse(text));
    const isOurs = record?.version === VERSION && record.uid === uid;
    return isOurs && typeof this.#nameOf(record) === "string" ? record : undefined;
  }

  #uids() {
    const keys = attempt(() => Object.keys(localStorage)) ?? [];
    const own = keys.filter((key) => key.startsWith(this.#prefix));
    return [...new Set([...own.map((key) => key.slice(this.#prefix.length)), ...this.#unsaved.keys()])];
  }

  /** @param {string} uid */
  #stored(uid) {
    return attempt(() => localStorage.getItem(this.#prefix + uid));
  }

  /** @param {string} uid */
  #text(uid) {
    const unsaved = this.#unsaved.get(uid);
    return unsaved ? unsaved.text : this.#stored(uid);
  }

  /** @param {string} uid @param {string | null} text */
  #hold(uid, text) {
    const { over } = this.#unsaved.get(uid) ?? { over: this.#stored(uid) };
    const old = this.#text(uid);
    if (old !== null && !this.get(uid)) this.#unsaved.set(asideName(uid), { text: old, over: null });
    this.#unsaved.set(uid, { text, over });
  }

  /** @param {string} uid @param {string | null} text */
  #store(uid, text) {
    const isAsideWaiting = [...this.#unsaved.keys()].some((name) => name.startsWith(`${uid}:`));
    if (isAsideWaiting) return false;
    const key = this.#prefix + uid;
    const write = () => (text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text));
    return text === this.#stored(uid) || attempt(write) !== null;
  }
}

/** @param {string} uid */
function asideName(uid) {
  return `${uid}:${Math.random().toString(36).slice(2)}`;
}
