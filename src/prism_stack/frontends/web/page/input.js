// Gathers what the player does, as the rows that wire.py reads: a time, a kind and its fields.

const PRINTED = {
  ...Object.fromEntries([..."abcdefghijklmnopqrstuvwxyz"].map((c) => [`Key${c.toUpperCase()}`, c])),
  ...Object.fromEntries([..."0123456789"].map((digit) => [`Digit${digit}`, digit])),
  Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/",
};

// Tab, F5, F6, F12, Ctrl and Alt are missing because they are the browser's: see bridge.py.
const KEY_NAMES = {
  ...PRINTED,
  ...Object.fromEntries([1, 2, 3, 4, 7, 8, 9, 10, 11].map((n) => [`F${n}`, `f${n}`])),
  ...Object.fromEntries([..."0123456789"].map((digit) => [`Numpad${digit}`, `keypad ${digit}`])),
  Enter: "enter", Escape: "escape", Backspace: "backspace", Space: "space",
  Insert: "insert", Delete: "delete", Home: "home", End: "end",
  PageUp: "page up", PageDown: "page down",
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  ShiftLeft: "left shift", ShiftRight: "right shift",
  NumpadDivide: "keypad /", NumpadMultiply: "keypad *", NumpadSubtract: "keypad -",
  NumpadAdd: "keypad +", NumpadDecimal: "keypad .", NumpadEnter: "keypad enter",
};

// By their numbers in the standard mapping.
const PAD_BUTTONS = Object.entries({
  0: "a", 1: "b", 2: "x", 3: "y", 4: "left shoulder", 5: "right shoulder",
  8: "select", 9: "start", 12: "up", 13: "down", 14: "left", 15: "right",
});
const STICK_STEPS = 64; // coarse enough that a resting stick's tremble is no news
const WHEEL_PER_ROW = [100, 3, 1]; // in pixels, lines and pages: one notch is one row
const LONGEST_PASTE = 2 * 10_001; // still too long for a fumen if each character takes two units

export class Inputs {
  #rows = [];
  #held = new Set();
  #labels = {};
  #pads = new Map();
  #closing = new AbortController();

  constructor(canvas, toDesign) {
    this.#listenToKeys();
    this.#listenToPointers(canvas, toDesign);
    this.#listenToWheel(canvas);
    addEventListener("paste", (event) => this.paste(event.clipboardData.getData("text/plain")));
    if (matchMedia("(pointer: coarse)").matches) this.#add(0, "system", "TOUCH_SCREEN");
  }

  // Returns all that has happened since the last call, as JSON.
  take(now) {
    this.#pollPads(now);
    return JSON.stringify(this.#rows.splice(0));
  }

  interrupt(now) {
    this.#releaseKeys(now);
    this.#add(now, "system", "INTERRUPTED");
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

  #listenToKeys() {
    const press = (event) => {
      // macOS reports no release of a key while Command is down.
      if (event.key === "Meta") this.#releaseKeys(event.timeStamp);
      const name = KEY_NAMES[event.code];
      if (!name || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      if (event.repeat) return;
      if (!navigator.keyboard && !event.shiftKey) this.#learnLabels([[event.code, event.key]]);
      this.#held.add(name);
      this.#add(event.timeStamp, "key", name, true);
    };
    addEventListener("keydown", press, { signal: this.#closing.signal });
    addEventListener("keyup", (event) => {
      const name = KEY_NAMES[event.code];
      if (this.#held.delete(name)) this.#add(event.timeStamp, "key", name, false);
    });
    // A framed page is refused the layout, and keeps the US names.
    const askLayout = () =>
      navigator.keyboard?.getLayoutMap().then((layout) => this.#learnLabels([...layout]), () => {});
    addEventListener("focus", askLayout);
    askLayout();
  }

  #releaseKeys(now) {
    for (const name of this.#held) this.#add(now, "key", name, false);
    this.#held.clear();
  }

  #learnLabels(letters) {
    const news = letters.filter(
      ([code, letter]) => PRINTED[code] && letter.length === 1 && this.#labels[PRINTED[code]] !== letter,
    );
    for (const [code, letter] of news) this.#labels[PRINTED[code]] = letter;
    if (news.length) this.#add(0, "labels", this.#labels);
  }

  #listenToPointers(canvas, toDesign) {
    const deeds = { down: "press", move: "move", up: "release", cancel: "cancel" };
    let knowsMouse = false;
    for (const [type, did] of Object.entries(deeds)) {
      canvas.addEventListener(`pointer${type}`, (event) => {
        const kind = event.pointerType === "touch" ? "touch" : "mouse";
        if (event.button > 0) return;
        if (kind === "mouse") {
          const isNoChoice = did === "move" && !knowsMouse; // the page opened under it
          knowsMouse = true;
          if (isNoChoice || did === "cancel") return;
          if (did === "press") canvas.setPointerCapture(event.pointerId);
        }
        const finger = kind === "touch" ? [event.pointerId] : [];
        this.#add(event.timeStamp, kind, did, ...toDesign(event.clientX, event.clientY), ...finger);
      });
    }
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
