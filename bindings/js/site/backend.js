// The back end of the static site: WebAssembly in workers. It stands in for `src/web/assets/backend.js`.

/** An abandoned question gets this long to end by itself, which saves starting another worker. */
const GRACE = 150;
const MOST_IDLE = 3;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Worker[]} */
const idle = [];

async function compile() {
  const response = await fetch(new URL("engine_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return WebAssembly.compile(await response.arrayBuffer());
}

function engine() {
  return (compiled ??= compile().catch(() => {
    compiled = undefined;
    throw new Error("the engine could not be loaded", { cause: "away" });
  }));
}

/**
 * @param {object | undefined} request none asks for the variants
 * @param {AbortSignal} [signal]
 */
async function call(request, signal) {
  const module = await engine();
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    let ending = 0;
    const abandon = () => {
      ending = setTimeout(() => ((worker.onmessage = null), worker.terminate()), GRACE);
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abandon);
    worker.onmessage = ({ data }) => {
      clearTimeout(ending);
      signal?.removeEventListener("abort", abandon);
      if (idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
      resolve(JSON.parse(data));
    };
    worker.onerror = () => {
      worker.terminate();
      reject(new Error("the engine stopped"));
    };
    worker.postMessage({ module, request: JSON.stringify(request) });
  });
}

/**
 * @param {object} request
 * @param {AbortSignal} signal stops the work
 */
export function ask(request, signal) {
  return call(request, signal);
}

export function variants() {
  return call(undefined);
}
