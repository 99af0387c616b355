// The player's display, keyboard and speaker. The program itself runs in Python, in worker.js.
"use strict";

// These must agree with worker.js.
const RING_SLOTS = 256;
const SLOT_BYTES = 256;
const FIRST_REPEAT_MILLISECONDS = 500;
const REPEAT_MILLISECONDS = 62;
const SHIFTED = Object.fromEntries([..."1234567890,./*-+"].map((key, at) => [key, '!"£$%^&?()<>;:_='[at]]));
const KEYS_HELP = "F1 is Help, F2 is Menu, F3 is Diamond, and Alt is the Psion key.";

const scriptAddress = document.currentScript.src;
const player = document.getElementById("player");
const find = (selector) => player.querySelector(selector);
const canvas = find("canvas");
const playButton = find(".play");
const machineChoice = find("select");
const hasJspi = typeof WebAssembly === "object" && "Suspending" in WebAssembly;

let worker = null;
let ring = null;
let state = "idle"; // The others are "loading" and "running".
let playAgain = false;
let releaseLock = () => {};

// The display

function setStatus(text, isBad = false) {
  find(".status").textContent = text;
  find(".status").classList.toggle("bad", isBad);
}

function setState(newState) {
  state = player.dataset.state = newState;
  playButton.textContent = state === "idle" ? "Play" : "Stop";
  find("progress").hidden = state !== "loading";
  find(".keys").hidden = state !== "running";
  if (state === "idle") releaseLock();
}

function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

function drawFrame({ width, height, inks, palette }) {
  if (canvas.hidden || canvas.width !== width || canvas.height !== height) {
    Object.assign(canvas, { width, height, hidden: false });
    find(".glass .lcd").hidden = true;
    fitCanvas();
  }
  const image = new ImageData(width, height);
  const colours = new Uint32Array(Uint8Array.from(palette.flatMap((rgb) => [...rgb, 255])).buffer);
  const pixels = new Uint32Array(image.data.buffer);
  fromBase64(inks).forEach((ink, at) => (pixels[at] = colours[ink]));
  canvas.getContext("2d").putImageData(image, 0, 0);
  if (state === "loading") {
    setState("running");
    setStatus(matchMedia("(pointer: coarse)").matches ? "" : KEYS_HELP);
    canvas.focus({ preventScroll: true });
  }
}

// Each pixel of the handheld covers a whole number of the device's own.
function fitCanvas() {
  const margins = parseFloat(getComputedStyle(find(".case")).paddingLeft) * 2 + 12;
  const across = (Math.min(player.clientWidth - margins, 960) * devicePixelRatio) / canvas.width;
  const down = (innerHeight * 0.6 * devicePixelRatio) / canvas.height;
  const scale = Math.max(Math.floor(Math.min(across, down)), 1) / devicePixelRatio;
  canvas.style.width = `${canvas.width * scale}px`;
  canvas.style.height = `${canvas.height * scale}px`;
}

// The speaker

let audio = null;
let sounding = null;

function silence() {
  sounding?.disconnect();
  sounding = null;
}

function newSound(volume) {
  silence();
  sounding = new GainNode(audio, { gain: volume });
  sounding.connect(audio.destination);
  return sounding;
}

function playNotes({ voices, volume }) {
  const output = newSound((volume * 0.3) / Math.max(voices.length, 1));
  for (const notes of voices) {
    const tone = new OscillatorNode(audio, { frequency: 0 });
    const gate = new GainNode(audio, { gain: 0 });
    let time = audio.currentTime;
    for (const [hertz, seconds] of notes) {
      tone.frequency.setValueAtTime(Math.min(hertz, audio.sampleRate / 2), time);
      gate.gain.setTargetAtTime(hertz ? 1 : 0, time, 0.001);
      time += seconds;
    }
    gate.gain.setTargetAtTime(0, time, 0.001);
    tone.connect(gate).connect(output);
    tone.start();
    tone.stop(time + 0.02);
  }
}

function playSamples({ samples, rate, volume }) {
  const levels = Float32Array.from(new Int16Array(fromBase64(samples).buffer), (level) => level / 32768);
  if (!levels.length) return;
  const buffer = new AudioBuffer({ length: levels.length, sampleRate: rate });
  buffer.copyToChannel(levels, 0);
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(newSound(volume));
  source.start();
}

// Drive M, which the browser keeps as a zip under the hash of the program

let driveZip = "";
let database = null;

