// The page's start-up. It loads Python and the game behind the overlay, and then starts game.js.
"use strict";

const FONTS = {
  "DejaVuSans.ttf": ["DejaVu Sans", "400"],
  "Oxanium-SemiBold.ttf": ["Oxanium", "600"],
  "Oxanium-ExtraBold.ttf": ["Oxanium", "800"],
};
const FETCHED_BY_PYODIDE = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"];
// The share of the progress bar that downloads fill. The rest stands for Python's start-up.
const DOWNLOAD_SHARE = 0.85;
const UPDATE_CHECK_TIMEOUT_MS = 2000;
const UPDATE_TIMEOUT_MS = 3000;
const MAX_CAUSE_LENGTH = 200; // the console has all of it
const OPEN_ELSEWHERE = "Prism Stack is open in another tab. Close that one to play here.";
const REPLACED = "Prism Stack was opened in another tab. Play there, or reload to play here.";
const CANNOT_START =
  "The game could not start. Check the connection and that the browser is up to date.";
const HAS_STOPPED =
  "The game has stopped because of a fault of its own. Reload to go on: a mode that keeps " +
  "its game in progress will offer to continue it.";

const element = (id) => document.getElementById(id);
const page = document.body.dataset;
const bytes = { expected: 0, received: 0 };

function show(state, text) {
  if (page.state === "failed") return; // the first failure is the cause
  page.state = state;
  element("message").textContent = text;
}

function fail(error) {
  console.error(error);
  if (page.state === "failed") return;
  const cause = String(error?.message ?? error).trim().split("\n").at(-1);
  element("cause").textContent = cause.slice(0, MAX_CAUSE_LENGTH);
  element("detail").hidden = false;
  show("failed", page.state === "playing" ? HAS_STOPPED : CANNOT_START);
}

function giveWayToNewerTab() {
  show("failed", REPLACED);
  dispatchEvent(new Event("tabreplaced")); // rooms.js closes its socket
}

/** Fetch a file of the site, moving the bar as its bytes arrive. */
async function download(name) {
  bytes.expected += self.PRISM_STACK_FILES[name].size;
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      bytes.received += chunk.length;
      element("progress").value = (DOWNLOAD_SHARE * bytes.received) / bytes.expected;
      output.enqueue(chunk);
    },
  });
  response.body.pipeTo(counter.writable).catch(fail);
  // WebAssembly is compiled as it arrives only under this type, which not every host gives it.
  const headers = name.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
  return new Response(counter.readable, { headers });
}

const bytesOf = async (name) => (await download(name)).arrayBuffer();

async function loadFont([name, [family, weight]]) {
  document.fonts.add(await new FontFace(family, await bytesOf(name), { weight }).load());
}

async function loadPython() {
  const indexURL = new URL("python/", location).href;
  const downloads = new Map(
    FETCHED_BY_PYODIDE.map((name) => [indexURL + name, download(`python/${name}`)]),
  );
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import("./python/pyodide.mjs"),
    import("./python/pyodide.asm.mjs"),
    ...downloads.values(),
  ]);
  // Pyodide has no hook for progress, and waits for ever if its WebAssembly is refused.
  const { fetch } = window;
  const { instantiateStreaming } = WebAssembly;
  window.fetch = (url, options) => downloads.get(String(url)) ?? fetch(url, options);
  WebAssembly.instantiateStreaming = (...args) => {
    const instance = instantiateStreaming(...args);
    instance.catch(fail);
    return instance;
  };
  try {
    return await loadPyodide({ indexURL, createPyodideModule });
  } finally {
    window.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** Whether the host has a different export from the one cached for offline play. */
async function isOutdated() {
  if (!navigator.serviceWorker?.controller) return false;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    // Reload, or files from two different exports could be mixed.
    if (page.state !== "playing") location.reload();
  });
  // The browser also checks for an update, but only once the page is idle.
  const signal = AbortSignal.timeout(UPDATE_CHECK_TIMEOUT_MS);
  const script = await (await fetch("contents.js", { cache: "no-store", signal })).text();
  const newest = JSON.parse(script.slice(script.indexOf("{")));
  return JSON.stringify(newest) !== JSON.stringify(self.PRISM_STACK_FILES);
}

/** Fetch the newer export. Once it is in place, the page reloads. */
async function update() {
  show("loading", "Fetching the new version…");
  const registration = await (await navigator.serviceWorker.ready).update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => (worker.onstatechange = resolve));
  }
}

async function boot() {
  if (location.protocol === "file:") {
    show("failed", "This page needs a web server. Publish its folder, or run: prism-stack web");
    return;
  }
  // If the host is slow or unreachable, the cached copy is played.
  const outdated = isOutdated().catch(() => false);
  const { acquireTabLock } = await import("./store.js");
  await acquireTabLock(() => show("waiting", OPEN_ELSEWHERE), giveWayToNewerTab);
  show("loading", "Loading…");
  const [pyodide, gameZip, game] = await Promise.all([
    loadPython(),
    bytesOf("python/game.zip"),
    import("./game.js"),
    ...Object.entries(FONTS).map(loadFont),
  ]);
  if (await outdated) {
    // An update that takes longer goes on behind the game, and is there for the next visit.
    const timeout = new Promise((resolve) => setTimeout(resolve, UPDATE_TIMEOUT_MS));
    await Promise.race([update().catch(console.warn), timeout]);
  }
  element("progress").value = 1;
  window.pyodide = pyodide;
  pyodide.FS.writeFile("/game.zip", new Uint8Array(gameZip));
  pyodide.runPython("import sys; sys.path.insert(0, '/game.zip')");
  await game.start(pyodide, fail);
  show("playing", "");
  // The service worker is registered last, so that it does not slow the start. If the browser
  // refuses it, the game still plays online.
  navigator.serviceWorker?.register("sw.js", { updateViaCache: "none" }).catch(console.warn);
}

element("again").addEventListener("click", () => location.reload());
boot().catch(fail);
