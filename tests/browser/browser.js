// Headless Chromium, and pages that fail their test on any console error.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { onPath } from "../support/programs.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export function launch() {
  const executablePath = process.env.CHROMIUM ?? NAMES.map(onPath).find(Boolean);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: FLAGS });
}

/**
 * A page with storage of its own. `traffic` gathers the URL and body of everything that it sends.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {string} site
 * @param {{faults?: boolean, phone?: boolean}} options With `faults`, requests may fail, as the test makes them.
 */
export async function visitor(t, browser, site, { faults = false, phone = false } = {}) {
  const context = await browser.newContext({
    baseURL: site,
    reducedMotion: "reduce",
    ignoreHTTPSErrors: true,
    ...(phone && PHONE),
  });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  /** @type {string[]} */
  const problems = [];
  /** @type {string[]} */
  const traffic = [];
  context.on("weberror", (failure) => problems.push(String(failure.error())));
  context.on("console", (message) => {
    if (faults && /^(Failed to load resource|WebSocket connection to)/.test(message.text())) return;
    if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
  });
  context.on("request", (request) => {
    const url = request.url();
    traffic.push(`${url} ${request.postData() ?? ""}`);
    if (url.startsWith("http") && new URL(url).origin !== new URL(site).origin)
      problems.push(`loaded ${url}`);
  });
  t.after(async () => {
    const seen = [...problems];
    if (!Reflect.get(t, "passed")) t.diagnostic(`${page.url()} ${seen}\n${await page.innerText("body")}`);
    await context.close();
    assert.deepEqual(seen, []);
  });

  return { ...controls(page), traffic, newTab: async () => controls(await context.newPage()) };
}

/** @param {import("playwright-core").Page} page */
function controls(page) {
  /** @param {string | RegExp} name */
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  const tray = page.getByRole("region", { name: "Transactions" });
  /** @param {string | RegExp} text */
  const trayShows = (text) => tray.getByText(text).first().waitFor();
  /** @param {string} name Of a link in the tray. The newest is taken. */
  const followLink = (name) => tray.getByRole("listitem").first().getByRole("link", { name }).click();
  return { page, press, tray, trayShows, followLink };
}

/**
 * A visitor who has chosen a development account.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {import("../support/dev.js").Dev} dev
 * @param {string} name
 * @param {{faults?: boolean}} [options]
 */
export async function devPlayer(t, browser, dev, name, options) {
  const visit = await visitor(t, browser, dev.site, options);
  await visit.page.goto("/leaderboard");
  await visit.page.getByRole("combobox", { name: "Account" }).selectOption(dev.accounts[name].address);
  return visit;
}
