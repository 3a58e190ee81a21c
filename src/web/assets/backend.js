// The back end of `coverset serve`. The static site has another file of this name, with the same exports.

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function call(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("the server does not answer. Is `coverset serve` still running?", { cause: "away" });
  });
  return response.json();
}

/**
 * @param {object} request
 * @param {AbortSignal} signal stops the work
 * @returns {Promise<import("./api.js").Reply>}
 */
export function ask(request, signal) {
  return call("ask", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  });
}

/** @returns {Promise<import("./api.js").Variant[]>} */
export function variants() {
  return call("variants");
}