function finished(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function loadDrive() {
  try {
    const opening = indexedDB.open("psioncrib", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("drives");
    database ??= await finished(opening);
    const store = database.transaction("drives").objectStore("drives");
    offerDrive((await finished(store.get(player.dataset.sha256))) ?? driveZip);
  } catch {
    database = null;
  }
}

function saveDrive({ zip }) {
  offerDrive(zip);
  const notKept = () => setStatus("This browser could not keep drive M. Download it before you leave.", true);
  if (!database) return notKept();
  const transaction = database.transaction("drives", "readwrite");
  transaction.objectStore("drives").put(zip, player.dataset.sha256);
  transaction.onabort = notKept;
  transaction.commit?.();
}

function offerDrive(zip) {
  driveZip = zip;
  const link = find(".drive");
  link.hidden = !zip;
  URL.revokeObjectURL(link.href);
  if (zip) link.href = URL.createObjectURL(new Blob([fromBase64(zip)], { type: "application/zip" }));
}

// Two tabs would overwrite each other's drive, so only one may run a program at a time.
function takeLock() {
  if (!navigator.locks) return true;
  return new Promise((taken) => {
    navigator.locks.request(`psioncrib ${player.dataset.sha256}`, { ifAvailable: true }, (lock) => {
      taken(lock !== null);
      return lock && new Promise((release) => (releaseLock = release));
    });
  });
}

// The keyboard

const latched = new Map(); // This has the modifier buttons that are down, by their keys' names.

function send(message) {
  if (state !== "running") return;
  const text = JSON.stringify(message);
  if (!ring) return worker.postMessage(text);
  const counts = new Int32Array(ring, 0, 2);
  if (counts[0] - Atomics.load(counts, 1) >= RING_SLOTS) return;
  const slot = new Uint8Array(ring, 8 + (counts[0] % RING_SLOTS) * SLOT_BYTES, SLOT_BYTES);
  slot.fill(0).set(new TextEncoder().encode(text));
  Atomics.add(counts, 0, 1);
  Atomics.notify(counts, 0);
}

function sendKey(key, code, down, event = {}) {
  const altGraph = event.getModifierState?.("AltGraph") && event.ctrlKey === event.altKey;
  const shift = Boolean(event.shiftKey) || latched.has("Shift");
  const ctrl = (Boolean(event.ctrlKey) && !altGraph) || latched.has("Control");
  const alt = (Boolean(event.altKey) && !altGraph) || latched.has("Alt");
  send({ type: "key", key, code, down, shift, ctrl, alt });
  audio?.resume();
  if (!down && !["Shift", "Control", "Alt"].includes(key)) [...latched.values()].forEach(toggleLatch);
}

function toggleLatch(button) {
  const name = button.dataset.latch;
  const down = !latched.delete(name);
  if (down) latched.set(name, button);
  button.setAttribute("aria-pressed", down);
  sendKey(name, `button ${name}`, down);
}

function onKey(event) {
  // Shift-Tab leaves the screen, and Command and the higher function keys stay the browser's.
  const isBrowsers = event.metaKey || /^F([4-9]|1\d)$/.test(event.key) || (event.key === "Tab" && event.shiftKey);
  if (state !== "running" || isBrowsers) return;
  event.preventDefault();
  sendKey(event.key, event.code, event.type === "keydown", event);
}

function onButtonDown(event) {
  const button = event.target.closest("button");
  if (!button) return;
  event.preventDefault();
  canvas.focus({ preventScroll: true });
  if (button.dataset.latch) return toggleLatch(button);
  const name = button.dataset.key;
  const key = (latched.has("Shift") && SHIFTED[name]) || name;
  let timer = null;
  const press = (wait) => {
    sendKey(key, `button ${name}`, true);
    timer = setTimeout(() => press(REPEAT_MILLISECONDS), wait);
  };
  const release = (ending) => {
    if (ending.pointerId !== event.pointerId) return;
    clearTimeout(timer);
    for (const type of ["pointerup", "pointercancel"]) removeEventListener(type, release);
    sendKey(key, `button ${name}`, false);
  };
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release);
  press(FIRST_REPEAT_MILLISECONDS);
}

function onScreenClick(event) {
  const scale = canvas.width / canvas.getBoundingClientRect().width;
  send({ type: "click", x: Math.floor(event.offsetX * scale), y: Math.floor(event.offsetY * scale) });
}

function showKeyboard(shown) {
  find(".keyboard").hidden = !shown;
  find(".toggle").setAttribute("aria-pressed", shown);
}

// Starting and stopping

const handlers = {
  frame: drawFrame,
  notes: (sound) => audio && playNotes(sound),
  samples: (sound) => audio && playSamples(sound),
  silence,
  drive: saveDrive,
  progress({ fraction, text }) {
    find("progress").value = fraction;
    setStatus(text);
  },
  note({ text }) {
    find(".notes").append(Object.assign(document.createElement("li"), { textContent: text }));
  },
  ended({ error }) {
    setState("idle");
    setStatus(error ? `The program stopped: ${error}` : "The program has ended.", Boolean(error));
    if (playAgain) setTimeout(start, 100); // The lock takes a moment to be released.
  },
  broken({ text }) {
    dropWorker();
    setStatus(text.trim().split("\n").pop(), true);
  },
};

function dropWorker() {
  worker?.terminate();
  worker = null;
  setState("idle");
}

// Returns why the player cannot start here, or "" if it can. It may reload the page instead.
async function obstacle() {
  if (location.protocol === "file:") {
    return "Browsers do not let a page from a file run the player. In the site's folder, run " +
      "“python -m http.server”, and then open http://localhost:8000.";
  }
  if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
    return "This browser is too old for the player. Try a recent Chrome, Edge, Firefox or Safari.";
  }
  if (hasJspi || self.crossOriginIsolated) return "";
  if (!self.isSecureContext) {
    return "In this browser, the player needs an https:// address or localhost. Use one of those, or a recent Chrome.";
  }
  if (navigator.serviceWorker && location.hash !== "#play") {
    try {
      await navigator.serviceWorker.register(new URL("isolate.js", scriptAddress));
      await navigator.serviceWorker.ready;
      location.hash = "play";
      location.reload();
      return "One moment: the page is being reloaded for the player.";
    } catch {
      // Private windows and blocked cookies refuse service workers, as the message below says.
    }
  }
  return "This browser cannot run the player. Try a window that is not private, or a recent Chrome, Firefox or Safari.";
}

