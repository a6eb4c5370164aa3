// A whole game through the site's pages, from the first mint to a duel's replay.

import assert from "node:assert/strict";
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
 * Opens a duel with one card, and gives the duel's id.
 * @param {Visit} visit
 * @param {{id: number, set: string}} card
 */
export async function openDuel(visit, card) {
  const { page, press } = visit;
  await page.goto(`/duels/new?set=${card.set}`);
  await pick(page, card.id);
  await page.getByLabel("Stake").fill("0.5");
  if (card.set !== "gabimon") await page.getByLabel("Might cap").fill("none");
  await press("Open duel");
  await visit.followLink("See the duel");
  await page.getByRole("heading", { name: "Waiting for a rival" }).waitFor();
  return Number(page.url().split("/").pop());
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
  const opening = hers.find(({ kind }) => kind === "monster");
  const id = await openDuel(alice, opening);

  await bob.page.goto(`/duels/${id}`);
  await bob.page.getByText(/simulated fights against the deck of alice/).waitFor();
  await bob.press("Accept duel");

  const duel = await dev.indexed(`/v1/duels/${id}`, ({ status }) => status === "fought");
  assert.equal(duel.stake, "500000000000000000");
  assert.equal(duel.decks[0], `${opening.id}`);
  assert.ok(his.some(({ id }) => id === duel.lineups[1][0].card.id));

  const winner = duel.winner === null ? /draw/ : new RegExp(`${["alice", "bob"][duel.winner]} wins`, "i");
  // Alice's page was never reloaded, so the fight arrives live.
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
