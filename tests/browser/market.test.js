// Draws, prizes and offers. The tests share one game, in order. Until the last test it has at most
// four Gabimon, all Alice's, so that every one of them wins a prize in every draw.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { meter } from "../support/chain.js";
import { startDev } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { batchSize, formatAmount } from "../support/wasm.js";
import { devPlayer, launch } from "./browser.js";
import { pick } from "./scenes.js";

const TOKEN = 10n ** 18n;

const browser = await launch();
after(() => browser.close());
const dev = await startDev({ keeper: false });
after(dev.stop);
const game = keeperless(dev);
const { alice } = dev.accounts;
const gabimon = await game.mint("alice", "gabimon");

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
async function player(t, name, faults = false) {
  const visit = await devPlayer(t, browser, dev, name, { faults });
  const dialog = visit.page.getByRole("dialog");
  /** @param {string} price */
  async function offerAt(price) {
    await dialog.getByLabel("Price").fill(price);
    await visit.press("Offer for sale");
  }
  return { ...visit, dialog, offerAt, usage: await meter(dev, dev.accounts[name].ss58) };
}

/**
 * @param {string} name
 * @param {number} count
 */
const untilOffered = (name, count) =>
  dev.indexed(
    `/v1/cards?owner=${dev.accounts[name].address}&for_sale=true&limit=200`,
    ({ items }) => items.length === count,
  );

/** @param {number} id */
const offer = (id) => game.send("alice", { type: "offer", id, price: `${TOKEN}` });

test("a draw needs two entrants, and shows its fee and what is left before it is sent", async (t) => {
  await game.prepareDraw();
  const { page, press, dialog, trayShows } = await player(t, "bob");
  const start = page.getByRole("button", { name: "Start the draw" });
  await page.goto("/tournaments");
  await page.getByText("1 entrant so far. A draw needs two entrants.").waitFor();
  assert.equal(await start.count(), 0);

  gabimon.push(...(await game.mint("alice", "gabimon", 3)));
  const pot = BigInt((await dev.call("/v1/stats")).pot);
  const fee = BigInt((await dev.call("/v1/deployment")).costs.draw);
  await start.click();
  const terms = await dialog.getByRole("definition").allInnerTexts();
  assert.deepEqual(
    terms.map((text) => text.split(" ")[0]),
    ["4", ...[pot, fee, pot - fee].map((amount) => formatAmount(`${amount}`))],
  );
  await press("Draw");
  await page.getByText("A draw is under way.").waitFor();
  assert.equal(await start.count(), 0);
  const { items } = await dev.indexed("/v1/tournaments", ({ items }) => items.length);
  assert.equal(BigInt(items[0].pot), pot - fee);
  await game.settle();
  await trayShows("The tournament is played.");
});

test("the draw has credited every prize, so there is nothing to claim", async (t) => {
  const { page } = await player(t, "alice");
  await page.goto(`/accounts/${alice.address}`);
  const credits = page.getByRole("region", { name: "Activity" }).getByText("was credited");
  await credits.first().waitFor();
  assert.equal(await credits.count(), 4);
  await page.getByRole("button", { name: "Withdraw", exact: true }).waitFor();
  assert.equal(await page.getByRole("button", { name: /Claim/ }).count(), 0);
});

test("several cards are offered at one price, and taken off the market", async (t) => {
  const ids = await game.mint("bob", "elemental", 4);
  const { page, press, offerAt, usage, browseTo } = await player(t, "bob");
  await page.goto(`/accounts/${dev.accounts.bob.address}`);
  await page.getByRole("link", { name: "Sell cards" }).click();
  await pick(page, ...ids.slice(0, 3));
  await press("Sell 3 cards");
  await offerAt("1.5");
  const { items } = await untilOffered("bob", 3);
  assert.deepEqual(
    items.map((/** @type {any} */ { id, price }) => [id, price]).sort(),
    ids.slice(0, 3).map((id) => [id, "1500000000000000000"]),
  );
  assert.equal((await usage()).transactions, 1);

  await page.getByRole("region", { name: "For sale" }).getByRole("button").nth(2).waitFor();
  await pick(page, ids[0], ids[1], ids[3]);
  await press("Stop selling 2 cards");
  assert.equal((await untilOffered("bob", 1)).items[0].id, ids[2]);
  assert.equal((await usage()).transactions, 2);
  await browseTo(`/cards/${ids[0]}`);
  await page.getByText(`The offer of card #${ids[0]} was withdrawn`).waitFor();
});

