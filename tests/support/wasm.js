// The site's wasm, run by Node.

import { readFileSync } from "node:fs";
import { initSync } from "../../site/generated/play.js";

initSync({ module: readFileSync(new URL("../../site/generated/play_bg.wasm", import.meta.url)) });

export * from "../../site/generated/play.js";
