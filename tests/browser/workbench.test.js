import analysing from "./analysing.js";
import { onBothBackEnds } from "./harness.js";
import keeping from "./keeping.js";
import playing from "./playing.js";
import setting from "./setting.js";

const test = await onBothBackEnds();
for (const part of [playing, setting, analysing, keeping]) part(test);
