// Answers the page's requests, one at a time.

import { initSync, variants, workbench } from "./engine.js";

/** Seconds for one request, as `coverset serve` gives. */
const TIMEOUT = 20;

onmessage = ({ data: { module, request } }) => {
  initSync({ module });
  postMessage(request ? workbench(request, TIMEOUT) : variants());
};
