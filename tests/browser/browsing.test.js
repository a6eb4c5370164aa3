// What the gallery, the market and a card's page remember, how they word things for each side, and
// that none of them is a dead end. The tests share one game, in order.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { holdChain, meter } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { cardButton, pick } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const TOKEN = 10n ** 18n;

const [dev, browser] = await Promise.all([startDev(), launch()]);
after(() => Promise.all([browser.close(), dev.stop()]));
const packs = [await dev.mint("bob", "elemental", 20), await dev.mint("alice", "elemental", 20)];
/** @type {number[][]} Newest first, as on a shelf. */
const [bobs, alices] = packs.map((ids) => ids.toReversed());
await dev.mint("charlie", "natomon");

/** @param {Page} page */
const tiles = (page) => page.getByRole("list", { name: "Cards" }).getByRole("link");
/**
 * @param {Page} page
 * @param {number} id
 */
const tile = (page, id) => tiles(page).and(page.locator(`[href="/cards/${id}"]`));

/**
 * Waits until the page shows the cards from `newest` down to `oldest`, and no others.
 * @param {Page} page
 * @param {number} newest
 */
async function shows(page, newest, oldest = newest) {
  const expected = Array.from({ length: newest - oldest + 1 }, (_, index) => `/cards/${newest - index}`);
  await tile(page, oldest).waitFor();
  const shown = () => tiles(page).evaluateAll((all) => String(all.map((it) => it.getAttribute("href"))));
  await until(async () => (await shown()) === String(expected), `cards ${newest} to ${oldest}`);
}

/**
 * @param {string} name
 * @param {number} id
 * @param {bigint} price
 */
async function offer(name, id, price) {
  await dev.send(name, { type: "offer", id, price: `${price}` });
  await dev.indexed(`/v1/cards/${id}`, (card) => card.price === `${price}`);
}

test("Back, a reload and Previous page show the cards that were left, as they are now", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site);
  await page.goto("/cards");
  await shows(page, 41, 6);
  await press("Next page");
  await shows(page, 5, 1);
  await dev.mint("charlie", "elemental", 5);

  await press("Previous page");
  await shows(page, 41, 6);
  await page.goBack();
  await shows(page, 5, 1);
  await page.goBack();
  await shows(page, 41, 6);
  await page.reload();
  await shows(page, 41, 6);

  // The five new cards have pushed this one off the API's first page.
  await offer("bob", 6, 7n * TOKEN);
  await tile(page, 6).getByText("Buy 7 DEV").waitFor();
  await press("Show 5 new cards");
  await shows(page, 46, 11);
  await tile(page, 46).and(page.locator(":focus")).waitFor();
  await press("Next page");
  await shows(page, 10, 1);
});

test("every filter, sort, tab and page survives Back and a reload", async (t) => {
  const { page, press, browseTo } = await visitor(t, browser, dev.site);
  const pressed = (/** @type {string} */ name) =>
    page.getByRole("button", { name, exact: true, pressed: true });
  const chosen = (/** @type {string} */ name) => page.locator("option:checked", { hasText: name });
  const pageTwo = page.getByText("Page 2");
  /** @type {[path: string, choose: () => Promise<unknown>, signs: import("playwright-core").Locator[]][]} */
  const views = [
    [
      "/catalogue",
      async () => {
        await press("Gabimon");
        await page.getByLabel("Sort").selectOption("Number");
        await page.locator('.face[src*="/gabimon/1/"]').waitFor();
        await press("Next page");
      },
      [pressed("Gabimon"), chosen("Number"), pageTwo],
    ],
    [
      "/stats",
      () => press("Gabimon").then(() => page.getByLabel("By", { exact: true }).selectOption("Shiny")),
      [pressed("Gabimon"), chosen("Shiny")],
    ],
    [
      "/market?set=elemental",
      () => page.getByRole("table").getByRole("button").click(),
      [pressed("Elementals"), page.getByRole("table").getByRole("button", { pressed: true })],
    ],
    ["/history", () => press("Past day").then(() => press("Next page")), [pressed("Past day"), pageTwo]],
    [
      "/cards/41",
      () => page.locator(".dna ~ .tabs button").last().click(),
      [page.locator(".dna ~ .tabs :last-child[aria-pressed=true]")],
    ],
  ];
  for (const [path, choose, signs] of views) {
    const isShown = () => Promise.all(signs.map((sign) => sign.waitFor({ state: "attached" })));
    await browseTo(path);
    await choose();
    await isShown();
    await browseTo("/rules");
    await page.getByRole("article").waitFor();
    await page.goBack();
    await isShown();
    await page.reload();
    await isShown();
  }
});

test("a search finds an id, and filters that leave nothing say why and can be cleared", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site);
  await page.goto("/cards");
  const search = page.getByLabel("Search");
  await search.fill("#12");
  await shows(page, 12);
  await search.fill("7");
  await shows(page, 7);
  await press("Clear filters");
  await shows(page, 46, 11);
  assert.equal(await search.inputValue(), "");

  await press("Natomon");
  await page.getByLabel("Albino").selectOption("Yes");
  await page.waitForURL(/albino=true/);
  await page.getByLabel("HP from").fill("200");
  await page.getByLabel("HP to").fill("100");
  const nothing = page.locator(".empty");
  await nothing.getByText("The range of HP is reversed").waitFor();
  assert.equal(await page.getByRole("link", { name: "Mint some" }).count(), 0);
  await nothing.getByRole("button", { name: "Clear filters" }).click();
  await shows(page, 46, 11);
  await page.goBack();
  await nothing.waitFor();
  assert.equal(await page.getByLabel("HP from").inputValue(), "200");
});

