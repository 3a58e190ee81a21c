import analysing from "./analysing.js";
import changing from "./changing.js";
import { onBothBackEnds } from "./harness.js";
import keeping from "./keeping.js";
import marking from "./marking.js";
import playing from "./playing.js";
import setting from "./setting.js";

const test = await onBothBackEnds();
for (const part of [playing, marking, setting, changing, analysing, keeping]) part(test);