test("more cards than a transaction holds take two, and a retry repeats neither", async (t) => {
  const minted = [
    ...(await game.mint("dave", "elemental", 20)),
    ...(await game.mint("dave", "elemental", 20)),
  ];
  const ids = minted.slice(0, batchSize(2) + 1);
  const { page, press, dialog, offerAt, usage } = await player(t, "dave", true);
  let signings = 0;
  await page.route("**/play/dev/sign", (route) => (++signings === 2 ? route.abort() : route.continue()));
  await page.goto("/sell");
  await pick(page, ...ids);
  await press("Sell 33 cards");
  await dialog.getByText("takes 32 cards at a time, so you sign 2 times").waitFor();
  await offerAt("2");
  await dialog.getByRole("alert").getByText("did not answer").waitFor();
  await untilOffered("dave", 32);
  await press("Offer for sale");
  await untilOffered("dave", 33);
  assert.equal((await usage()).transactions, 2);

  await page.getByRole("region", { name: "For sale" }).getByRole("button").nth(32).waitFor();
  await press("Stop selling all");
  assert.deepEqual(await dialog.locator("form button").allInnerTexts(), ["Keep selling", "Stop selling"]);
  await press("Stop selling");
  await untilOffered("dave", 0);
  assert.equal((await usage()).transactions, 4);
});

test("a Gabimon can't be bought during a draw, and is still for sale once it has won", async (t) => {
  const [id] = gabimon;
  const { page, press, dialog, usage } = await player(t, "eve", true);
  await offer(id);
  await game.requestDraw();
  await game.skip(2);
  await page.goto(`/cards/${id}`);
  await page.getByText("No Gabimon can be bought").waitFor();
  await press("Buy");
  await press("Pay");
  await dialog.getByRole("alert").getByText("only its holder can move a Gabimon").waitFor();
  await press("Cancel");

  await game.settle();
  await page.getByText("No Gabimon can be bought").waitFor({ state: "hidden" });
  await page.getByRole("button", { name: "Buy" }).waitFor();
  assert.equal((await usage()).transactions, 0);
});

test("a card's page says how to import it into a wallet", async (t) => {
  const { page } = await player(t, "eve");
  await page.goto(`/cards/${gabimon[0]}`);
  await page.getByRole("heading", { name: "History" }).waitFor();
  const facts = page.getByRole("region", { name: "In a wallet" }).getByRole("definition");
  assert.deepEqual(await facts.allInnerTexts(), [dev.contract, `${gabimon[0]}`]);
});

test("a player can follow a Gabimon whose mint was ahead of the draw in the queue, and no later one", async (t) => {
  await game.prepareDraw();
  const { request } = await game.send("bob", { type: "mint", set: "gabimon", count: 1 });
  const draw = await game.send("ferdie", { type: "request_draw" });
  while ((await dev.call(`/v1/requests/${draw.request}`)).status === "pending") await game.settle();
  const [entrant] = (await dev.settled(request)).cards;
  await game.mint("bob", "gabimon");
  const { page } = await player(t, "bob");
  await page.goto(`/tournaments/${(await dev.call("/v1/tournaments")).items[0].id}`);
  const offered = page.getByLabel("Or one of yours").getByRole("option", { name: /#\d+$/ });
  await offered.first().waitFor({ state: "attached" });
  const ids = await offered.evaluateAll((all) => all.map((it) => Number(it.getAttribute("value"))));
  assert.deepEqual(ids, [entrant]);
});
