// How long the bot takes to move in a browser, in each position of the worked matches where a side does not wait.
// Run it as the browser tests are run, with CHIMERA_BIN set: node bench/browser/bot.js

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launchWithoutShortcuts } from "../../tests/browser/browser.js";
import { startDev } from "../../tests/support/dev.js";

/** @typedef {{choices: string[], seed: string}} Step */

const GENERATED = fileURLToPath(new URL("../../site/generated", import.meta.url));
const VECTORS = new URL("../../shared/tests/vectors/matches.jsonl", import.meta.url);

/** @type {{decks: string[], steps: Step[]}[]} */
const fights = readFileSync(VECTORS, "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const dev = await startDev();
try {
  const browser = await launchWithoutShortcuts();
  try {
    const page = await browser.newPage({ baseURL: dev.site });
    // The site's bundle exports nothing, so the page gets the bindings and the wasm that went into it.
    await page.route("**/generated/*", (route) =>
      route.fulfill({ path: join(GENERATED, basename(route.request().url())) }),
    );
    await page.goto("/leaderboard");
    await page.getByRole("heading", { name: "Leaders" }).waitFor();
    const times = (await page.evaluate(timeMoves, fights)).sort((a, b) => a - b);
    const at = (/** @type {number} */ share) => Number(times[Math.ceil(share * times.length) - 1].toFixed(1));
    console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}`);
    console.log(`Milliseconds a move, over ${times.length} positions of ${fights.length} fights:`);
    console.table({ bot: { median: at(0.5), "99th percentile": at(0.99), slowest: at(1) } });
  } finally {
    await browser.close();
  }
} finally {
  await dev.stop();
}

/**
 * It runs in the page, so that the times leave out the driver's delays. Each includes replaying the
 * fight so far, and the first has no warming up.
 * @param {typeof fights} fights
 */
async function timeMoves(fights) {
  const path = "/generated/play.js";
  /** @type {typeof import("../../site/generated/play.js")} */
  const { default: load, botChoice } = await import(path);
  await load({ module_or_path: "/generated/play_bg.wasm" });
  const times = [];
  for (const { decks, steps } of fights) {
    for (const [step, { choices }] of steps.entries()) {
      for (const side of /** @type {const} */ ([0, 1])) {
        if (choices[side] === "wait") continue;
        const random = crypto.getRandomValues(new Uint8Array(32));
        const start = performance.now();
        botChoice({ decks, moves: steps.slice(0, step) }, side, random);
        times.push(performance.now() - start);
      }
    }
  }
  return times;
}
