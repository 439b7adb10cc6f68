// Asks the browser not to erase this site's data. advice.py tells the player if it still may.

const TOLD = "prism-stack-told-of-erasing"; // not in the store: a backup must not carry it along
const ANSWER_PATIENCE_MS = 5000; // Firefox asks the player, who may never answer

export class Persistence {
  /** Whether the browser has made no promise, and the player has yet to hear of it. */
  needsTelling = false;
  hasHomeScreen = matchMedia("(pointer: coarse)").matches;

  ask() {
    this.#ask().catch(() => {}); // where storage is refused, the store says so itself
  }

  markAsTold() {
    try {
      localStorage.setItem(TOLD, "yes");
    } catch {
      // Storage is full, so the advice is worth repeating on the next visit.
    }
  }

  async #ask() {
    const isInstalled = navigator.standalone || matchMedia("(display-mode: standalone)").matches;
    const wasTold = localStorage.getItem(TOLD) !== null;
    if (wasTold && !isInstalled) return; // installing is what changes a browser's answer
    const silence = new Promise((resolve) => setTimeout(resolve, ANSWER_PATIENCE_MS, false));
    const isKept = await Promise.race([navigator.storage?.persist?.(), silence]);
    this.needsTelling = !isKept && !isInstalled;
  }
}
