// A collector's questions on the site, and the gallery as a place to come back to.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { until } from "../support/dev.js";
import { startSeeded } from "../support/seeded.js";
import { siteModule } from "../support/site-module.js";
import { acquireTeam, scrollsSideways } from "./arena.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { acceptDuel, acquire, acquireCommons, cardsOf, openDuel } from "./scenes.js";

const { CARD_FILTERS } = await siteModule("gallery/filters.ts");
const TOKEN = 10n ** 18n;
const PLAIN_RARE = /** @type {const} */ ({
  set: "natomon",
  kind: "monster",
  rarity: "rare",
  mutation: "none",
});

const [seeded, browser] = await Promise.all([startSeeded(), launch()]);
const [[monster], [rival]] = [await acquireTeam(seeded, "alice"), await acquireTeam(seeded, "bob")];
// A page of these, and enough of a second to scroll.
await acquire(seeded, "alice", { set: "natomon", min_hp: "90" }, 44);
await acquire(seeded, "alice", PLAIN_RARE);
// These go to market, and the next four to the forge.
const commons = [
  ...(await acquireCommons(seeded, "alice", "earth", 2)),
  ...(await acquireCommons(seeded, "alice", "air", 2)),
];
for (const element of ["fire", "water"]) await acquireCommons(seeded, "alice", element, 2);
const [gabimon] = await seeded.mint("bob", "gabimon");
const dev = await seeded.thaw();
after(() => Promise.all([browser.close(), dev.stop()]));

/** @param {import("playwright-core").Page} page */
const tiles = (page) => page.getByRole("list", { name: "Cards" }).getByRole("link");

/**
 * Waits until the page shows what the API gives for a query.
 * @param {import("playwright-core").Page} page
 * @param {string} query
 */
async function shows(page, query) {
  const { items } = await dev.call(`/v1/cards?limit=36&sort=-id&${query}`);
  const expected = String(items.map((/** @type {{id: number}} */ { id }) => `/cards/${id}`));
  const shown = () => tiles(page).evaluateAll((all) => String(all.map((it) => it.getAttribute("href"))));
  await until(async () => (await shown()) === expected, `the cards of ${query}`);
  return items;
}

test("the gallery knows every filter of the API, and ignores the rest of a link", async (t) => {
  const { parameters } = (await dev.call("/openapi.json")).paths["/v1/cards"].get;
  const known = [...CARD_FILTERS, "limit", "cursor", "total", "since", "until"];
  assert.deepEqual(parameters.map((/** @type {{name: string}} */ { name }) => name).sort(), known.sort());
  const { page } = await visitor(t, browser, dev.site);
  await page.goto("/cards?set=elemental&fbclid=abc&utm_source=x&limit=1");
  await shows(page, "set=elemental");
});

test("filters and pages are steps of the history, and Back returns to the card that was left", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site, { phone: true });
  await page.goto("/cards");
  await press("Natomon");
  await page.getByText("Filters", { exact: true }).click();
  await page.getByLabel("HP from").pressSequentially("90");
  const first = await shows(page, "set=natomon&min_hp=90");
  await press("Next page");
  const second = `set=natomon&min_hp=90&max_id=${first.at(-1).id - 1}`;
  await shows(page, second);
  assert.match(page.url(), /page=2/);
  assert.equal(await scrollsSideways(page), false);

  const [tile, top] = [tiles(page).last(), () => page.evaluate(() => Math.round(scrollY))];
  await tile.scrollIntoViewIfNeeded();
  const [href, left] = [await tile.getAttribute("href"), await top()];
  await tile.press("Enter");
  await page.getByRole("region", { name: "Rarity" }).waitFor();
  await page.goBack();
  await page.locator(`[href="${href}"]:focus`).waitFor();
  assert.ok(left > 0 && Math.abs((await top()) - left) <= 1);

  const shared = await visitor(t, browser, dev.site);
  await shared.page.goto(page.url());
  await shows(shared.page, second);
  await shared.press("First page");
  await shows(shared.page, "set=natomon&min_hp=90");

  for (const query of ["set=natomon&min_hp=90", "set=natomon", ""]) {
    await page.goBack();
    await shows(page, query);
  }
  const { name } = await dev.call(`/v1/cards/${gabimon}`);
  await page.getByLabel("Search").fill(name.toUpperCase());
  await shows(page, `ids=${gabimon}`);
  await page.getByText("Filters", { exact: true }).click();
  await page.getByLabel("Price from").fill("1,000");
  await page.getByRole("alert").getByText("could mean").waitFor();
});

test("a list opens on its first page, and others' new cards are offered", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/leaderboard");
  const open = (/** @type {string} */ name) => page.getByRole("link", { name, exact: true }).first().click();
  for (const name of ["My cards", "Gallery"]) {
    await open(name);
    await press("Next page");
    await page.getByText("Page 2").waitFor();
    await open("Mint");
    await open(name);
    await page.getByText("Page 1").first().waitFor();
    assert.equal(await page.getByText("Page 2").count(), 0);
  }
  const [newest] = await shows(page, "");
  const place = () => page.locator(`[href="/cards/${newest.id}"]`).boundingBox();
  const before = await place();
  await dev.mint("charlie", "elemental", 2);
  await page.getByRole("button", { name: "Show 2 new cards" }).waitFor();
  assert.deepEqual(await place(), before);
  await press("Show 2 new cards");
  await shows(page, "");
});

