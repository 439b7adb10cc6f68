// The browser's game loop. It passes input to bridge.py, and paints the scene that comes back.

import { openAudio } from "./audio.js";
import { BackButton } from "./back.js";
import { Inputs } from "./input.js";
import { Mirror } from "./mirror.js";
import { CanvasPainter, measure } from "./paint.js";
import { Persistence } from "./persistence.js";
import { Rooms } from "./rooms.js";
import { openStore } from "./store.js";

const DOWNLOAD_URL_LIFETIME_MS = 60_000;

// boot.js sets this state after a fault, and when another tab takes over.
const hasStopped = () => document.body.dataset.state === "failed";

// Starts the game, and resolves when the first frame is painted.
export async function start(pyodide, fail) {
  const canvas = document.getElementById("game");
  const surface = document.getElementById("surface");
  const store = await openStore();
  const page = {
    prefers_reduced_motion: matchMedia("(prefers-reduced-motion: reduce)").matches,
    // An iPhone has no full screen.
    has_full_screen: Boolean(document.fullscreenEnabled),
    is_apple: /^(Mac|iP)/.test(navigator.platform),
    address: location.href.split("#")[0],
    persistence: new Persistence(),
    rooms: new Rooms(),
    measure,
    download,
    toggle_full_screen: toggleFullScreen,
    pick_file: () => picker.click(),
    copy_text: (text) => writeClipboard(text).then(() => bridge.copied(), () => bridge.cannot_copy()),
    paste_text: () => readClipboard().then((text) => inputs.paste(text), () => bridge.cannot_paste()),
  };
  const bridge = pyodide.pyimport("prism_stack.frontends.web.bridge").start(page, store, openAudio());
  const picker = acceptFiles((file) => openFile(bridge, file));
  const painter = new CanvasPainter(canvas);
  const inputs = new Inputs(surface, (x, y) => painter.toDesign(x, y), {
    wantsKey: (name) => bridge.wants_key(name),
    isBindingKey: () => bridge.is_binding_key,
    cannotBind: (code) => bridge.cannot_bind(code),
    pasteText: page.paste_text,
    actNow,
  });
  const mirror = new Mirror(surface, {
    isBindingKey: () => bridge.is_binding_key,
    operate(key, action) {
      inputs.operate(key, action);
      actNow();
    },
  });
  const backButton = new BackButton(() => {
    inputs.goBack();
    actNow();
  });
  const stepBridge = bridge.step.copy(); // each look-up would make a proxy
  const describeScreen = bridge.describe.copy();
  let mayHaveResized = true;
  let pixelRatio = devicePixelRatio;
  const safeArea = document.getElementById("safe-area");
  const noteResize = () => (mayHaveResized = true);
  for (const element of [canvas, safeArea]) new ResizeObserver(noteResize).observe(element);
  addEventListener("resize", noteResize);
  screen.orientation?.addEventListener("change", noteResize);

  function readInsets() {
    const { paddingTop, paddingRight, paddingBottom, paddingLeft } = getComputedStyle(safeArea);
    return [paddingTop, paddingRight, paddingBottom, paddingLeft].map(parseFloat);
  }

  function resize() {
    const viewport = canvas.getBoundingClientRect();
    [mayHaveResized, pixelRatio] = [false, devicePixelRatio];
    painter.fit(viewport);
    bridge.resize(viewport.width, viewport.height, pixelRatio, ...readInsets());
  }

  function step(now) {
    const wasResized = mayHaveResized || pixelRatio !== devicePixelRatio;
    if (wasResized) resize();
    inputs.poll(now);
    painter.show(stepBridge(now, inputs.take()));
    mirror.show(describeScreen());
    if (wasResized) bridge.stop_clock();
  }

  // WebKit allows the clipboard and the file picker only inside a gesture's own handler.
  function actNow() {
    runOrFail(() => bridge.act(inputs.take()));
  }

  function runOrFail(work) {
    if (hasStopped()) return;
    try {
      work();
      backButton.follow(bridge.can_go_back);
    } catch (error) {
      fail(error);
      bridge.close(); // last, since it may fail too
    }
  }

  function loop(now) {
    runOrFail(() => step(now));
    if (hasStopped()) inputs.close();
    else requestAnimationFrame(loop);
  }

  // Pauses and saves at once, since a hidden or closing page gets no further frame.
  function interrupt() {
    inputs.interrupt(performance.now());
    runOrFail(() => step(performance.now()));
  }

  // The link is taken out of the address, so that a reload does not open it again.
  function openLink() {
    if (!location.hash) return;
    bridge.open_link(location.hash.slice(1));
    history.replaceState(history.state, "", page.address);
  }

  openLink();
  step(performance.now());
  requestAnimationFrame(loop);
  addEventListener("hashchange", openLink);
  addEventListener("blur", interrupt);
  addEventListener("pagehide", interrupt);
  document.addEventListener("visibilitychange", () => document.hidden && interrupt());
  // The Escape that leaves full screen never reaches us, but the player means it to pause.
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || interrupt());
}

function toggleFullScreen() {
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.();
  change?.catch(() => {}); // a browser may refuse, as it does for a gamepad's press
}

// This is async so that a missing clipboard, as on plain http, is rejected like any refusal.
const readClipboard = async () => navigator.clipboard.readText();

async function writeClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Plain http has only the older way, which copies what is selected.
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
  field.style.cssText = "position: fixed; opacity: 0";
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  focused?.focus();
  if (!isCopied) throw new Error("refused");
}

function download(name, pythonBytes) {
  const file = new Blob([pythonBytes.toJs()], { type: "application/octet-stream" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFETIME_MS);
}

// Returns the picker, for replays and backups alike. It names no file type, since iOS greys out
// those that it does not know.
function acceptFiles(open) {
  const picker = Object.assign(document.createElement("input"), { type: "file" });
  picker.addEventListener("change", () => {
    if (picker.files.length) open(picker.files[0]);
    picker.value = ""; // so that the same file can be picked again
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
  });
  return picker;
}

function openFile(bridge, file) {
  if (!bridge.check_file_size(file.name, file.size)) return;
  file.arrayBuffer().then(
    (content) => bridge.open_file(file.name, content),
    () => bridge.cannot_read(file.name),
  );
}
