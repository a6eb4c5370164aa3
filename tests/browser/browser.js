// Headless Chromium, and pages that fail their test on any console error.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { FULL_CHROMIUMS, findChromium } from "../support/programs.js";
import { startLighteningProxy } from "./lightening.js";

const DISABLED_FEATURES = [
  // These make processes or frames that no test uses.
  "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  "RenderDocument,SpareRendererForSitePerProcess",
  // This list replaces Playwright's, so it repeats what upsets automation or calls other hosts.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding",
  "AimEnabled,DialMediaRouteProvider,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate",
];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const SHORTCUTS = [
  "--disable-site-isolation-trials",
  `--disable-features=${DISABLED_FEATURES}`,
  // With no memory for pixels, pages are laid out as usual but never coloured in. Screenshots are blank.
  "--force-gpu-mem-available-mb=0",
];
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

export const launch = () => start(findChromium(), [...FLAGS, ...SHORTCUTS]);
/** For benchmarks, which must do all the work that a player's browser does. */
export const launchWithoutShortcuts = () => start(findChromium(FULL_CHROMIUMS), FLAGS);

/**
 * @param {string | undefined} executablePath
 * @param {string[]} args
 */
function start(executablePath, args) {
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args });
}

/**
 * @typedef {object} VisitOptions
 * @property {boolean} [faults] Requests may fail, as the test makes them.
 * @property {boolean} [phone]
 * @property {boolean} [direct] No proxy empties the pictures, so the browser gets just what a player's would.
 */

/**
 * A page with storage of its own. `traffic` gathers the URL and body of everything that it sends.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {string} site
 * @param {VisitOptions} options
 */
export async function visitor(t, browser, site, { faults = false, phone = false, direct = false } = {}) {
  const lightening = direct ? null : await startLighteningProxy(site);
  const context = await browser.newContext({
    proxy: lightening?.proxy,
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
    if (!Reflect.get(t, "passed")) {
      // A page that is closed or stuck has no text, and must not keep its test from ending.
      const text = await page.innerText("body", { timeout: 5000 }).catch(() => "");
      t.diagnostic(`${page.url()} ${seen}\n${text}`);
    }
    // A route that is still fetching would fail once its page has closed.
    await page.unrouteAll({ behavior: "ignoreErrors" }).catch(() => {});
    await context.close();
    lightening?.stop();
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
  /**
   * Goes to a path as a link would, which spares a loaded site from loading again.
   * @param {string} path
   */
  async function browseTo(path) {
    if (page.url() === "about:blank") return void (await page.goto(path));
    await page.evaluate((href) => {
      const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
      link.click();
      link.remove();
    }, path);
  }
  return { page, press, tray, trayShows, followLink, browseTo };
}

/**
 * A visitor who chose a development account on an earlier visit. No page is open yet.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {import("../support/dev.js").Dev} dev
 * @param {string} name
 * @param {VisitOptions} [options]
 */
export async function devPlayer(t, browser, dev, name, options) {
  const visit = await visitor(t, browser, dev.site, options);
  await visit.page.context().addInitScript(
    (choice) => {
      if (location.protocol === "http:") localStorage["chimera.wallet"] ??= choice;
    },
    JSON.stringify({ selected: dev.accounts[name].address, extensions: [] }),
  );
  return visit;
}