test("Change price starts empty, and an owner is not told to buy", async (t) => {
  const [id] = alices;
  await offer("alice", id, (3n * TOKEN) / 2n);
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.goto(`/cards?q=${id}`);
  await tile(page, id).getByText("For sale 1.5 DEV").click();
  await press("Change price");
  const price = page.getByRole("dialog").getByLabel("Price");
  assert.deepEqual([await price.inputValue(), await price.getAttribute("placeholder")], ["", "1.5"]);
  assert.equal(await page.getByRole("button", { name: "Buy" }).count(), 0);
  await page.keyboard.type("2");
  await press("Offer for sale");
  await dev.indexed(`/v1/cards/${id}`, (card) => card.price === `${2n * TOKEN}`);
  await press("Change price");
  assert.deepEqual([await price.inputValue(), await price.getAttribute("placeholder")], ["", "2"]);
});

test("Sell is a few Tabs away, has a search, and keeps its picks and its price", async (t) => {
  const [first, second, third] = bobs;
  const { page, press } = await devPlayer(t, browser, dev, "bob");
  await page.goto("/sell");
  const focused = page.locator(":focus");
  const keys = async (/** @type {string} */ names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  await cardButton(page, first).focus();
  await keys("End Home ArrowDown ArrowUp ArrowRight ArrowRight ArrowLeft Space");
  await cardButton(page, second, true).and(focused).waitFor();
  await keys("Tab");
  assert.equal(await focused.innerText(), "Sell 1 card");

  const search = page.getByLabel("Find a card");
  await search.fill(`#${third}`);
  await cardButton(page, first).waitFor({ state: "detached" });
  await pick(page, third);
  await search.fill("no such name");
  await page.getByText("No card matches.").waitFor();
  assert.equal(await page.locator(".tile").count(), 2);
  await search.fill((await dev.call(`/v1/cards/${first}`)).name.toUpperCase());
  await cardButton(page, first, false).waitFor();

  await press("Sell 2 cards");
  await page.getByLabel("Price of each").fill("4");
  await page.reload();
  await press("Sell 2 cards");
  assert.equal(await page.getByLabel("Price of each").inputValue(), "4");
  await press("Offer for sale");
  for (const id of [second, third])
    await dev.indexed(`/v1/cards/${id}`, ({ price }) => price === `${4n * TOKEN}`);
  await page.getByText("Pick cards on the shelves.").waitFor();
});

test("a card says Buy no longer, once its purchase is under way or included", async (t) => {
  const id = bobs[1];
  const [buyer, onlooker] = await Promise.all(
    ["dave", "eve"].map((name) => devPlayer(t, browser, dev, name)),
  );
  const gallery = await onlooker.newTab();
  await Promise.all([buyer, onlooker].map(({ page }) => page.goto(`/cards/${id}`)));
  await gallery.page.goto(`/cards?q=${id}`);
  const buyButton = onlooker.page.getByRole("button", { name: "Buy" });
  const buyBadge = tile(gallery.page, id).getByText("Buy");
  await Promise.all([buyButton.waitFor(), buyBadge.waitFor()]);

  const [chain, usage] = [await holdChain(t, dev), await meter(dev, dev.accounts.dave.ss58)];
  await buyer.press("Buy");
  await buyer.press("Pay");
  await buyer.page.getByText("Your transaction for this card is on its way.").waitFor();
  await until(async () => (await usage()).transactions === 1, "the purchase to be sent");
  await buyer.browseTo(`/cards?q=${id}`);
  await tile(buyer.page, id).getByText("On its way to you").waitFor();

  const block = await chain.include();
  await onlooker.page.getByText("This card has just left its last owner").waitFor();
  await buyBadge.waitFor({ state: "detached" });
  assert.equal(await buyButton.count(), 0);
  assert.notEqual((await dev.call(`/v1/cards/${id}`)).price, null);

  await chain.finalize(block);
  await onlooker.page.getByText("This card has just left").waitFor({ state: "detached" });
  assert.equal((await buyButton.count()) + (await buyBadge.count()), 0);
});

test("a card that is included and not yet indexed is on its way", async (t) => {
  const { page, browseTo } = await visitor(t, browser, dev.site, { faults: true });
  const chain = await holdChain(t, dev);
  const minting = dev.mint("charlie", "elemental");
  let block = "";
  await until(async () => {
    block = await chain.include();
    return (await dev.call("/play/cards?ids=47")).items.length > 0;
  }, "the card to be minted");
  await page.goto("/cards/47");
  await page.getByText("This card is on its way to").waitFor();
  await page.getByRole("heading", { name: / #47$/ }).waitFor();
  await chain.finalize(block);
  await page.getByRole("region", { name: "Ownership" }).waitFor();
  await minting;
  await browseTo("/cards/48");
  await page.getByRole("main").getByRole("alert").waitFor();
});
