// What the home page weighs, and how long a first visitor on a slow connection waits for a practice move.
// Run it as the browser tests are run, with CHIMERA_BIN set: node bench/browser/first-move.js

import { cpus } from "node:os";
import { log, options } from "../../tests/browser/arena.js";
import { PHONE, launchWithoutShortcuts } from "../../tests/browser/browser.js";
import { startDev } from "../../tests/support/dev.js";

const VISITS = 21;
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
 * The home page's requests, and their bytes on the wire with headers. The feed's socket counts as a
 * request, and what the browser's cache answers does not.
 * @param {import("playwright-core").Browser} browser
 */
async function weigh(browser) {
  const { page, devtools } = await newPhone(browser);
  /** @type {Map<string, {isPicture: boolean, bytes: number}>} */
  const requests = new Map();
  devtools.on("Network.webSocketCreated", ({ requestId }) =>
    requests.set(requestId, { isPicture: false, bytes: 0 }),
  );
  devtools.on("Network.responseReceived", ({ requestId, response }) => {
    requests.set(requestId, { isPicture: response.mimeType.startsWith("image/"), bytes: 0 });
  });
  devtools.on("Network.loadingFinished", ({ requestId, encodedDataLength: bytes }) => {
    if (bytes === 0) requests.delete(requestId);
    else Object.assign(requests.get(requestId) ?? {}, { bytes });
  });
  /** @param {{bytes: number}[]} some */
  const total = (some) => ({
    requests: some.length,
    kB: Math.round(some.reduce((sum, { bytes }) => sum + bytes, 0) / 1000),
  });

  /** @type {Record<string, object>} */
  const weights = {};
  for (const visit of ["first visit", "return visit"]) {
    await page.goto("about:blank");
    requests.clear();
    await page.goto("/");
    await page.locator("#connection.live").waitFor();
    await page.waitForTimeout(1000);
    const all = [...requests.values()];
    weights[`${visit}, before pictures`] = total(all.filter(({ isPicture }) => !isPicture));
    weights[`${visit}, with pictures`] = total(all);
  }
  await page.context().close();
  return weights;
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
