import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startSeeded } from "../support/seeded.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";
import { mint, mintDuelAndReplay, openDuel } from "./journey.js";
import { acquire, acceptDuel, pick } from "./scenes.js";

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const [monster] = await acquire(seeded, "ferdie", { set: "natomon", kind: "monster" });
const dev = await seeded.thaw();
after(dev.stop);

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name a development account
 */
const player = (t, name) => devPlayer(t, browser, dev, name);

test("two players mint, duel and watch the replay", (t) => mintDuelAndReplay(t, browser, dev));

test("a wallet extension signs a mint and a duel", async (t) => {
  const visit = await visitor(t, browser, dev.site);
  const { page, press } = visit;
  const wallet = await installExtension(page, "//Charlie");
  await page.goto("/mint");
  await press("Connect wallet");
  await page.getByRole("option", { name: "Wallet key", selected: true }).waitFor({ state: "attached" });

  wallet.refuses = true;
  await press("Mint Gabimon");
  await page.getByRole("alert").getByText("Nothing was sent").waitFor();
  wallet.refuses = false;

  const [card] = await mint(dev, visit, "Gabimon", 1);
  assert.equal(card.owner, dev.accounts.charlie.address);
  const id = await openDuel(visit, card);
  await acceptDuel(dev, "dave", id, `${await dev.mint("dave", "gabimon")}`);
  await page.getByRole("region", { name: "Replay" }).waitFor();

  assert.deepEqual([wallet.signed, wallet.chains.length], [2, 1]);
  assert.deepEqual(
    visit.traffic.filter((sent) => sent.includes("/play/dev/")),
    [],
  );
});

test("a champion's owner is credited the prize, and withdraws it", async (t) => {
  const { page, press } = await player(t, "bob");
  const { address } = dev.accounts.bob;
  await dev.mint("bob", "gabimon", 2);
  await page.goto("/tournaments");
  await press("Sponsor the pot");
  await page.getByLabel("Amount").fill("25");
  await press("Sponsor");
  await dev.indexed(`/v1/activity?account=${address}&type=prize_claimed`, ({ items }) => items.length);

  await page.getByRole("link", { name: "My cards" }).click();
  await page
    .getByText(/was credited .* won by card/)
    .first()
    .waitFor();
  await press("Withdraw");
  await dev.indexed(`/v1/accounts/${address}`, ({ credit }) => credit === "0");
});

test("every kind of page fits a phone", async (t) => {
  const { page, browseTo } = await player(t, "alice");
  await page.setViewportSize({ width: 360, height: 740 });
  const [card] = await dev.mint("alice", "natomon");
  const lists = [
    "cards",
    "sell",
    "mint",
    "decks",
    "duels",
    "duels/new",
    "forge",
    "tournaments",
    "leaderboard",
    "stats",
  ];
  const { items: duels } = await dev.call("/v1/duels?limit=1");
  const { items: tournaments } = await dev.call("/v1/tournaments?limit=1");
  const details = [
    `cards/${card}`,
    `accounts/${dev.accounts.alice.address}`,
    ...duels.map((/** @type {any} */ { id }) => `duels/${id}`),
    ...tournaments.map((/** @type {any} */ { id }) => `tournaments/${id}`),
  ];
  const tooWide = [];
  for (const path of ["", ...lists, ...details]) {
    await browseTo(`/${path}`);
    await page.getByRole("heading", { level: 1 }).waitFor();
    await page.waitForFunction(() => !document.querySelector(".loading"));
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) tooWide.push(path);
  }
  assert.deepEqual(tooWide, []);
});

test("a challenge is priced and fought", async (t) => {
  const { page, press, followLink } = await player(t, "ferdie");
  await page.goto("/decks");
  await pick(page, monster);
  await press("Challenge wild monsters");
  await page.getByRole("dialog").getByText("at most, with the chain's fee").waitFor();
  await press("Pay and fight");
  await followLink("See the result");
  await page.getByRole("region", { name: "Replay" }).waitFor();
});