test("the market, a collection's worth and the past week", async (t) => {
  for (const [index, tokens] of [2n, 4n, 3n, 9n].entries()) {
    const [id, price] = [commons[index], `${tokens * TOKEN}`];
    await dev.send("alice", { type: "offer", id, price });
    if (index < 3) await dev.send("dave", { type: "buy", id, price, prize: "0", wear: 0 });
  }
  await dev.indexed(`/v1/cards/${commons[3]}`, ({ price }) => price);

  const { page, press, browseTo } = await visitor(t, browser, dev.site, { phone: true });
  /** @param {string} text */
  async function sees(text) {
    await page.getByRole("main").getByText(text).first().waitFor();
    assert.equal(await scrollsSideways(page), false, page.url());
  }
  await page.goto("/market");
  await press("Elementals");
  await page.getByRole("row", { name: "Common 9 DEV 1 for sale 3 DEV 9 DEV 3 sold" }).waitFor();
  await press("Common");
  await sees("Sales: Common");
  await page.getByRole("img", { name: "3 sales, from 2 DEV to 4 DEV" }).waitFor();
  await page.getByRole("link", { name: "1 for sale" }).click();
  await tiles(page).first().click();
  await page
    .getByRole("region", { name: "Sales of cards like it" })
    .getByRole("img", { name: "3 sales" })
    .waitFor();

  await browseTo("/cards?sort=price");
  await sees("Cards that are not for sale have no price, and are left out.");
  await browseTo(`/accounts/${dev.accounts.dave.address}`);
  await sees("About 9 DEV, for 3 of 3 cards.");
  await browseTo(`/accounts/${dev.accounts.bob.address}`);
  await sees("There is no estimate");
  await browseTo("/history");
  await sees("bought");
  await page.locator("dt:text-is('Sales') + dd:text-is('3')").waitFor();
  await browseTo("/leaderboard?by=cards");
  await page.getByRole("row", { name: /^1 alice/ }).waitFor();
  await browseTo("/catalogue?set=gabimon");
  await page.getByLabel("Still unminted").check();
  await sees("9,959 cards");
});

test("win rates, a record against a rival, and where a stat comes from", async (t) => {
  const duel = await openDuel(dev, "alice", "natomon", `${monster}`);
  await acceptDuel(dev, "bob", duel, `${rival}`);
  const { winner } = await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "fought");
  const { page, press, browseTo } = await devPlayer(t, browser, dev, "alice");
  await browseTo(`/accounts/${dev.accounts.bob.address}`);
  const record = `${Number(winner === 0)} won · ${Number(winner === 1)} lost`;
  await page.getByRole("region", { name: "Your record against them" }).getByText(record).first().waitFor();
  await browseTo("/stats?by=kind");
  await page
    .getByRole("region", { name: "Win rates by kind" })
    .getByText(/% of 2$/)
    .waitFor();

  const [card] = /** @type {any[]} */ (await cardsOf(dev, "alice", PLAIN_RARE));
  await browseTo(`/cards/${card.id}`);
  await page
    .getByText(new RegExp(`^HP: base ${card.base.hp} × \\d+% \\(adjustment\\) = ${card.stats.hp}$`))
    .waitFor();
  await press("Rarity");
  assert.deepEqual(await page.locator(".dna .lit.pattern").allInnerTexts(), ["4", "2"]);
});

test("the forge lists what can be made, and picks the cards for it", async (t) => {
  const { page, press, followLink } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/forge");
  await page.getByText("Gives 50% Common, 50% Uncommon").first().waitFor();
  await page.locator(".tile").first().waitFor();
  await press(/^Pick cards to Fuse Common/);
  await press("Fuse");
  await press("Burn them");
  await followLink("See the result");
});

test("a page that is slow to draw does not price the cards that it has just burned", async (t) => {
  const { page, press, followLink, traffic } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/forge");
  await page.locator(".tile").first().waitFor();
  await press(/^Pick cards to Fuse Common/);
  await page.getByText("at most, with the chain's fee").waitFor();
  await press("Fuse");
  await page.getByRole("dialog").waitFor();
  // Preact runs effects after the next frame, or after a short timer if no frame comes.
  await page.evaluate(() => {
    const wait = window.setTimeout;
    /** @param {() => void} work @param {number} ms */
    const slowly = (work, ms = 0) => wait(work, Math.max(ms, 500));
    Object.assign(window, { requestAnimationFrame: slowly, setTimeout: slowly });
  });
  await press("Burn them");
  await followLink("See the result");
  const sinceSending = traffic.slice(traffic.findIndex((sent) => sent.includes("/play/follow")));
  assert.deepEqual(
    sinceSending.filter((sent) => sent.includes("/play/quote")),
    [],
  );
});
