// The player's worker: it loads Pyodide, and calls psioncrib.launch.browser.play.
//
// Python must be able to block while it waits for a key. With JSPI it waits on a promise, and
// input comes as messages. Otherwise the page writes its input into a ring of shared memory.

const BOOT = `
import sys, types
sys.modules["pdb"] = types.ModuleType("pdb")  # construct imports this for a debugger, which is slow.

from pyodide.ffi import run_sync
from psioncrib.launch.browser import WorkerLink, play

def start(request, post, receive, download, suspends):
    def next_message(timeout):
        message = receive(timeout)
        return (message if isinstance(message, str) or not suspends else run_sync(message)) or None

    def downloaded(place):
        data = download(place)
        return data.to_bytes() if data else None

    play(WorkerLink(post, next_message, downloaded), request)

start
`;
// These must agree with player.js. The ring's first two words count what is written and read.
const RING_SLOTS = 256;
const SLOT_BYTES = 256;
const YIELD_MILLISECONDS = 8; // A program that never waits must still let messages in this often.

const queue = [];
let wake = null;
let lastYield = 0;
let startPython = null;

function report(type, details) {
  postMessage(JSON.stringify({ type, ...details }));
}

function receiveByPromise(seconds) {
  const milliseconds = seconds == null ? null : seconds * 1000;
  if (queue.length) return queue.shift();
  if (milliseconds === 0 && performance.now() - lastYield < YIELD_MILLISECONDS) return "";
  return new Promise((resolve) => {
    const timer = milliseconds === null ? null : setTimeout(() => wake(), Math.min(milliseconds, 1e9));
    wake = () => {
      clearTimeout(timer);
      wake = null;
      lastYield = performance.now();
      resolve(queue.shift() ?? "");
    };
  });
}

function receiveFromRing(ring, seconds) {
  const counts = new Int32Array(ring, 0, 2);
  const read = counts[1];
  Atomics.wait(counts, 0, read, seconds == null ? Infinity : seconds * 1000);
  if (Atomics.load(counts, 0) === read) return "";
  const slot = new Uint8Array(ring, 8 + (read % RING_SLOTS) * SLOT_BYTES, SLOT_BYTES);
  const message = new TextDecoder().decode(slot.slice(0, slot.indexOf(0)));
  Atomics.store(counts, 1, read + 1);
  return message;
}

function download(root, place) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", new URL(`./${place.split("/").map(encodeURIComponent).join("/")}`, root), false);
    request.responseType = "arraybuffer";
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? new Uint8Array(request.response) : undefined;
}

async function loadPython({ pyodide: pyodideAddress, bundle }) {
  const indexURL = new URL(pyodideAddress, import.meta.url).href;
  const bundleResponse = fetch(bundle);
  report("progress", { fraction: 0.1, text: "Downloading Python, which is about 12 MB…" });
  let pyodide;
  try {
    const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
    report("progress", { fraction: 0.25, text: "Downloading Python, which is about 12 MB…" });
    pyodide = await loadPyodide({ indexURL });
  } catch (error) {
    throw new Error(
      `Python could not be loaded from ${new URL(indexURL).host}. Check your connection, and press Play again. ` +
        `For use with no network, make the site with psioncrib extract --pyodide. (${error.message})`,
    );
  }
  report("progress", { fraction: 0.7, text: "Starting the OPL runtime…" });
  const response = await bundleResponse;
  if (!response.ok) throw new Error(`The site lacks its player: ${response.url} gave ${response.status}.`);
  pyodide.unpackArchive(await response.arrayBuffer(), "zip");
  return pyodide.runPython(BOOT);
}

async function play(message) {
  const { request, root, ring } = message;
  startPython ??= await loadPython(message);
  report("progress", { fraction: 0.95, text: "Starting the program…" });
  const post = (text) => postMessage(text);
  const get = (place) => download(root, place);
  if (ring) startPython(request, post, (seconds) => receiveFromRing(ring, seconds), get, false);
  else await startPython.callPromising(request, post, receiveByPromise, get, true);
}

self.onmessage = ({ data }) => {
  if (typeof data === "string") {
    queue.push(data);
    wake?.();
  } else {
    queue.length = 0;
    play(data).catch((error) => report("broken", { text: error.message }));
  }
};