async function start() {
  playAgain = false;
  audio ??= self.AudioContext ? new AudioContext() : null;
  setState("loading");
  find(".notes").replaceChildren();
  const problem = (await obstacle()) || ((await takeLock()) ? "" : "This program is running in another tab.");
  if (problem) {
    setState("idle");
    return setStatus(problem, true);
  }
  await loadDrive();
  if (state !== "loading") return releaseLock();
  if (!worker) {
    worker = new Worker(new URL("worker.js", scriptAddress), { type: "module" });
    worker.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      handlers[message.type](message);
    };
    worker.onerror = () => handlers.broken({ text: "The player could not be loaded. Check your connection, or try a newer browser." });
  }
  ring = hasJspi ? null : new SharedArrayBuffer(8 + RING_SLOTS * SLOT_BYTES);
  const { root, bundle, pyodide, request } = player.dataset;
  worker.postMessage({
    request: JSON.stringify({ ...JSON.parse(request), machine: machineChoice.value, drive: driveZip }),
    root: new URL(root, location.href).href,
    bundle,
    pyodide,
    ring,
  });
}

// A running program is asked to quit, so that it can save. Asked twice, it is stopped.
function stop() {
  if (state === "running") {
    send({ type: "leave" });
    canvas.focus({ preventScroll: true });
  } else {
    dropWorker();
    setStatus("");
  }
}

playButton.addEventListener("click", () => (state === "idle" ? start() : stop()));
machineChoice.addEventListener("change", () => {
  if (state === "idle") return;
  playAgain = state === "running";
  stop();
  if (state === "idle") setTimeout(start, 100);
});
find(".toggle").addEventListener("click", () => showKeyboard(find(".keyboard").hidden));
find(".keys").addEventListener("pointerdown", onButtonDown);
find(".keys").addEventListener("mousedown", (event) => event.preventDefault());
find(".keys").addEventListener("contextmenu", (event) => event.preventDefault());
canvas.addEventListener("keydown", onKey);
canvas.addEventListener("keyup", onKey);
canvas.addEventListener("click", onScreenClick);
canvas.addEventListener("blur", () => send({ type: "blur" }));
addEventListener("resize", fitCanvas);

find(".controls").hidden = false;
showKeyboard(matchMedia("(pointer: coarse), (max-width: 36rem)").matches);
setState("idle");
if (location.hash === "#play") start().then(() => history.replaceState(null, "", location.pathname));
else if (location.protocol !== "file:") loadDrive();
