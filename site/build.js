// Bundles src/ into dist/, or into the folder that is named. With `--check` it writes nothing, and
// fails if the folder differs. Each file that the page loads has a hash in its name, so browsers keep it.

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
/** @type {Set<string | undefined>} The folders of the libraries in the bundles, whose licences go with them. */
const packages = new Set();

/**
 * @param {Record<string, string>} entryPoints
 * @param {Record<string, string>} [define]
 */
async function bundle(entryPoints, define) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: SITE,
    entryPoints,
    define,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    outdir: "dist",
    publicPath: "/assets",
    entryNames: "[name]-[hash]",
    target: "es2023",
    charset: "utf8",
    loader: { ".wasm": "file", ".svg": "file" },
  });
  for (const { path, contents } of outputFiles) files.set(basename(path), contents);
  for (const input of Object.keys(metafile.inputs))
    packages.add(/^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0]);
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

const licences = [...packages]
  .sort()
  .flatMap((it) => (it ? [basename(it), readFileSync(join(SITE, it, "LICENSE"))] : []));
files.set("licences.txt", Buffer.from(licences.join("\n\n")));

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
