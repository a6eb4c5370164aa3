// Whatever happens to the page or its connection, a transaction is followed to its end and paid once.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { LATE_FINALITY_MS, holdChain, meter } from "../support/chain.js";
import { until } from "../support/dev.js";
import { startSeeded } from "../support/seeded.js";
import { parseAmount } from "../support/wasm.js";
import { devPlayer, launch } from "./browser.js";
import { cardButton, cardsOf, pick } from "./scenes.js";

/** @typedef {Awaited<ReturnType<typeof devPlayer>>} Visit */

const FOLLOW = "**/play/follow";
const NO_NEWS = "No news of it just now";
const TOKEN = 10n ** 18n;

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const [fighter] = await seeded.mint("bob", "gabimon");
const forgeable = await mintForgeable("dave");
// The Hub's pool, since a test here drops a block.
const dev = await seeded.thaw({ env: { CHIMERA_DEVNET_POOL: "fork-aware" } });
after(dev.stop);
const { costs } = await dev.call("/v1/deployment");
await dev.rpc("dev_setPace", ...LATE_FINALITY_MS);

/**
 * Two Commons that fuse, and a spare. They are of the last pack, so a first page of cards has them.
 * @param {string} name
 */
async function mintForgeable(name) {
  for (;;) {
    const commons = { ids: `${await seeded.mint(name, "elemental", 12)}`, tier: "common" };
    const [fire, spare] = await cardsOf(seeded, name, { ...commons, element: "fire" });
    const [water] = await cardsOf(seeded, name, { ...commons, element: "water" });
    if (spare && water) return [fire.id, water.id, spare.id];
  }
}

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
async function player(t, name, faults = true) {
  const visit = await devPlayer(t, browser, dev, name, { faults });
  return { ...visit, usage: await meter(dev, dev.accounts[name].ss58) };
}

/**
 * @param {{transactions: number, spent: bigint}} usage
 * @param {bigint} price Without the chain's fee, which is less.
 */
function assertPaidOnce({ transactions, spent }, price) {
  assert.equal(transactions, 1);
  assert.ok(spent >= price && spent < 2n * price, `spent ${spent} for a price of ${price}`);
}

const MINT = {
  price: BigInt(costs.mint_base) + 5n * BigInt(costs.mint_per_card.natomon),
  /** @param {Pick<Visit, "page" | "press">} visit */
  async begin({ page, press }) {
    await page.goto("/mint");
    await press("Mint Natomon");
  },
  /** @param {Pick<Visit, "page" | "followLink">} visit */
  async finish({ page, followLink }) {
    await followLink("See the result");
    await page.getByText("5 new cards revealed").waitFor();
  },
};

const DUEL = {
  price: BigInt(costs.open_duel) + 3n * TOKEN,
  /** @param {Pick<Visit, "page" | "press">} visit */
  async begin({ page, press }) {
    await page.goto("/duels/new?set=gabimon");
    // A second try finds the first one's draft.
    if ((await cardButton(page, fighter).getAttribute("aria-pressed")) !== "true") await pick(page, fighter);
    await page.getByLabel("Stake").fill("3");
    await press("Open duel");
  },
  /** @param {Visit} visit */
  async finish({ page, trayShows, followLink }) {
    await trayShows("Your duel is open.");
    await followLink("See the duel");
    await page.getByRole("button", { name: "Cancel duel" }).waitFor();
  },
};

