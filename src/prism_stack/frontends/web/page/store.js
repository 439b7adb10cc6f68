// Storage for the browser: named texts in IndexedDB. Python must read them without waiting, so they
// are also held in memory. Replays and their index grow with the history, and are fetched on demand.
//
// A closing tab does not finish its IndexedDB writes. Each change is therefore first written to a
// journal in localStorage, and is removed from there once IndexedDB has it. A game in progress is
// kept only in the journal.

const NAME = "prism-stack";
const TABLE = "blobs";
const JOURNAL_PREFIX = `${NAME}/`;
const GAMES_IN_PROGRESS = "saves/";
const REPLAYS = "replays/";
const INDEX = "history.jsonl";
const DELETED = "";
// A text begins with its checksum. Those of the texts that we fetch on demand are also stored
// under keys of their own, so that a changed file can be noticed without reading it.
const STAMP_PREFIX = "stamp:";
const STAMP_LENGTH = 8;
const BATCH_SIZE = 64;
const MAX_FETCHED = 256;

const isOnDemand = (name) => name.startsWith(REPLAYS) || name === INDEX;
const stampOf = (text) => text.slice(0, STAMP_LENGTH);

// Plain http has no locks. There the newest tab takes the store, and an older one stops.
const OWNER_KEY = "prism-stack-owner";
const TAB_ID = String(Math.random());

let hasLock = false;

/** Takes the store from any other tab, and calls back if a newer tab takes it in turn. */
function takeOverStore(onReplaced) {
  localStorage.setItem(OWNER_KEY, TAB_ID);
  hasLock = true;
  const check = () => {
    if (isReplaced()) onReplaced();
  };
  addEventListener("storage", check);
  addEventListener("pageshow", check);
}

/** Whether a newer tab has taken the store. */
function isReplaced() {
  if (navigator.locks) return false;
  const owner = localStorage.getItem(OWNER_KEY);
  return owner !== null && owner !== TAB_ID; // a cleared localStorage names no owner
}

/** Waits until no other tab has the game open, and then holds the lock until this tab closes. */
export async function acquireTabLock(onWaiting, onReplaced) {
  const requestLock = (options) =>
    new Promise((resolve, reject) => {
      const hold = (lock) => {
        resolve(lock !== null);
        return lock && new Promise(() => {});
      };
      navigator.locks.request(NAME, options, hold).catch(reject);
    });
  try {
    if (!navigator.locks) return takeOverStore(onReplaced);
    hasLock = await requestLock({ ifAvailable: true });
    if (!hasLock) {
      onWaiting();
      hasLock = await requestLock({});
    }
  } catch {
    // Locks are refused where storage is. Play goes on in memory.
  }
}

export async function openStore() {
  const store = new TextStore();
  try {
    if (hasLock) await store.load();
    else store.fault = "refused";
  } catch (error) {
    store.fail(error);
  }
  return store;
}

/** The texts that store.py reads and writes. */
class TextStore {
  /** "full" or "refused" once something could not be kept. */
  fault = "";
  #stamps = new Map(); // every text's checksum, by name
  #texts = new Map(); // those that are always in memory, and any that IndexedDB does not have yet
  #fetched = new Map(); // the latest that were fetched, oldest first
  #unsaved = new Set();
  #isFetching = false;
  #database = null;

