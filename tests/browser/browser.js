// Headless Chromium, and pages that fail their test on any console error.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export function launch() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  if (!executablePath) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: FLAGS });
}

/**
 * A page with storage of its own. `traffic` gathers the URL and body of everything that it sends.
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {string} site
 */
export async function visitor(t, browser, site) {
  const context = await browser.newContext({ baseURL: site, reducedMotion: "reduce" });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  /** @type {string[]} */
  const problems = [];
  /** @type {string[]} */
  const traffic = [];
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`${message.text()} (${message.location().url})`);
  });
  page.on("request", (request) => {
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

  /** @param {string | RegExp} name */
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();
  return { page, traffic, press };
}
