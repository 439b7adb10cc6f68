// Named texts that outlast the tab. Python reads them without waiting, so they are held in memory,
// except for replays and their index. Those grow with the history, and are fetched on demand.
//
// A closing tab does not finish its IndexedDB writes. So each change is first noted in
// localStorage, and the note is dropped once IndexedDB has it. A game in progress stays a note.

const NAME = "prism-stack";
const TABLE = "blobs";
const NOTE = `${NAME}/`;
const GAMES_IN_PROGRESS = "saves/";
const REPLAYS = "replays/";
const INDEX = "history.jsonl";
const DELETED = "";
// A text begins with its checksum. Those of the texts that we fetch on demand are also stored
// under keys of their own, so that a changed file can be noticed without reading it.
const STAMP = "stamp:";
const STAMP_LENGTH = 8;
const FETCHED_AT_ONCE = 64;
const MOST_FETCHED = 256;

const isOnDemand = (name) => name.startsWith(REPLAYS) || name === INDEX;
const stampOf = (text) => text.slice(0, STAMP_LENGTH);

let hasLock = false;

/** Resolves when no other tab has the game, which this tab then keeps until it closes. */
export async function claim(onWaiting) {
  const take = (options) =>
    new Promise((resolve, reject) => {
      const hold = (lock) => {
        resolve(lock !== null);
        return lock && new Promise(() => {});
      };
      navigator.locks.request(NAME, options, hold).catch(reject);
    });
  try {
    hasLock = await take({ ifAvailable: true });
    if (!hasLock) {
      onWaiting();
      hasLock = await take({});
    }
  } catch {
    // Locks are refused where storage is, and on plain http. Play goes on in memory.
  }
}

export async function openStore() {
  const store = new Store();
  try {
    if (hasLock) await store.load();
    else store.fault = "refused";
  } catch (error) {
    store.fail(error);
  }
  return store;
}

class Store {
  /** "full" or "refused" once something could not be kept. */
  fault = "";
  #stamps = new Map(); // of every text
  #texts = new Map(); // those that are always in memory, and any that IndexedDB does not have yet
  #fetched = new Map(); // the latest that were fetched, oldest first
  #unsaved = new Set();
  #isFetching = false;
  #database = null;

  async load() {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const database = await answer(opening);
    const table = database.transaction(TABLE).objectStore(TABLE);
    const stampKeys = IDBKeyRange.bound(STAMP, `${STAMP}\uffff`);
    const [keys, stamps] = await Promise.all([table.getAllKeys(), table.getAll(stampKeys)].map(answer));
    const stamped = keys.filter((key) => key.startsWith(STAMP));
    const stored = new Map(stamped.map((key, index) => [key.slice(STAMP.length), stamps[index]]));
    const newlyStamped = [];
    const reading = [];
    for (const name of keys.filter((key) => !key.startsWith(STAMP))) {
      if (stored.has(name)) this.#stamps.set(name, stored.get(name));
      else reading.push(name);
    }
    for (let start = 0; start < reading.length; start += FETCHED_AT_ONCE) {
      for (const [name, text] of await getMany(database, reading.slice(start, start + FETCHED_AT_ONCE))) {
        this.#stamps.set(name, stampOf(text));
        if (isOnDemand(name)) newlyStamped.push(name); // version 0.1.0 stored no stamps
        else this.#texts.set(name, text);
      }
    }
    const notes = Object.entries(localStorage).filter(([key]) => key.startsWith(NOTE));
    // Only now may we write: what we could not read must not be replaced.
    this.#database = database;
    if (newlyStamped.length) {
      const table = database.transaction(TABLE, "readwrite").objectStore(TABLE);
      for (const name of newlyStamped) table.put(this.#stamps.get(name), STAMP + name);
    }
    for (const [key, text] of notes) this.write(key.slice(NOTE.length), text);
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
    if (!this.#database) return;
    const staysANote = name.startsWith(GAMES_IN_PROGRESS) && text !== DELETED;
    let isNoted = false;
    try {
      if (name !== INDEX) localStorage.setItem(NOTE + name, text); // the index can be rebuilt
      isNoted = true;
      this.#unsaved.delete(name);
      if (staysANote) return;
    } catch (error) {
      localStorage.removeItem(NOTE + name); // an older note would undo this change
      if (staysANote) this.fail(error);
    }
    this.#put(name, text).catch((error) => {
      if (!isNoted) this.#unsaved.add(name);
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
      const requests = [table.getAllKeys(range, FETCHED_AT_ONCE), table.getAll(range, FETCHED_AT_ONCE)];
      const [names, values] = await Promise.all(requests.map(answer));
      texts = new Map(names.map((name, index) => [name, values[index]]));
    } catch (error) {
      this.fail(error);
    }
    for (const [name, text] of texts ?? []) {
      if (this.#stamps.get(name) === stampOf(text)) this.#remember(name, text);
    }
    // What could not be fetched must not be waited for. It counts as missing for this visit.
    if (!this.#texts.has(first) && !this.#fetched.has(first)) {
      if (texts?.has(first) && this.#stamps.has(first)) this.write(first, texts.get(first));
      else this.#stamps.delete(first);
    }
    this.#isFetching = false;
  }

  #remember(name, text) {
    this.#fetched.delete(name);
    this.#fetched.set(name, text);
    if (this.#fetched.size > MOST_FETCHED) this.#fetched.delete(this.#fetched.keys().next().value);
  }

  async #put(name, text) {
    const transaction = this.#database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    if (text === DELETED) {
      table.delete(name);
      table.delete(STAMP + name);
    } else {
      table.put(text, name);
      if (isOnDemand(name)) table.put(stampOf(text), STAMP + name);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.#unsaved.delete(name);
    if (localStorage.getItem(NOTE + name) === text) localStorage.removeItem(NOTE + name);
    if (isOnDemand(name) && this.#texts.get(name) === text) {
      this.#texts.delete(name);
      this.#remember(name, text);
    }
  }
}

async function getMany(database, names) {
  const table = database.transaction(TABLE).objectStore(TABLE);
  const texts = await Promise.all(names.map((name) => answer(table.get(name))));
  return names.map((name, index) => [name, texts[index]]);
}

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
