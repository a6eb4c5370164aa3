// Today's site and API on the first release's contract: all that differs from the second's.
// The tests share one game, in order.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { checkedClient } from "../interop/schema-client.js";
import { meter } from "../support/chain.js";
import { startDev } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { earlierRelease } from "../support/older.js";
import { fixture } from "../support/released.js";
import { devPlayer, launch } from "./browser.js";
import { pick, storeSecret } from "./scenes.js";

const TOKEN = `${10n ** 18n}`;
const LATER_EVENTS = /^(configured|duel_cancelled|paid_to|named|match_\w+)$/;
const env = { CHIMERA_CONTRACT: fileURLToPath(fixture("v1/chimera.polkavm")) };

const [dev, browser] = await Promise.all([startDev({ env, keeper: false }), launch()]);
const earlier = await earlierRelease(dev);
after(() => Promise.all([browser.close(), earlier.close().then(dev.stop)]));
const game = keeperless(dev);
const api = await checkedClient(dev.site);
const { alice, bob } = dev.accounts;
const HOME = `/accounts/${alice.address}`;
/** These are the only entrants, so all four win in the draw. */
const gabimon = await game.mint("alice", "gabimon", 4);
await game.draw();

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
async function player(t, name) {
  const visit = await devPlayer(t, browser, dev, name);
  return {
    ...visit,
    dialog: visit.page.getByRole("dialog"),
    usage: await meter(dev, dev.accounts[name].ss58),
  };
}

test("protocol 1 has no matches", async (t) => {
  const { page } = await player(t, "alice");
  await page.goto("/matches");
  await page.getByRole("heading", { name: "No such page" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "Matches" }).count(), 0);
});

test("an older game offers no ladder, and says why at the ladder's address", async (t) => {
  const cards = await game.mint("dave", "elemental", 3);
  const { page, traffic, browseTo } = await player(t, "dave");
  await page.goto("/ladder");
  await page.getByText("This game has no ladder").waitFor();
  await browseTo("/decks?set=elemental");
  await pick(page, ...cards);
  await page.getByText("This deck is legal.").waitFor();
  assert.doesNotMatch(await page.locator("body").innerText(), /ladder/i);
  await browseTo("/");
  await page.getByRole("region", { name: "Happening now" }).waitFor();
  assert.equal(await page.getByRole("link", { name: "ladder" }).count(), 0);
  assert.doesNotMatch(traffic.join(), /\/v1\/ladder/);
});

