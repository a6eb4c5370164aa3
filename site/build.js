// Bundles src/ into dist/, or into the folder that is named. With `--check` it writes nothing, and
// fails if the folder differs. Every name but the page's has a hash, so browsers keep files for good.

import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

const SITE = fileURLToPath(new URL(".", import.meta.url));
const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const folder = positionals[0] ?? join(SITE, "dist");

/** @type {Map<string, Uint8Array>} */
const files = new Map();

/**
 * @param {Record<string, string>} entryPoints
 * @param {Record<string, string>} [define]
 */
async function bundle(entryPoints, define) {
  const { outputFiles } = await build({
    absWorkingDir: SITE,
    entryPoints,
    define,
    bundle: true,
    minify: true,
    write: false,
    outdir: "dist",
    publicPath: "/assets",
    entryNames: "[name]-[hash]",
    target: "es2023",
    charset: "utf8",
    loader: { ".wasm": "file", ".svg": "file" },
  });
  for (const { path, contents } of outputFiles) files.set(basename(path), contents);
}

/** @param {string} name As it would be without its hash. */
function addressOf(name) {
  const hashed = [...files.keys()].find((it) => it.replace(/-\w+\./, ".") === name);
  if (!hashed) throw new Error(`The build has no ${name}.`);
  return `/assets/${hashed}`;
}

await bundle({ timer: "src/lib/timer-worker.ts", simulator: "src/decks/simulator-worker.ts" });
const workers = { timer: addressOf("timer.js"), simulator: addressOf("simulator.js") };
await bundle({ site: "src/main.tsx" }, { WORKERS: JSON.stringify(workers) });
const page = readFileSync(join(SITE, "src/index.html"), "utf8");
files.set("index.html", Buffer.from(page.replace(/\{\{(.+?)\}\}/g, (_, name) => addressOf(name))));

if (values.check) {
  const isBuilt = (/** @type {string} */ name) =>
    readFileSync(join(folder, name)).equals(files.get(name) ?? Buffer.of());
  const committed = readdirSync(folder);
  if (committed.length !== files.size || !committed.every(isBuilt))
    throw new Error("site/dist is out of date: run `cargo xtask site`.");
} else {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of files) writeFileSync(join(folder, name), contents);
}
