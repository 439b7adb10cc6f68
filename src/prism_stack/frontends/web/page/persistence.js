// The request that the browser never erase this site's data. If the browser refuses,
// storage_advice.py warns the player.

// This flag is kept outside the store, so that a backup does not carry it to another browser.
const WARNED_KEY = "prism-stack-told-of-erasing";
const ANSWER_TIMEOUT_MS = 5000; // Firefox asks the player, who may never answer

/** Asks for persistent storage, and remembers whether the player was warned of a refusal. */
export class Persistence {
  /** Whether the browser may erase the data, and the player has not yet been warned. */
  needsWarning = false;
  hasHomeScreen = matchMedia("(pointer: coarse)").matches;

  ask() {
    this.#ask().catch(() => {}); // where storage is refused, the store says so itself
  }

  markAsWarned() {
    try {
      localStorage.setItem(WARNED_KEY, "yes");
    } catch {
      // Storage is full, so the advice is worth repeating on the next visit.
    }
  }

  async #ask() {
    const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
    const wasWarned = localStorage.getItem(WARNED_KEY) !== null;
    if (wasWarned && !isInstalled) return; // installing is what changes a browser's answer
    const timeout = new Promise((resolve) => setTimeout(resolve, ANSWER_TIMEOUT_MS, false));
    const isPersistent = await Promise.race([navigator.storage?.persist?.(), timeout]);
    this.needsWarning = !isPersistent && !isInstalled;
  }
}
