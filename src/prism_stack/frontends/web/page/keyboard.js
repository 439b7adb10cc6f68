// Keyboard input for the browser. It reports the game's keys, and leaves shortcuts to the browser
// and the system.

const CHARACTER_KEYS = {
  ...Object.fromEntries([..."abcdefghijklmnopqrstuvwxyz"].map((c) => [`Key${c.toUpperCase()}`, c])),
  ...Object.fromEntries([..."0123456789"].map((digit) => [`Digit${digit}`, digit])),
  Minus: "-", Equal: "=", BracketLeft: "[", BracketRight: "]", Backslash: "\\",
  Semicolon: ";", Quote: "'", Backquote: "`", Comma: ",", Period: ".", Slash: "/",
};

// Tab, F5, F6 and F12 are missing because the browser keeps them: see keyboard.py.
const KEY_NAMES = {
  ...CHARACTER_KEYS,
  ...Object.fromEntries([1, 2, 3, 4, 7, 8, 9, 10, 11].map((n) => [`F${n}`, `f${n}`])),
  ...Object.fromEntries([..."0123456789"].map((digit) => [`Numpad${digit}`, `keypad ${digit}`])),
  Enter: "enter", Escape: "escape", Backspace: "backspace", Space: "space",
  Insert: "insert", Delete: "delete", Home: "home", End: "end",
  PageUp: "page up", PageDown: "page down",
  ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down",
  ShiftLeft: "left shift", ShiftRight: "right shift",
  ControlLeft: "left ctrl", ControlRight: "right ctrl", AltLeft: "left alt", AltRight: "right alt",
  NumpadDivide: "keypad /", NumpadMultiply: "keypad *", NumpadSubtract: "keypad -",
  NumpadAdd: "keypad +", NumpadDecimal: "keypad .", NumpadEnter: "keypad enter",
};

// The keys behind each of an event's modifier flags.
const MODIFIERS = { ctrlKey: ["left ctrl", "right ctrl"], altKey: ["left alt", "right alt"] };
// What browsers call the Command, Windows or Super key.
const SYSTEM_KEYS = ["Meta", "OS", "Super", "Hyper"];

/** Reports presses and releases by the app's key names, and the labels printed on the keys. */
export class Keyboard {
  #add;
  #game;
  #held = new Set();
  #gameModifiers = new Set(); // each stays the game's until it is released, even if play ends
  #labels = {};
  #awaitsPaste = false;

  /** `add` takes a row for messages.py. `game` is described in input.js. */
  constructor(add, game, signal) {
    this.#add = add;
    this.#game = game;
    addEventListener("keydown", (event) => this.#press(event), { signal });
    addEventListener("keyup", (event) => this.#release(event), { signal });
    addEventListener("paste", () => (this.#awaitsPaste = false));
    // No page can stop Ctrl+W, but it can have the browser ask first.
    addEventListener("beforeunload", (event) => this.#confirmLeaving(event), { signal });
    addEventListener("focus", () => this.#requestLayout());
    this.#requestLayout();
  }

  releaseAll(now) {
    for (const name of this.#held) this.#add(now, "key", name, false);
    this.#held.clear();
    this.#gameModifiers.clear();
  }

  #press(event) {
    const name = nameOf(event);
    // macOS reports no release of a key while Command is down.
    if (SYSTEM_KEYS.includes(event.key)) this.releaseAll(event.timeStamp);
    if (!name) {
      this.#refuse(event);
      return;
    }
    if (this.#isShortcut(event, name)) {
      this.#awaitsPaste = isPasteShortcut(event);
      return;
    }
    const isModifier = Object.values(MODIFIERS).some((keys) => keys.includes(name));
    if (isModifier && this.#game.wantsKey(name)) this.#gameModifiers.add(name);
    if (!isModifier || this.#gameModifiers.has(name)) event.preventDefault();
    if (event.repeat) return;
    const isPlain = !event.shiftKey && !event.altKey; // or `key` is not what is printed on it
    if (!navigator.keyboard && isPlain) this.#learnLabels([[event.code, event.key]]);
    this.#held.add(name);
    this.#add(event.timeStamp, "key", name, true);
    this.#game.actNow();
  }

  #release(event) {
    const name = nameOf(event);
    if (this.#held.delete(name)) this.#add(event.timeStamp, "key", name, false);
    // On Windows, the release of Alt would move the focus to the browser's menu.
    if (this.#gameModifiers.delete(name)) event.preventDefault();
    // On macOS, the press that turns Caps Lock off arrives as a release.
    if (event.key === "CapsLock") this.#refuse(event);
    if (this.#awaitsPaste) {
      // Not every browser pastes by itself, least of all where the layout has no letter V.
      this.#awaitsPaste = false;
      this.#game.pasteText();
    }
  }

  #isShortcut(event, name) {
    if (SYSTEM_KEYS.some((key) => event.getModifierState(key))) return true;
    return Object.entries(MODIFIERS).some(
      ([flag, keys]) =>
        event[flag] && !keys.some((key) => key === name || this.#gameModifiers.has(key)),
    );
  }

  /** Tells the player that a key has no name in the game, if they are trying to bind it. */
  #refuse(event) {
    if (event.repeat || !this.#game.isBindingKey()) return;
    event.preventDefault();
    this.#game.cannotBind(SYSTEM_KEYS.includes(event.key) ? "Meta" : event.code);
  }

  #confirmLeaving(event) {
    if (!this.#gameModifiers.size) return;
    event.preventDefault();
    event.returnValue = true; // for Chrome before 119
  }

  #requestLayout() {
    // A framed page is refused the layout, and keeps the US names.
    navigator.keyboard?.getLayoutMap().then((layout) => this.#learnLabels([...layout]), () => {});
  }

  #learnLabels(letters) {
    const changed = letters.filter(
      ([code, letter]) =>
        CHARACTER_KEYS[code] && letter.length === 1 && this.#labels[CHARACTER_KEYS[code]] !== letter,
    );
    for (const [code, letter] of changed) this.#labels[CHARACTER_KEYS[code]] = letter;
    if (changed.length) this.#add(0, "labels", this.#labels);
  }
}

function nameOf({ code, key }) {
  // Many people have their system turn Caps Lock into Ctrl.
  return code === "CapsLock" && key === "Control" ? "left ctrl" : KEY_NAMES[code];
}

/** Ctrl+V is found by its letter on a Latin layout, and by its position on any other. */
function isPasteShortcut({ ctrlKey, altKey, code, key }) {
  const isLatin = /^[ -~]$/.test(key);
  return ctrlKey && !altKey && (isLatin ? key.toLowerCase() === "v" : code === "KeyV");
}
