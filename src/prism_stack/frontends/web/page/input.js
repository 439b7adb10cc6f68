// Input for the browser. Each input becomes a row for messages.py: a time, a kind and its fields.

import { Keyboard } from "./keyboard.js";

// The buttons' names, by their numbers in the Gamepad API's standard mapping.
const PAD_BUTTONS = Object.entries({
  0: "a", 1: "b", 2: "x", 3: "y", 4: "left shoulder", 5: "right shoulder",
  8: "select", 9: "start", 12: "up", 13: "down", 14: "left", 15: "right",
});
const STICK_STEPS = 64; // coarse enough that a resting stick's jitter is not reported
const WHEEL_PER_ROW = [100, 3, 1]; // in pixels, lines and pages: one notch is one row
// A longer paste is cut to this. It is still too long for a fumen, even if each character takes two
// UTF-16 units, so the app refuses it.
const MAX_PASTE_LENGTH = 2 * 10_001;

const POINTER_EVENTS = {
  pointerdown: "press", pointermove: "move", pointerup: "release", pointercancel: "cancel",
};

/** Collects keyboard, pointer, wheel, gamepad and paste input until the next frame takes it. */
export class Inputs {
  #rows = [];
  #keyboard;
  #fingers = new Set(); // those that are on the screen; a pen counts as one
  #hasSeenMouse = false;
  #orientation = orientation();
  #pads = new Map();
  #closing = new AbortController();

  /**
   * `game` answers `wantsKey(name)` and `isBindingKey()`, and does `cannotBind(code)`,
   * `pasteText()` and `actNow()`, which takes the rows while their event is still being handled.
   */
  constructor(surface, toDesign, game) {
    this.#keyboard = new Keyboard((...row) => this.#add(...row), game, this.#closing.signal);
    this.#listenToPointers(surface, toDesign, game);
    this.#listenToWheel(surface);
    addEventListener("paste", (event) => this.paste(event.clipboardData.getData("text/plain")));
    if (matchMedia("(pointer: coarse)").matches) this.#add(0, "system", "TOUCH_SCREEN");
  }

  // Polls the gamepads and the orientation of the screen, which send no timely events.
  poll(now) {
    this.#checkRotation(now);
    this.#pollPads(now);
  }

  // Returns all that has happened since the last call, as JSON.
  take() {
    return JSON.stringify(this.#rows.splice(0));
  }

  interrupt(now) {
    this.#keyboard.releaseAll(now);
    this.#add(now, "system", "INTERRUPTED");
  }

  goBack() {
    this.#add(performance.now(), "system", "BACK");
  }

  operate(key, action) {
    this.#add(performance.now(), "mirror", key, action);
  }

  paste(text) {
    this.#add(performance.now(), "paste", text.slice(0, MAX_PASTE_LENGTH));
  }

  // Stops listening to keys, so that they can operate the buttons on the error page.
  close() {
    this.#closing.abort();
  }

  #add(...row) {
    this.#rows.push(row);
  }

  #listenToPointers(surface, toDesign, game) {
    for (const [type, phase] of Object.entries(POINTER_EVENTS)) {
      surface.addEventListener(type, (event) => {
        if (event.button > 0) return;
        if (phase === "press" && !capture(surface, event)) return;
        const position = toDesign(event.clientX, event.clientY);
        if (["touch", "pen"].includes(event.pointerType)) this.#addTouch(event, phase, position);
        else this.#addMouse(event, phase, position);
        if (phase === "release") game.actNow();
      });
    }
  }

  #addTouch({ timeStamp, pointerId }, phase, position) {
    // Check this first, or after a rotation the finger would seem to have jumped.
    this.#checkRotation(timeStamp);
    if (phase === "press") this.#fingers.add(pointerId);
    if (!this.#fingers.has(pointerId)) return; // a hovering pen, or a stroke that was ended
    if (phase === "release" || phase === "cancel") this.#fingers.delete(pointerId);
    this.#add(timeStamp, "touch", phase, ...position, pointerId);
  }

  #addMouse({ timeStamp }, phase, position) {
    const isInitialMove = phase === "move" && !this.#hasSeenMouse; // the page opened under it
    this.#hasSeenMouse = true;
    if (!isInitialMove && phase !== "cancel") this.#add(timeStamp, "mouse", phase, ...position);
  }

  #checkRotation(now) {
    const before = this.#orientation;
    this.#orientation = orientation();
    if (this.#orientation === before) return;
    for (const finger of this.#fingers) this.#add(now, "touch", "cancel", 0, 0, finger);
    this.#fingers.clear();
    this.#add(now, "system", "SCREEN_ROTATED");
  }

  #listenToWheel(surface) {
    let turned = 0;
    const turn = (event) => {
      if (event.ctrlKey || event.metaKey) return; // the browser's zoom
      event.preventDefault();
      turned += event.deltaY / WHEEL_PER_ROW[event.deltaMode];
      const rows = Math.trunc(turned);
      turned -= rows;
      if (rows) this.#add(event.timeStamp, "wheel", rows);
    };
    surface.addEventListener("wheel", turn, { passive: false });
  }

  #pollPads(now) {
    const pads = standardPads();
    for (const index of this.#pads.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      this.#pads.delete(index);
      this.#add(now, "unplugged", index);
    }
    for (const pad of pads) {
      const previous = this.#pads.get(pad.index);
      const [heldBefore] = previous ?? [[]];
      const down = PAD_BUTTONS.filter(([at]) => pad.buttons[at]?.pressed).map(([, name]) => name);
      const inOrder = new Set([...heldBefore.filter((name) => down.includes(name)), ...down]);
      const stick = [0, 1].map((at) => Math.round((pad.axes[at] ?? 0) * STICK_STEPS) / STICK_STEPS);
      const state = [[...inOrder], ...stick, document.hasFocus()];
      if (String(state) === String(previous)) continue;
      this.#pads.set(pad.index, state);
      this.#add(Math.min(pad.timestamp || now, now), "pad", pad.index, ...state);
    }
  }
}

// Returns whether there is a real pointer to capture. A screen reader only imitates its events, and
// the click that follows them is for mirror.js.
function capture(surface, { pointerId }) {
  try {
    surface.setPointerCapture(pointerId);
  } catch {
    return false;
  }
  return surface.hasPointerCapture(pointerId);
}

function standardPads() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.mapping === "standard");
  } catch {
    return []; // plain http, or a frame's policy, keeps pads from the page
  }
}

// Browsers differ in whether the angle or the page's shape changes first, so both are watched.
function orientation() {
  if (!navigator.maxTouchPoints) return "";
  return `${screen.orientation?.angle} ${innerWidth > innerHeight}`;
}
