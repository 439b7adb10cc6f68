// Gathers what the player does, as the rows that wire.py reads: a time, a kind and its fields.

import { Keyboard } from "./keyboard.js";

// By their numbers in the standard mapping.
const PAD_BUTTONS = Object.entries({
  0: "a", 1: "b", 2: "x", 3: "y", 4: "left shoulder", 5: "right shoulder",
  8: "select", 9: "start", 12: "up", 13: "down", 14: "left", 15: "right",
});
const STICK_STEPS = 64; // coarse enough that a resting stick's tremble is no news
const WHEEL_PER_ROW = [100, 3, 1]; // in pixels, lines and pages: one notch is one row
const LONGEST_PASTE = 2 * 10_001; // still too long for a fumen if each character takes two units

const POINTER_EVENTS = {
  pointerdown: "press", pointermove: "move", pointerup: "release", pointercancel: "cancel",
};

export class Inputs {
  #rows = [];
  #keyboard;
  #fingers = new Set(); // those that are on the screen; a pen counts as one
  #knowsMouse = false;
  #orientation = orientation();
  #pads = new Map();
  #closing = new AbortController();

  /**
   * `game` answers `wantsKey(name)` and `isBindingKey()`, and does `cannotBind(code)`,
   * `pasteText()` and `actNow()`, which takes the rows while their event is still being handled.
   */
  constructor(canvas, toDesign, game) {
    this.#keyboard = new Keyboard((...row) => this.#add(...row), game, this.#closing.signal);
    this.#listenToPointers(canvas, toDesign, game);
    this.#listenToWheel(canvas);
    addEventListener("paste", (event) => this.paste(event.clipboardData.getData("text/plain")));
    if (matchMedia("(pointer: coarse)").matches) this.#add(0, "system", "TOUCH_SCREEN");
  }

  // Looks at what sends no event in time: gamepads, and which way up the screen is.
  poll(now) {
    this.#noticeRotation(now);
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

  paste(text) {
    this.#add(performance.now(), "paste", text.slice(0, LONGEST_PASTE));
  }

  // Leaves the keys to the page, so that they can work its buttons.
  close() {
    this.#closing.abort();
  }

  #add(...row) {
    this.#rows.push(row);
  }

  #listenToPointers(canvas, toDesign, game) {
    for (const [type, did] of Object.entries(POINTER_EVENTS)) {
      canvas.addEventListener(type, (event) => {
        if (event.button > 0) return;
        if (did === "press") canvas.setPointerCapture(event.pointerId);
        const place = toDesign(event.clientX, event.clientY);
        if (["touch", "pen"].includes(event.pointerType)) this.#addTouch(event, did, place);
        else this.#addMouse(event, did, place);
        if (did === "release") game.actNow();
      });
    }
  }

  #addTouch({ timeStamp, pointerId }, did, place) {
    this.#noticeRotation(timeStamp); // first, or the finger would seem to have leapt
    if (did === "press") this.#fingers.add(pointerId);
    if (!this.#fingers.has(pointerId)) return; // a hovering pen, or a stroke that was ended
    if (did === "release" || did === "cancel") this.#fingers.delete(pointerId);
    this.#add(timeStamp, "touch", did, ...place, pointerId);
  }

  #addMouse({ timeStamp }, did, place) {
    const isNoChoice = did === "move" && !this.#knowsMouse; // the page opened under it
    this.#knowsMouse = true;
    if (!isNoChoice && did !== "cancel") this.#add(timeStamp, "mouse", did, ...place);
  }

  #noticeRotation(now) {
    const before = this.#orientation;
    this.#orientation = orientation();
    if (this.#orientation === before) return;
    for (const finger of this.#fingers) this.#add(now, "touch", "cancel", 0, 0, finger);
    this.#fingers.clear();
    this.#add(now, "system", "SCREEN_ROTATED");
  }

  #listenToWheel(canvas) {
    let turned = 0;
    const turn = (event) => {
      if (event.ctrlKey || event.metaKey) return; // the browser's zoom
      event.preventDefault();
      turned += event.deltaY / WHEEL_PER_ROW[event.deltaMode];
      const rows = Math.trunc(turned);
      turned -= rows;
      if (rows) this.#add(event.timeStamp, "wheel", rows);
    };
    canvas.addEventListener("wheel", turn, { passive: false });
  }

  #pollPads(now) {
    const pads = standardPads();
    for (const index of this.#pads.keys()) {
      if (pads.some((pad) => pad.index === index)) continue;
      this.#pads.delete(index);
      this.#add(now, "unplugged", index);
    }
    for (const pad of pads) {
      const before = this.#pads.get(pad.index) ?? [[]];
      const down = PAD_BUTTONS.filter(([at]) => pad.buttons[at]?.pressed).map(([, name]) => name);
      const inOrder = new Set([...before[0].filter((name) => down.includes(name)), ...down]);
      const stick = [0, 1].map((at) => Math.round((pad.axes[at] ?? 0) * STICK_STEPS) / STICK_STEPS);
      const state = [[...inOrder], ...stick, document.hasFocus()];
      if (String(state) === String(before)) continue;
      this.#pads.set(pad.index, state);
      this.#add(Math.min(pad.timestamp || now, now), "pad", pad.index, ...state);
    }
  }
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