test("a protocol 1 game offers no cancelling", async (t) => {
  const { page } = await player(t, "alice");
  const opened = await earlier.openDuel("alice", gabimon[3]);
  await storeSecret(page, opened);
  await page.goto(`/duels/${opened.duel}`);
  await page.getByRole("heading", { name: "Waiting for a rival" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Cancel duel" }).count(), 0);
});

test("a protocol 1 game takes a transaction for each prize, and pays only the account itself", async (t) => {
  const { page, press, dialog, usage } = await player(t, "alice");
  const before = await dev.call(`/v1${HOME}`);
  await page.goto(HOME);
  await page.getByText("4 cards have won").waitFor();
  await press("Claim all prizes");
  await dialog.getByText("takes one card at a time, so you sign 4 times").waitFor();
  await press("Claim");
  const { credit } = await dev.indexed(`/v1${HOME}`, ({ unclaimed_prizes }) => unclaimed_prizes === "0");
  assert.equal(BigInt(credit) - BigInt(before.credit), BigInt(before.unclaimed_prizes));
  assert.equal((await usage()).transactions, 4);
  await page.getByText("4 cards have won").waitFor({ state: "hidden" });

  await page.getByRole("button", { name: "Withdraw", exact: true }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Withdraw to…" }).count(), 0);
});

test("a protocol 1 game takes a transaction for each offer, and for each end of one", async (t) => {
  const ids = await game.mint("bob", "elemental", 4);
  const { page, press, dialog, usage } = await player(t, "bob");
  /** @param {number} count */
  async function offers(count) {
    const path = `/v1/cards?owner=${bob.address}&for_sale=true&sort=id`;
    const { items } = await dev.indexed(path, ({ items }) => items.length === count);
    return items.map((/** @type {any} */ { id, price }) => [id, price]);
  }

  await page.goto("/sell");
  await pick(page, ...ids.slice(0, 3));
  await press("Sell 3 cards");
  await dialog.getByLabel("Price").fill("1");
  await press("Offer for sale");
  assert.deepEqual(
    await offers(3),
    ids.slice(0, 3).map((id) => [id, TOKEN]),
  );
  assert.equal((await usage()).transactions, 3);

  await page.getByRole("region", { name: "For sale" }).getByRole("button").nth(2).waitFor();
  await pick(page, ids[0], ids[1], ids[3]);
  await press("Stop selling 2 cards");
  await press("Stop selling");
  assert.deepEqual(await offers(1), [[ids[2], TOKEN]]);
  assert.equal((await usage()).transactions, 5);
});

test("a protocol 1 card is no ERC-721 token, so its page says nothing of wallets", async (t) => {
  const { page } = await player(t, "eve");
  await page.goto(`/cards/${gabimon[0]}`);
  await page.getByRole("heading", { name: "History" }).waitFor();
  assert.equal(await page.getByRole("region", { name: "In a wallet" }).count(), 0);
});

test("a protocol 1 duel is finished, and no page offers or asks for names", async (t) => {
  const [his] = await game.mint("bob", "gabimon");
  const opened = await earlier.openDuel("alice", gabimon[2]);
  const { duel } = opened;
  await earlier.acceptDuel("bob", duel, his);
  const { page, traffic, browseTo } = await player(t, "alice");
  await storeSecret(page, opened);
  await page.goto(`/duels/${duel}`);
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "revealed");
  await game.settle();
  await page.getByRole("region", { name: "Replay" }).waitFor();

  for (const path of ["/", "/leaderboard?set=gabimon", `/duels/${duel}`, HOME, `/cards/${gabimon[2]}`]) {
    await browseTo(path);
    await page.getByRole("main").getByRole("link", { name: "alice" }).first().waitFor();
    await page.waitForFunction(() => !document.querySelector(".loading"));
    assert.equal(await page.getByRole("button", { name: /name/ }).count(), 0);
  }
  assert.doesNotMatch(traffic.join(), /\/v1\/names\?/);
});

test("a protocol 1 game says its version, has no names, and refuses what it can't do", async () => {
  assert.equal((await api.get("/v1/deployment")).version, 1);
  assert.equal((await api.get("/play/config")).version, 1);
  assert.deepEqual((await api.get("/v1/names", { accounts: [alice.address] })).items, []);
  assert.deepEqual((await api.get("/v1/matches")).items, []);
  assert.deepEqual((await api.get("/v1/leaderboard", { by: "match_elo" })).items, []);
  for (const action of [
    { type: "cancel_duel", duel: 1 },
    { type: "withdraw_to", to: bob.ss58 },
    { type: "set_name", name: "Ada" },
    { type: "close_match", id: 1 },
    { type: "claim_many", ids: [1, 2] },
    { type: "offer_many", offers: [1, 2].map((id) => ({ id, price: TOKEN })) },
  ]) {
    const { answer } = await api.exchange("/play/dev/send", { body: { account: "alice", action } });
    assert.equal(answer.error?.code, "contract_too_old", action.type);
  }
});

test("a protocol 1 game reports none of the later events, listed or streamed", async () => {
  const { items: listed, next } = await api.get("/v1/activity", { limit: 200 });
  assert.equal(next, null);
  /** @type {typeof listed} */
  const streamed = await api.call("/v1/events", { query: { after_block: 0 }, events: listed[0].id });
  const types = (/** @type {typeof listed} */ events) => new Set(events.map(({ type }) => type));
  assert.deepEqual(types(streamed), types(listed));
  assert.deepEqual(
    [...types(listed)].filter((type) => LATER_EVENTS.test(type)),
    [],
  );
});
