// Invisible, named controls that lie over what the canvas shows, for screen readers and for Tab.
// mirror.py decides what they are. Names are only ever set as text.

const KEY_ACTIONS = {
  Enter: "press", " ": "press", ArrowLeft: "decrease", ArrowRight: "increase",
};
const TEXT_ROLES = ["heading", "paragraph"]; // these hold their words; the others are labelled
const NEWS_KEPT_MS = 10_000;
const CLICK_DELAY_MS = 500; // a click this soon after a real pointer's release is that pointer's

/** Keeps the elements, the focus and the live region in step with the game. */
export class Mirror {
  #root = document.getElementById("mirror");
  #news = document.getElementById("news");
  #game;
  #nodes = new Map(); // by key; containers too
  #elements = new WeakMap(); // the description that each node was last given
  #selected = null;
  #isPlaying = false;
  #focused = null;
  #hasOwnFocus = false; // whether the player put the focus where it is, and not the game
  #hasJustActed = false;
  #releasedAt = -Infinity;

  /** `game` answers `isBindingKey()`, and does `operate(key, action)`. */
  constructor(surface, game) {
    this.#game = game;
    const root = this.#root;
    root.addEventListener("focusin", ({ target }) => this.#noteFocus(target));
    root.addEventListener("keydown", (event) => this.#pressKey(event));
    root.addEventListener("click", ({ target, timeStamp }) => {
      if (timeStamp - this.#releasedAt > CLICK_DELAY_MS) this.#operate(target, "press");
    });
    // A real pointer works the canvas, through input.js. It must not move the focus as well.
    surface.addEventListener("lostpointercapture", ({ timeStamp }) => {
      this.#releasedAt = timeStamp;
      this.#setOwnFocus(false);
    });
    surface.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (!document.hasFocus()) window.focus(); // as in a frame
    });
  }

  // An empty message means that nothing has changed.
  show(message) {
    if (message) this.#update(JSON.parse(message));
    this.#hasJustActed = false;
  }

  #update({ title, isPlaying, elements, news }) {
    this.#isPlaying = isPlaying;
    // A screen reader passes every key to an application, and keeps some for reading a group.
    setAttribute(this.#root, "role", isPlaying ? "application" : "group");
    setAttribute(this.#root, "aria-label", title);
    const before = this.#selected;
    this.#arrange(elements);
    this.#selected = this.#nodes.get(elements.find((each) => each.isSelected)?.key);
    const isLost = !this.#root.contains(document.activeElement);
    if (isLost || (this.#selected !== before && !this.#hasJustActed)) this.#followSelection();
    // A screen reader itself tells of a change in what has the focus.
    const told = news.filter(([key]) => this.#nodes.get(key) !== document.activeElement);
    for (const [, text] of told) this.#announce(text);
  }

  // News is added to what is there, which may not have been spoken yet.
  #announce(text) {
    const line = this.#news.appendChild(textNode("p", text));
    setTimeout(() => line.remove(), NEWS_KEPT_MS);
  }

  #arrange(elements) {
    const old = this.#nodes;
    const nodes = (this.#nodes = new Map());
    const children = new Map([[this.#root, []]]);
    const add = (key, parent) => {
      const node = old.get(key) ?? document.createElement("div");
      nodes.set(key, node);
      children.get(parent).push(node);
      return node;
    };
    for (const { container, members } of grouped(elements)) {
      let parent = this.#root;
      if (container) {
        parent = add(`around ${members[0].key}`, parent);
        children.set(parent, []);
        setAttribute(parent, "role", container[0]);
        setAttribute(parent, "aria-label", container[1]);
        place(parent, boxAround(members));
      }
      for (const element of members) this.#describe(add(element.key, parent), element, members[0]);
    }
    for (const [key, node] of old) if (!nodes.has(key)) node.remove();
    // Moving a node would take the focus from it, so one that is in its place is left there.
    for (const [parent, wanted] of children) {
      wanted.forEach((node, at) => {
        if (parent.children[at] !== node) parent.insertBefore(node, parent.children[at] ?? null);
      });
    }
  }

  #describe(node, element, firstOfGroup) {
    const last = this.#elements.get(node);
    if (JSON.stringify(last) === JSON.stringify(element)) return;
    this.#elements.set(node, element);
    const { role, name, states, cells } = element;
    const isText = TEXT_ROLES.includes(role);
    setAttribute(node, "role", role);
    setAttribute(node, "aria-label", isText ? "" : name);
    setAttribute(node, "tabindex", element.isTabStop ? 0 : element.canPress ? -1 : "");
    for (const state of Object.keys({ ...last?.states, ...states })) {
      setAttribute(node, `aria-${state}`, states[state] ?? "");
    }
    if (String([last?.role, last?.name, last?.cells]) !== String([role, name, cells])) {
      const cellRole = element === firstOfGroup ? "columnheader" : "cell";
      const words = isText ? [name] : cells.map((text) => textNode("span", text, cellRole));
      node.replaceChildren(...words);
    }
    node.classList.toggle("out-of-view", !element.isInView);
    place(node, element.box);
  }

  #followSelection() {
    this.#setOwnFocus(false);
    if (window.top !== window && !document.hasFocus()) return; // it belongs to the page around
    this.#focused = this.#selected ?? this.#root;
    this.#focused.focus({ preventScroll: true });
  }

  #noteFocus(node) {
    if (node === this.#focused) return; // the game moved it, or the window has come back
    this.#focused = node;
    this.#setOwnFocus(true);
    this.#operate(node, "focus");
  }

  #setOwnFocus(hasOwnFocus) {
    this.#hasOwnFocus = hasOwnFocus;
    this.#root.classList.toggle("has-own-focus", hasOwnFocus);
  }

  // A key goes either to the element or, by bubbling up to keyboard.js, to the game.
  #pressKey(event) {
    const hasModifier = event.ctrlKey || event.altKey || event.metaKey;
    if (hasModifier || ["Tab", "Shift"].includes(event.key)) return;
    const action = this.#actionOf(event);
    if (!action) {
      if (this.#hasOwnFocus) this.#followSelection();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || action !== "press") this.#operate(event.target, action);
  }

  #actionOf({ key, target }) {
    const element = this.#elements.get(target);
    const action = KEY_ACTIONS[key];
    if (!element || !action || this.#game.isBindingKey()) return null;
    if (this.#isPlaying && key !== "Enter") return null;
    // A screen reader's gesture sends its key to an element that need not have the focus.
    if (!this.#hasOwnFocus && target === document.activeElement) return null;
    if (action !== "press") return element.canAdjust ? action : null;
    return element.canPress && !(element.isSelected && key === "Enter") ? action : null;
  }

  #operate(node, action) {
    const element = this.#elements.get(node);
    if (!element || (action === "press" && !element.canPress)) return;
    this.#hasJustActed = true;
    this.#game.operate(element.key, action);
  }
}

// Gathers neighbours that share a container. One that names its container starts a new table.
function grouped(elements) {
  const groups = [];
  for (const element of elements) {
    const { container, role } = element;
    const last = groups.at(-1);
    const startsTable = role === "row" && container[1];
    if (last && last.container?.[0] === container?.[0] && !startsTable) last.members.push(element);
    else groups.push({ container, members: [element] });
  }
  return groups;
}

function boxAround(elements) {
  const boxes = elements.map(({ box }) => box);
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) =>
    Math.max(...boxes.map((box) => box[axis] + box[axis + 2])),
  );
  return [left, top, right - left, bottom - top];
}

function place(node, [x, y, width, height]) {
  node.style.cssText = `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
}

// An empty value removes the attribute.
function setAttribute(node, name, value) {
  if (value === "") node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, value);
}

function textNode(tag, text, role = "") {
  const node = Object.assign(document.createElement(tag), { textContent: text });
  setAttribute(node, "role", role);
  return node;
}
