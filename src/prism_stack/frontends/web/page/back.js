// Support for the system's Back button, which goes one screen back. Away from the title screen, the
// page adds an extra entry to the browser's history, so that Back leaves only that entry.

const PAGE_ENTRY = "prism-stack";
const EXTRA_ENTRY = "prism-stack, past the title";

/** Keeps the extra history entry in step with the game, and reports each press of Back. */
export class BackButton {
  #isOnExtra = history.state === EXTRA_ENTRY; // as it is after a reload
  #isMoving = false; // whether the next move in the history is our own
  #hasJustLeftExtra = false;

  constructor(onBack) {
    addEventListener("popstate", ({ state }) => {
      this.#hasJustLeftExtra = this.#isOnExtra && state === PAGE_ENTRY && !this.#isMoving;
      this.#isOnExtra = state === EXTRA_ENTRY;
      this.#isMoving = false;
      if (this.#hasJustLeftExtra) onBack();
    });
  }

  /** Call after each frame, with whether the game has a screen to go back to. */
  follow(canGoBack) {
    const canReturn = this.#hasJustLeftExtra;
    this.#hasJustLeftExtra = false;
    // In a frame, the history is that of the page around it.
    if (this.#isMoving || canGoBack === this.#isOnExtra || window.top !== window) return;
    if (canGoBack && !canReturn) {
      history.replaceState(PAGE_ENTRY, "");
      history.pushState(EXTRA_ENTRY, "");
      this.#isOnExtra = true;
    } else {
      // The entry is used again, since Chrome's Back skips any that is added without a gesture.
      this.#isMoving = true;
      history.go(canGoBack ? 1 : -1);
    }
  }
}
