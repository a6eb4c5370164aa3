// What the home page weighs, and how long a first visitor on a slow connection waits for a practice move.
// Run it as the browser tests are run, with CHIMERA_BIN set: node bench/browser/first-move.js

import { cpus } from "node:os";
import { log, options } from "../../tests/browser/arena.js";
import { PHONE, launchWithoutShortcuts } from "../../tests/browser/browser.js";
import { startDev } from "../../tests/support/dev.js";

const VISITS = 7;
const MBIT = 1_000_000 / 8;
/** The first is WebPageTest's "4G", and the second is what Lighthouse simulates for a phone. */
const LINES = {
  "4G": { latency: 170, downloadThroughput: 9 * MBIT, uploadThroughput: 9 * MBIT },
  "slow 4G": { latency: 150, downloadThroughput: 1.6 * MBIT, uploadThroughput: 0.75 * MBIT },
};
/** A phone's processor, as Lighthouse has it. */
const CPU_SLOWDOWN = 4;

const dev = await startDev();
try {
  await dev.mint("alice", "natomon", 6);
  const browser = await launchWithoutShortcuts();
  try {
    console.log(`${cpus().length} × ${cpus()[0].model}, Chromium ${browser.version()}`);
    console.table(await weigh(browser));
    /** @type {Record<string, object>} */
    const times = {};
    for (const [name, line] of Object.entries(LINES)) {
      const all = [];
      for (let visit = 0; visit < VISITS; visit++) all.push(await timeFirstMove(browser, line));
      all.sort((a, b) => a - b);
      times[name] = { "median, ms": all[Math.floor(VISITS / 2)], "slowest, ms": all.at(-1) };
    }
    console.table(times);
  } finally {
    await browser.close();
  }
} finally {
  await dev.stop();
}

/**
 * A phone with an empty cache.
 * @param {import("playwright-core").Browser} browser
 */
async function newPhone(browser) {
  const page = await browser.newPage({ baseURL: dev.site, ...PHONE });
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  return { page, devtools };
}

/**
 * Bytes on the wire, with headers. The game's files are asked for only once a fight could start.
 * @param {import("playwright-core").Browser} browser
 */
async function weigh(browser) {
  const { page, devtools } = await newPhone(browser);
  const [first, whole] = [0, 1].map(() => ({ requests: 0, kB: 0 }));
  /** @type {Set<string>} */
  const early = new Set();
  let isEarly = true;
  devtools.on("Network.requestWillBeSent", ({ requestId, request }) => {
    isEarly &&= !request.url.endsWith("/game.js");
    if (isEarly) early.add(requestId);
  });
  devtools.on("Network.loadingFinished", ({ requestId, encodedDataLength }) => {
    for (const total of early.has(requestId) ? [first, whole] : [whole]) {
      total.requests += 1;
      total.kB += encodedDataLength / 1000;
    }
  });
  await page.goto("/");
  await page.locator("#connection.live").waitFor();
  await page.waitForTimeout(1000);
  await page.context().close();
  for (const total of [first, whole]) total.kB = Math.round(total.kB);
  return { "before a fight can start": first, "the whole home page": whole };
}

/**
 * From asking for the home page, through a tap on its first button and one on a monster, to the log's first line.
 * @param {import("playwright-core").Browser} browser
 * @param {(typeof LINES)["4G"]} line
 */
async function timeFirstMove(browser, line) {
  const { page, devtools } = await newPhone(browser);
  await devtools.send("Network.emulateNetworkConditions", { offline: false, ...line });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: CPU_SLOWDOWN });
  await page.goto("/", { waitUntil: "commit" });
  await page.getByRole("link", { name: "Play now" }).tap();
  await options(page).first().tap();
  await log(page).first().waitFor();
  const time = await page.evaluate(() => performance.now());
  await page.context().close();
  return Math.round(time);
}
