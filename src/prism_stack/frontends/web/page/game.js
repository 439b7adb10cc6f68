// The game loop: input goes to bridge.py, and the scene that comes back goes to the canvas.

import { openAudio } from "./audio.js";
import { Inputs } from "./input.js";
import { Painter, measure } from "./paint.js";
import { openStore } from "./store.js";

const DOWNLOAD_KEPT_MS = 60_000;

// Resolves when the first frame is painted.
export async function start(pyodide, fail) {
  const canvas = document.getElementById("game");
  const store = await openStore();
  const page = {
    prefers_reduced_motion: matchMedia("(prefers-reduced-motion: reduce)").matches,
    measure,
    download,
    toggle_full_screen: toggleFullScreen,
    pick_file: () => picker.click(),
    copy_text: (text) => writeClipboard(text).catch(() => bridge.cannot_copy()),
    paste_text: () => readClipboard().then((text) => inputs.paste(text), () => bridge.cannot_paste()),
  };
  const bridge = pyodide.pyimport("prism_stack.frontends.web.bridge").start(page, store, openAudio());
  const picker = acceptFiles((file) => openFile(bridge, file));
  const painter = new Painter(canvas);
  const inputs = new Inputs(canvas, (x, y) => painter.toDesign(x, y));
  const stepBridge = bridge.step.copy(); // each look-up would make a proxy
  let hasFailed = false;

  function step(now) {
    const viewport = canvas.getBoundingClientRect();
    const wasResized = painter.fit(viewport);
    painter.show(stepBridge(now, inputs.take(now), viewport.width, viewport.height));
    if (wasResized) bridge.stop_the_clock();
  }

  function stepOrFail(now) {
    if (hasFailed) return;
    try {
      step(now);
    } catch (error) {
      hasFailed = true;
      inputs.close();
      fail(error);
      bridge.close(); // last, since it may fail too
    }
  }

  function loop(now) {
    stepOrFail(now);
    if (!hasFailed) requestAnimationFrame(loop);
  }

  // At once, since a hidden or closing page gets no further frame in which to save.
  function interrupt() {
    inputs.interrupt(performance.now());
    stepOrFail(performance.now());
  }

  step(performance.now());
  requestAnimationFrame(loop);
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

// Async, so that having no clipboard at all, as on plain http, is a refusal like any other.
const writeClipboard = async (text) => navigator.clipboard.writeText(text);
const readClipboard = async () => navigator.clipboard.readText();

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
}

// Returns the picker. It names no file type, since iOS greys out those that it does not know.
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
  if (!bridge.may_read(file.name, file.size)) return;
  file.arrayBuffer().then(
    (content) => bridge.open_file(file.name, content),
    () => bridge.cannot_read(file.name),
  );
}
