// The web worker: starts Pyodide, and passes each request to layouts/site/worker.py, in order.

import { FetchFailure, fetchCounted, fetchPack, LIBRARY, unpack } from "./packs.mjs";

// Pyodide insists on a zipped standard library. Ours is in the packs, as bytecode.
const EMPTY_ZIP = `data:application/zip;base64,UEsFBg${"A".repeat(24)}==`;

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/** @type {Promise<Uint8Array> | null} */
let rest = null;
let hasRest = false;

/**
 * Pyodide fetches its WebAssembly itself. This gives it ours, whatever type the server called it.
 * @param {Response} wasm
 */
function offerWasm(wasm) {
  const network = self.fetch;
  const headers = { "Content-Type": "application/wasm" };
  // The response itself lets the browser keep the compiled code for the next visit.
  const isTyped = wasm.headers.get("Content-Type") === headers["Content-Type"];
  self.fetch = async (address, options) => {
    if (!String(address).endsWith(".wasm")) return network(address, options);
    return isTyped ? wasm : new Response(wasm.body, { headers });
  };
}

async function startPython() {
  const about = new URL("../python.json", import.meta.url);
  const { pyodide, bytes, info } = await (await fetchCounted(about, () => {})).response.json();
  const folder = new URL(pyodide, about);
  let fetched = 0;
  const count = (/** @type {number} */ more) => {
    fetched += more;
    tell({ share: fetched / bytes });
  };
  const pack = fetchPack("stage", count);
  if (self.name === "panels") rest = fetchPack("rest");
  const script = (/** @type {string} */ name) =>
    import(new URL(name, folder).href).catch(() => Promise.reject(new FetchFailure(name)));
  const [{ loadPyodide }, { default: createPyodideModule }, wasm] = await Promise.all([
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
    fetchCounted(new URL("pyodide.asm.wasm", folder), count),
  ]);
  offerWasm(wasm.response);
  const starting = loadPyodide({
    createPyodideModule,
    indexURL: folder.href,
    stdLibURL: EMPTY_ZIP,
    lockFileContents: { info, packages: {} },
    packageBaseUrl: folder.href,
    checkAPIVersion: false,
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (/** @type {Pyodide["FS"]} */ files) => unpack(await pack, files),
  });
  /** @type {[Pyodide, ...unknown[]]} */
  const [python] = await Promise.all([starting, pack, wasm.whole, rest]);
  const { answer, dash_client } = python.pyimport("knn_playground.site.worker");
  if (rest) {
    await addRest(python);
    dash_client().destroy();
  }
  return { python, answer };
}

/** @param {Pyodide} python */
async function addRest(python) {
  unpack(await (rest ?? fetchPack("rest")), python.FS);
  python.pyimport("importlib").invalidate_caches();
  [hasRest, rest] = [true, null];
}

/**
 * @param {Awaited<ReturnType<typeof startPython>>} started
 * @param {PythonRequest} request
 * @returns {Promise<PythonReply>}
 */
async function replyTo(started, request) {
  const { path, body, visitor } = request;
  const content = typeof body === "string" ? body : new Uint8Array(await body.arrayBuffer());
  try {
    const reply = started.answer(path, content, visitor);
    const [status, json] = reply.toJs();
    reply.destroy();
    return [status, json];
  } catch (error) {
    const { name, type } = /** @type {Error & {type?: string}} */ (error);
    // After anything but Python's own exception, and after a lack of memory, start afresh.
    if (name !== "PythonError" || type === "MemoryError") throw error;
    if (hasRest) {
      console.error(error);
      return [500, "{}"];
    }
    // The first pack has only what the stage usually needs.
    return addRest(started.python).then(
      () => replyTo(started, request),
      () => [503, "{}"],
    );
  }
}

async function run() {
  if (typeof WebAssembly !== "object") return tell({ failure: "unable" });
  const started = await startPython();
  let last = Promise.resolve();
  self.onmessage = ({ data }) => {
    last = last
      .then(async () => tell({ reply: await replyTo(started, data) }))
      .catch(() => tell({ failure: "died" }));
  };
  const lock = `knn-python-${Math.random()}`;
  const holdForLife = () => new Promise(() => tell({ lock }));
  (navigator.locks?.request(lock, holdForLife) ?? Promise.reject()).catch(holdForLife);
}

run().catch((error) => {
  if (error instanceof FetchFailure) return tell({ failure: "offline" });
  console.error(error);
  tell({ failure: "unable" });
});
