import load from "./engine.js";

await load();

export * from "./coverset.js";
