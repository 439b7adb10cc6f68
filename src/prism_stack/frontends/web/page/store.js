// Named texts that outlast the tab. Python reads them without waiting, so all are held in memory.
//
// A closing tab does not finish its IndexedDB writes. So each change is first noted in
// localStorage, and the note is dropped once IndexedDB has it. A game in progress stays a note.

const NAME = "prism-stack";
const TABLE = "blobs";
const NOTE = `${NAME}/`;
const GAMES_IN_PROGRESS = "saves/";
const DELETED = "";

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
  #texts = new Map();
  #database = null;

  async load() {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const database = await answer(opening);
    const table = database.transaction(TABLE).objectStore(TABLE);
    const [names, texts] = await Promise.all([table.getAllKeys(), table.getAll()].map(answer));
    names.forEach((name, index) => this.#texts.set(name, texts[index]));
    const notes = Object.entries(localStorage).filter(([key]) => key.startsWith(NOTE));
    // Only now may we write: what we could not read must not be replaced.
    this.#database = database;
    for (const [key, text] of notes) this.write(key.slice(NOTE.length), text);
  }

  names() {
    return JSON.stringify([...this.#texts.keys()]);
  }

  is_unsaved() {
    return this.fault !== "";
  }

  /** The first `length` characters, or "" if there is no such text. */
  read(name, length) {
    return (this.#texts.get(name) ?? DELETED).slice(0, length);
  }

  /** As JSON, the first `length` characters of each text whose name has this prefix. */
  heads(prefix, length) {
    const names = [...this.#texts.keys()].filter((name) => name.startsWith(prefix));
    return JSON.stringify(Object.fromEntries(names.map((name) => [name, this.read(name, length)])));
  }

  /** Writing "" deletes. */
  write(name, text) {
    if (text === DELETED) this.#texts.delete(name);
    else this.#texts.set(name, text);
    if (!this.#database) return;
    const staysANote = name.startsWith(GAMES_IN_PROGRESS) && text !== DELETED;
    try {
      localStorage.setItem(NOTE + name, text);
      if (staysANote) return;
    } catch (error) {
      localStorage.removeItem(NOTE + name); // an older note would undo this change
      if (staysANote) this.fail(error);
    }
    this.#file(name, text).catch((error) => this.fail(error));
  }

  fail(error) {
    this.fault ||= error?.name === "QuotaExceededError" ? "full" : "refused";
  }

  async #file(name, text) {
    const transaction = this.#database.transaction(TABLE, "readwrite");
    const table = transaction.objectStore(TABLE);
    if (text === DELETED) table.delete(name);
    else table.put(text, name);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    if (localStorage.getItem(NOTE + name) === text) localStorage.removeItem(NOTE + name);
  }
}

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