for (const [name, purchase] of Object.entries({ "a mint": MINT, "opening a duel": DUEL })) {
  test(`${name} is paid once, with a reload at each stage`, async (t) => {
    const visit = await player(t, "bob");
    const { page, trayShows, usage } = visit;
    const chain = await holdChain(t, dev);
    await page.route(FOLLOW, (route) => route.abort());
    await purchase.begin(visit);
    await trayShows(NO_NEWS);
    await page.reload();
    await trayShows(NO_NEWS);
    assert.equal((await usage()).transactions, 0);

    await page.unroute(FOLLOW);
    await trayShows(/^Sent\. A block should include it/);
    await page.reload();
    await trayShows(/^Sent\. A block should include it/);

    await chain.include();
    await trayShows(/^Included in a block, which should be final/);
    await page.reload();
    await trayShows(/^Included in a block, which should be final/);

    await chain.release();
    await purchase.finish(visit);
    assertPaidOnce(await usage(), purchase.price);
  });

  test(`${name} is paid once, with a lost reply at each stage`, async (t) => {
    const visit = await player(t, "bob");
    const { page, trayShows, usage } = visit;
    const chain = await holdChain(t, dev);
    await page.route("**/play/dev/sign", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await purchase.begin(visit);
    await page.getByRole("alert").getByText("did not answer").waitFor();
    assert.equal((await usage()).transactions, 0);

    /** @type {string[]} */
    const lost = [];
    await page.route(FOLLOW, async (route) => {
      const response = await route.fetch();
      const { stage } = await response.json();
      if (lost.includes(stage)) return route.fulfill({ response });
      lost.push(stage);
      await route.abort();
    });
    await purchase.begin(visit);
    await trayShows(/^Sent\./);
    await chain.include();
    await trayShows(/^Included in a block/);
    await chain.release();
    await purchase.finish(visit);
    assert.deepEqual(lost, ["sent", "included", "final"]);
    assertPaidOnce(await usage(), purchase.price);
  });
}

test("after a lost reply or a reload, one node's refusal can't end a transaction", async (t) => {
  const visit = await player(t, "bob");
  const { page, trayShows, usage } = visit;
  /** @type {boolean[]} */
  const saidSent = [];
  await page.route(FOLLOW, (route) => {
    saidSent.push(route.request().postDataJSON().sent);
    return route.abort();
  });
  await MINT.begin(visit);
  await until(() => saidSent.length >= 2, "a second try");
  await page.reload();
  await trayShows(NO_NEWS);
  assert.deepEqual(saidSent, [false, ...saidSent.slice(1).map(() => true)]);

  await page.unroute(FOLLOW);
  await MINT.finish(visit);
  assertPaidOnce(await usage(), MINT.price);
});

test("another tab sends what a proxy's 504 left unknown, and warns before a second payment", async (t) => {
  const first = await player(t, "eve");
  const chain = await holdChain(t, dev);
  const second = await first.newTab();
  await first.page.route(FOLLOW, (route) =>
    route.fulfill({ status: 504, contentType: "text/html", body: "<h1>Gateway Time-out</h1>" }),
  );
  await MINT.begin(first);
  await first.trayShows(NO_NEWS);
  await first.press("Mint Gabimon");
  await first.page.getByText("so this one was not sent").waitFor();
  await first.page.close();

  await MINT.begin(second);
  const warning = second.page.getByRole("dialog");
  await warning.getByText("is already on its way").waitFor();
  // The tray is inside the dialog, where the backdrop can't cover it.
  await warning.getByText(/^Sent\./).waitFor();
  await second.press("Cancel");
  await second.page.getByRole("link", { name: "My cards" }).click();
  await second.page.getByRole("region", { name: "On its way" }).getByText("Natomon pack of 5").waitFor();

  await chain.release();
  await second.trayShows("Your pack is ready.");
  assert.match(second.page.url(), /\/accounts\//);
  assertPaidOnce(await first.usage(), MINT.price);
});

test("a transaction whose block is dropped is sent again", async (t) => {
  const visit = await player(t, "eve");
  const chain = await holdChain(t, dev);
  const parent = await dev.rpc("chain_getBlockHash");
  const rival = (await dev.rpc("engine_createBlock", true, false, parent)).hash;
  await MINT.begin(visit);
  await visit.trayShows(/^Sent\./);
  await dev.rpc("engine_createBlock", true, false, parent);
  await chain.include();
  await visit.trayShows(/^Included in a block/);
  await chain.finalize(rival);
  await chain.release();
  await MINT.finish(visit);
  assertPaidOnce(await visit.usage(), MINT.price);
});

test("nothing is sent if it can't be saved", async (t) => {
  const { page, press, traffic, usage } = await player(t, "eve", false);
  await page.goto("/mint");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await press("Mint Natomon");
  await page.getByRole("alert").getByText("can't save the transaction, so nothing was sent").waitFor();
  assert.ok(!traffic.some((sent) => sent.includes("/play/follow")));
  assert.equal((await usage()).transactions, 0);
});

test("a lasting refusal is dismissed only knowingly", async (t) => {
  const visit = await player(t, "bob");
  const { page, press, tray, trayShows } = visit;
  const error = { code: "pruned", message: "The node has discarded the state of an old block." };
  /** @param {import("playwright-core").Route} route */
  const refuse = (route) => route.fulfill({ status: 422, json: { error } });
  await page.route(FOLLOW, (route) => route.abort());
  await page.route(FOLLOW, refuse, { times: 1 });
  await DUEL.begin(visit);
  await trayShows(NO_NEWS);
  assert.equal(await tray.getByRole("button").count(), 0);
  await page.route(FOLLOW, refuse);
  await trayShows(error.message);
  await press("Dismiss Opening a duel");
  await page.getByRole("dialog").getByText("may have taken effect").waitFor();
  await press("Stop following");
  await tray.waitFor({ state: "hidden" });
});

test("a transaction too old for the node to explain is not called a failure", async (t) => {
  const visit = await player(t, "eve");
  const error = { code: "outcome_unknown", message: "The node no longer knows what it did." };
  /** @type {boolean[]} */
  const sent = [];
  // The node never gets this one: both answers are made up.
  const signing = visit.page.waitForResponse("**/play/dev/sign");
  await visit.page.route(FOLLOW, async (route) => {
    const { hash } = await (await signing).json();
    const news =
      sent.push(route.request().postDataJSON().sent) === 1 ? { stage: "sent" } : { stage: "final", error };
    await route.fulfill({ json: { hash, block: null, request: null, duel: null, error: null, ...news } });
  });
  await MINT.begin(visit);
  await visit.tray.getByText(error.message, { exact: true }).waitFor();
  await visit.followLink("Check My cards");
  assert.deepEqual(sent, [false, true]);
});

test("Cancel stops a burn, and cards that are burning are not offered", async (t) => {
  const { page, press, trayShows, usage } = await player(t, "dave", false);
  const [fire, water, spare] = forgeable;
  const tiles = cardButton(page, fire).or(cardButton(page, water));
  await holdChain(t, dev);
  await page.goto("/forge");
  await pick(page, fire, water);

  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => void page.route("**/play/dev/sign", hold, { times: 1 }));
  await press("Fuse");
  await press("Burn them");
  await page.getByRole("dialog").getByText("Preparing…").waitFor();
  const signing = await held;
  // The notice goes by itself, so the wait for it starts first.
  const notice = page.getByText("Cancelled. It will not be sent").waitFor();
  await press("Cancel");
  await Promise.all([page.waitForResponse("**/play/dev/sign"), signing.continue(), notice]);

  // Had the cancelled one been saved, these cards would be gone, and this would be a second transaction.
  await press("Fuse");
  await press("Burn them");
  await trayShows(/^Sent\./);
  assert.equal(await page.getByRole("dialog").count(), 0);
  assert.equal((await usage()).transactions, 1);
  await until(async () => (await tiles.count()) === 0, "the cards to leave the forge");
  await page.reload();
  await cardButton(page, spare).waitFor();
  assert.equal(await tiles.count(), 0);
  await page.getByRole("link", { name: "My cards" }).click();
  await until(async () => (await page.getByText("On its way out").count()) === 2, "the cards to be marked");
});

test("a purchase that is overtaken says that only its fee was spent", async (t) => {
  await dev.rpc("dev_setPace", 0, 0);
  t.after(() => dev.rpc("dev_setPace", ...LATE_FINALITY_MS));
  const terms = { id: (await dev.mint("dave", "elemental"))[0], price: `${TOKEN}` };
  await dev.send("dave", { type: "offer", ...terms });
  await dev.indexed(`/v1/cards/${terms.id}`, ({ price }) => price);
  const { page, press, trayShows, usage } = await player(t, "eve");
  await page.route(FOLLOW, (route) => route.abort());
  await page.goto(`/cards/${terms.id}`);
  await press("Buy");
  await page.getByRole("dialog").getByText("with the chain's fee").waitFor();
  await press("Pay");
  await page.getByText("Your transaction for this card is on its way").waitFor();
  await dev.send("charlie", { type: "buy", ...terms, prize: "0", wear: 0 });
  await page.unroute(FOLLOW);
  await trayShows("It failed, and only the chain's fee was spent.");
  assert.ok((await usage()).spent < TOKEN);
});

test("a withdrawal on its way is counted once", async (t) => {
  const { address } = dev.accounts.bob;
  const price = `${40n * TOKEN}`;
  await dev.rpc("dev_setPace", 0, 0);
  const [id] = await dev.mint("bob", "elemental");
  await dev.send("bob", { type: "offer", id, price });
  await dev.send("eve", { type: "buy", id, price, prize: "0", wear: 0 });
  await dev.indexed(`/v1/accounts/${address}`, ({ credit }) => credit !== "0");
  await dev.rpc("dev_setPace", ...LATE_FINALITY_MS);

  const { page, press, trayShows } = await player(t, "bob", false);
  const chain = await holdChain(t, dev);
  const figure = (/** @type {string} */ name) => shownAmount(page.locator(`dt:text-is("${name}") + dd`));
  await page.goto(`/accounts/${address}`);
  const wealth = (await figure("Balance")) + (await figure("Credit"));
  await press("Withdraw");
  await trayShows(/^Sent\./);
  await page.getByRole("button", { name: "Withdraw", exact: true }).waitFor({ state: "hidden" });
  await chain.include();
  await until(async () => (await figure("Credit")) === 0n, "the credit to move");
  const fee = wealth - (await figure("Balance"));
  assert.ok(fee > -TOKEN && fee < TOKEN, `${fee} is no fee`);
  assert.notEqual((await dev.call(`/v1/accounts/${address}`)).credit, "0");
});

test("the price shown covers what is taken, and the cards show before their block is final", async (t) => {
  const { page, press, trayShows, followLink, usage } = await player(t, "charlie", false);
  await page.goto("/mint");
  const price = page.getByRole("form", { name: "Natomon" }).getByRole("group", { name: "Price" });
  await price.getByText("with the chain's fee").waitFor();
  const shown = await shownAmount(price);
  const chain = await holdChain(t, dev);
  await press("Mint Natomon");
  await trayShows(/^Sent\./);
  await chain.finalize(await chain.include());
  const { spent } = await usage();
  assert.ok(MINT.price < spent && spent <= shown && shown < spent + TOKEN / 2n, `${spent} of ${shown}`);

  await followLink("Watch");
  const request = page.url().split("/").pop();
  await until(async () => {
    await chain.include();
    return (await dev.call(`/play/requests/${request}`)).status === "settled";
  }, "the keeper to settle");
  const cards = page.getByRole("list", { name: "New cards" });
  await cards.locator("img.face").first().waitFor();
  await page.getByText("the collection will show it once its block is final").waitFor();
  assert.equal((await dev.call(`/v1/requests/${request}`)).status, "pending");
  await chain.release();
  await cards.getByRole("link").first().click();
  await page.getByRole("heading", { name: "Ownership" }).waitFor();
});

test("a duel is accepted before its opening is final, and its fight shows before its block is", async (t) => {
  const [opener, accepter] = [await player(t, "bob", false), await player(t, "eve", false)];
  await dev.mint("eve", "gabimon");
  const chain = await holdChain(t, dev);
  await DUEL.begin(opener);
  await opener.trayShows(/^Sent\./);
  await chain.include();
  await opener.followLink("See the duel");
  const { page, press, trayShows } = accepter;
  await page.goto(opener.page.url());
  await page.getByText("This deck is legal").waitFor();
  await press("Accept duel");
  await trayShows(/^Sent\./);
  const accepted = await chain.include();
  await page.getByText("You may leave and come back").waitFor();
  const indexed = `/v1${new URL(page.url()).pathname}`;
  assert.ok((await dev.call(indexed)).error);

  await chain.finalize(accepted);
  const replay = page.getByRole("region", { name: "Replay" });
  await until(() => chain.include().then(() => replay.isVisible()), "the fight");
  assert.equal((await dev.call(indexed)).status, "accepted");

  await press("Next step");
  await chain.release();
  // The index's copy of the fight must not restart the replay. The outbox empties once the index has it.
  await page.waitForFunction(() => !Object.keys(localStorage).some((key) => key.includes("transaction")));
  assert.equal(await replay.getByRole("slider", { name: "Step" }).inputValue(), "1");
});

/**
 * The exact amount, which a shortened one has as its title.
 * @param {import("playwright-core").Locator} holder
 */
async function shownAmount(holder) {
  const title = (await holder.locator(".money").getAttribute("title")) ?? "";
  return BigInt(parseAmount(title.split(" ")[0].replaceAll(",", ""), "", 18));
}
