// One of the site's TypeScript modules, for a test that compares it with the server or calls it.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import "./wasm.js";

const PLAY = new URL("../../site/generated/play.js", import.meta.url).href;

/**
 * @param {string[]} paths Under site/src. The modules must need no page, and their exports are merged.
 * @returns {Promise<any>}
 */
export async function siteModule(...paths) {
  const { outputFiles } = await build({
    stdin: {
      contents: paths.map((path) => `export * from "./${path}";`).join(""),
      resolveDir: fileURLToPath(new URL("../../site/src", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    write: false,
    loader: { ".wasm": "empty", ".svg": "empty" },
    plugins: [
      {
        name: "rules",
        setup: (it) => it.onResolve({ filter: /^#play$/ }, () => ({ path: PLAY, external: true })),
      },
    ],
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
