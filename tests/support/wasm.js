// The site's wasm, run by Node.

import { readFileSync } from "node:fs";
import { initSync } from "../../web/assets/wasm/play.js";

initSync({ module: readFileSync(new URL("../../web/assets/wasm/play_bg.wasm", import.meta.url)) });

export * from "../../web/assets/wasm/play.js";
