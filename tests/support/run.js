// Runs the test files that are named, or else all that this machine can run.
// `node --test` would count a skipped test's file as passed, and would start files in alphabetical order.

import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { run } from "node:test";
import { spec } from "node:test/reporters";
import { findChromium, hasNginx, onPath } from "./programs.js";

const FOLDERS = ["tests/hub", "tests/browser", "tests/interop", "examples/bot"];
/** These start first, so that none is left to run alone at the end. */
const SLOWEST = [
  "hub/journey",
  ..."hurrying matches resuming outbox".split(" ").map((name) => `browser/${name}`),
  "interop/erc721",
  ..."site newcomer guests access wallets slips".split(" ").map((name) => `browser/${name}`),
  "interop/schema",
].map((name) => `tests/${name}.test.js`);
/** @type {[path: string, needs: string, isMet: unknown][]} */
const NEEDS = [
  ["tests/hub/", "CHIMERA_HUB_RUNTIME and zstd", process.env.CHIMERA_HUB_RUNTIME && onPath("zstd")],
  ["tests/browser/", "Chromium", findChromium()],
  ["tests/browser/proxy.test.js", "nginx and openssl", hasNginx],
  ["tests/interop/nginx.test.js", "nginx and openssl", hasNginx],
  ["tests/interop/certificates.test.js", "openssl", onPath("openssl")],
  ["tests/interop/systemd.test.js", "systemd-analyze", onPath("systemd-analyze")],
];
/** A test waits for a block or a page's timer about as long as it computes. */
const concurrency = 2 * availableParallelism() + 1;

const named = process.argv.slice(2);
const unmet = named.length > 0 ? [] : NEEDS.filter(([, , isMet]) => !isMet);

function runnableFiles() {
  const found = FOLDERS.flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
  const all = new Set([...SLOWEST, ...found.filter((file) => file.endsWith(".test.js"))]);
  return [...all].filter((file) => !unmet.some(([path]) => file.startsWith(path)));
}

process.once("exit", () => {
  for (const [path, needs] of unmet) console.log(`Skipped ${path}: it needs ${needs}.`);
});
run({ files: named.length > 0 ? named : runnableFiles(), concurrency })
  .on("test:fail", () => (process.exitCode = 1))
  .compose(new spec())
  .pipe(process.stdout);