  async load() {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const database = await resultOf(opening);
    const table = database.transaction(TABLE).objectStore(TABLE);
    const stampKeys = IDBKeyRange.bound(STAMP_PREFIX, `${STAMP_PREFIX}\uffff`);
    const requests = [table.getAllKeys(), table.getAll(stampKeys)];
    const [keys, stamps] = await Promise.all(requests.map(resultOf));
    const stamped = keys.filter((key) => key.startsWith(STAMP_PREFIX));
    const stored = new Map(
      stamped.map((key, index) => [key.slice(STAMP_PREFIX.length), stamps[index]]),
    );
    const newlyStamped = [];
    const unstamped = [];
    for (const name of keys.filter((key) => !key.startsWith(STAMP_PREFIX))) {
      if (stored.has(name)) this.#stamps.set(name, stored.get(name));
      else unstamped.push(name);
    }
    for (let start = 0; start < unstamped.length; start += BATCH_SIZE) {
      for (const [name, text] of await getMany(database, unstamped.slice(start, start + BATCH_SIZE))) {
        this.#stamps.set(name, stampOf(text));
        if (isOnDemand(name)) newlyStamped.push(name); // version 0.1.0 stored no stamps
        else this.#texts.set(name, text);
      }
    }
    const journal = Object.entries(localStorage).filter(([key]) => key.startsWith(JOURNAL_PREFIX));
    // Only now may we write: what we could not read must not be replaced.
    this.#database = database;
    if (newlyStamped.length) {
      const table = database.transaction(TABLE, "readwrite").objectStore(TABLE);
      for (const name of newlyStamped) table.put(this.#stamps.get(name), STAMP_PREFIX + name);
    }
    for (const [key, text] of journal) this.write(key.slice(JOURNAL_PREFIX.length), text);
  }

  names() {
    return JSON.stringify([...this.#stamps.keys()]);
  }

  is_unsaved(name) {
    return !this.#database || this.#unsaved.has(name);
  }

  has_unsaved() {
    return !this.#database || this.#unsaved.size > 0;
  }

  /** Whether `read` can give this text now. If not, it is fetched for a later frame. */
  is_fetched(name) {
    if (!this.#stamps.has(name) || this.#texts.has(name) || this.#fetched.has(name)) return true;
    if (!this.#isFetching) this.#fetchFrom(name);
    return false;
  }

  /** The first `length` characters, or "" if there is no such text. */
  read(name, length) {
    const text = this.#texts.get(name) ?? this.#fetched.get(name) ?? this.#stamps.get(name);
    return (text ?? DELETED).slice(0, length);
  }

  /** As JSON, the stamp of each text whose name has this prefix. */
  stamps(prefix) {
    const found = [...this.#stamps].filter(([name]) => name.startsWith(prefix));
    return JSON.stringify(Object.fromEntries(found));
  }

  /** Writing "" deletes. */
  write(name, text) {
    this.#fetched.delete(name);
    if (text === DELETED) {
      this.#texts.delete(name);
      this.#stamps.delete(name);
    } else {
      this.#texts.set(name, text);
      this.#stamps.set(name, stampOf(text));
    }
    if (!this.#database || isReplaced()) return;
    const staysInJournal = name.startsWith(GAMES_IN_PROGRESS) && text !== DELETED;
    let isJournaled = false;
    try {
      if (name !== INDEX) localStorage.setItem(JOURNAL_PREFIX + name, text); // the index can be rebuilt
      isJournaled = true;
      this.#unsaved.delete(name);
      if (staysInJournal) return;
    } catch (error) {
      localStorage.removeItem(JOURNAL_PREFIX + name); // an older journal entry would undo this change
      if (staysInJournal) this.fail(error);
    }
    this.#put(name, text).catch((error) => {
      if (!isJournaled) this.#unsaved.add(name);
      this.fail(error);
    });
  }

  fail(error) {
    this.fault ||= error?.name === "QuotaExceededError" ? "full" : "refused";
  }

  /** Fetches a text and those that follow it, since they are often read in order. */
  async #fetchFrom(first) {
    this.#isFetching = true;
    let texts;
    try {
      const table = this.#database.transaction(TABLE).objectStore(TABLE);
      const range = IDBKeyRange.bound(first, first === INDEX ? INDEX : `${REPLAYS}\uffff`);
      const requests = [table.getAllKeys(range, BATCH_SIZE), table.getAll(range, BATCH_SIZE)];
      const [names, values] = await Promise.all(requests.map(resultOf));
      texts = new Map(names.map((name, index) => [name, values[index]]));
    } catch (error) {
      this.fail(error);
    }
    for (const [name, text] of texts ?? []) {
      if (this.#stamps.get(name) === stampOf(text)) this.#cacheFetched(name, text);
    }
    // What could not be fetched must not be waited for. It counts as missing for this visit.
    if (!this.#texts.has(first) && !this.#fetched.has(first)) {
      if (texts?.has(first) && this.#stamps.has(first)) this.write(first, texts.get(first));
      else this.#stamps.delete(first);
    }
    this.#isFetching = false;
  }

  #cacheFetched(name, text) {
    this.#fetched.delete(name);
    this.#fetched.set(name, text);
    if (this.#fetched.size > MAX_FETCHED) this.#fetched.delete(this.#fetched.keys().next().value);
  }

  async #put(name, text) {
    const transaction = this.#database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    if (text === DELETED) {
      table.delete(name);
      table.delete(STAMP_PREFIX + name);
    } else {
      table.put(text, name);
      if (isOnDemand(name)) table.put(stampOf(text), STAMP_PREFIX + name);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.#unsaved.delete(name);
    if (localStorage.getItem(JOURNAL_PREFIX + name) === text) {
      localStorage.removeItem(JOURNAL_PREFIX + name);
    }
    if (isOnDemand(name) && this.#texts.get(name) === text) {
      this.#texts.delete(name);
      this.#cacheFetched(name, text);
    }
  }
}

async function getMany(database, names) {
  const table = database.transaction(TABLE).objectStore(TABLE);
  const texts = await Promise.all(names.map((name) => resultOf(table.get(name))));
  return names.map((name, index) => [name, texts[index]]);
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
