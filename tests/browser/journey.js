// A whole game through the site's pages, from the first mint to a duel's replay. It runs on each protocol.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { until } from "../support/dev.js";
import { visitor } from "./browser.js";
import { pick } from "./scenes.js";

/**
 * @import { Dev } from "../support/dev.js"
 * @typedef {Awaited<ReturnType<typeof visitor>>} Visit
 */

/**
 * Mints through the page, and gives the cards that it turns over.
 * @param {Dev} dev
 * @param {Visit} visit
 * @param {string} set
 * @param {number} count
 */
export async function mint(dev, { page, followLink }, set, count) {
  await page.getByRole("navigation").getByRole("link", { name: "Mint" }).click();
  const pack = page.getByRole("form", { name: set });
  await pack.getByLabel("How many").fill(`${count}`);
  await pack.getByRole("button", { name: "Mint" }).click();
  await followLink("See the result");
  const cards = page.getByRole("list", { name: "New cards" }).getByRole("link");
  await cards.first().waitFor();
  const links = await cards.evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  return Promise.all(links.map((link) => dev.call(`/v1${link}`)));
}

/**
 * Opens a duel with one card, and gives the duel's id and its exported secret.
 * @param {Dev} dev
 * @param {Visit} visit
 * @param {{id: number, set: string}} card
 */
export async function openDuel(dev, visit, card) {
  const { page, press } = visit;
  await page.goto(`/duels/new?set=${card.set}`);
  await pick(page, card.id);
  await page.getByLabel("Stake").fill("0.5");
  await press("Open duel");
  await visit.followLink("See the duel");
  const exported = await exportSecret(dev, visit);
  return { id: Number(page.url().split("/").pop()), ...exported };
}

/**
 * @param {Dev} dev
 * @param {Visit} visit
 */
export async function exportSecret(dev, { page, press }) {
  const [download] = await Promise.all([page.waitForEvent("download"), press("Export secret")]);
  const file = join(dev.dir, download.suggestedFilename());
  await download.saveAs(file);
  return { file, secret: JSON.parse(await readFile(file, "utf8")) };
}

/**
 * @param {import("node:test").TestContext} t
 * @param {import("playwright-core").Browser} browser
 * @param {Dev} dev
 */
export async function mintDuelAndReplay(t, browser, dev) {
  /** @param {string} name */
  async function player(name) {
    const visit = await visitor(t, browser, dev.site, { direct: true });
    await visit.page.goto("/leaderboard");
    await visit.page.getByRole("combobox", { name: "Account" }).selectOption(dev.accounts[name].address);
    return visit;
  }
  const [alice, bob] = [await player("alice"), await player("bob")];
  const [hers, his] = [await mint(dev, alice, "Natomon", 8), await mint(dev, bob, "Natomon", 8)];
  assert.deepEqual(
    hers.map(({ owner }) => owner),
    Array(8).fill(dev.accounts.alice.address),
  );
  const [opening, answer] = [hers, his].map((cards) => cards.find(({ kind }) => kind === "monster"));

  const { id, secret } = await openDuel(dev, alice, opening);
  assert.deepEqual([secret.duel, secret.opener], [id, dev.accounts.alice.address]);
  assert.equal(await alice.page.getByRole("button", { name: "Reveal" }).count(), 0);

  await bob.page.goto(`/duels/${id}`);
  await pick(bob.page, answer.id);
  await bob.press("Accept duel");

  // Alice's page was never reloaded, so the offer to reveal arrives live.
  await alice.page.getByRole("button", { name: "Reveal and fight" }).waitFor();
  const leaks = (/** @type {string} */ sent) =>
    sent.includes(secret.salt.slice(2)) || sent.includes('"deck"');
  assert.deepEqual(alice.traffic.filter(leaks), []);
  await alice.press("Reveal and fight");

  const duel = await dev.indexed(`/v1/duels/${id}`, ({ status }) => status === "fought");
  assert.equal(duel.stake, "500000000000000000");
  assert.deepEqual(
    duel.lineups.map((/** @type {any} */ [slot]) => slot.card.id),
    [opening.id, answer.id],
  );

  const winner = duel.winner === null ? /draw/ : new RegExp(`${["alice", "bob"][duel.winner]} wins`, "i");
  for (const { page, press } of [alice, bob]) {
    const replay = page.getByRole("region", { name: "Replay" });
    const step = replay.getByRole("slider", { name: "Step" });
    await press("Play");
    await until(async () => (await step.inputValue()) !== "0", "the replay to play by itself");
    await press("First step");
    await press("Next step");
    assert.equal(await step.inputValue(), "1");
    await step.press("End");
    assert.match(await replay.locator(".commentary").innerText(), winner);
  }
}
