// Every page, for a keyboard, a screen reader and a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { startSeeded } from "../support/seeded.js";
import * as arena from "./arena.js";
import { PHONE, devPlayer, launch } from "./browser.js";
import { acceptDuel, acquire, openDuel } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const [monster] = await acquire(seeded, "alice", { set: "natomon", kind: "monster" });
const [rival] = await acquire(seeded, "bob", { set: "natomon", kind: "monster" });
const [elemental] = await seeded.mint("alice", "elemental", 20);
const [gabimon] = await seeded.mint("alice", "gabimon", 20);
await seeded.send("alice", { type: "sponsor", amount: `${10n ** 19n}` });
const dev = await seeded.thaw();
after(dev.stop);

await dev.send("alice", { type: "offer", id: elemental, price: `${10n ** 18n}` });
await dev.send("bob", { type: "buy", id: elemental, price: `${10n ** 18n}`, prize: "0", wear: 0 });
const { request: challenge } = await dev.send("alice", { type: "challenge", deck: `${monster}` });
const enter = (/** @type {string} */ name, /** @type {number} */ card) =>
  dev.send(name, { type: "enter_ladder", set: "natomon", deck: `${card}` });
const entries = [await enter("bob", rival), await enter("alice", monster)];
await dev.settled(entries[1].request);
const fought = await openDuel(dev, "alice", "natomon", `${monster}`);
await acceptDuel(dev, "bob", fought, `${rival}`);
const offered = await openDuel(dev, "bob", "natomon", `${rival}`);
await dev.indexed("/v1/tournaments/1", ({ champion }) => champion);

const PAGES = [
  ..."practice practice/decks guest cards catalogue market history sell mint".split(" "),
  ..."decks duels duels/new forge tournaments tournaments/1 leaderboard stats requests/1 nowhere".split(" "),
  ...["", "/natomon", "/natomon-fights", "/natomon-matches", "/elementals", "/gabimon"].map(
    (it) => `rules${it}`,
  ),
  ...[monster, elemental, gabimon].map((id) => `cards/${id}`),
  ...[fought, offered].map((id) => `duels/${id}`),
  ...["ladder", "ladder?set=elemental", ...entries.map(({ request }) => `ladder/${request}`)],
  "matches",
  "matches/new",
  `accounts/${dev.accounts.alice.address}`,
  `challenges/${challenge}`,
  "",
];

/**
 * @param {arena.Player} visit
 * @param {string} [path] Without one, it waits for the page that is there.
 */
async function settle({ page, browseTo }, path) {
  if (path !== undefined) await browseTo(`/${path}`);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.waitForFunction(() => !document.querySelector(".loading"));
}

/**
 * What axe finds, and anything that is cut off or too small to read.
 * @param {Page} page
 * @returns {Promise<string[]>}
 */
async function faultsOn(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  return page.evaluate(async () => {
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await Reflect.get(window, "axe").run({
      preload: false,
      resultTypes: ["violations"],
    });
    const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
    const cutOff = all("html, .scrolls:not(.rules *)").filter((it) => it.scrollWidth > it.clientWidth);
    const tiny = all(".replay *").filter((it) => parseFloat(getComputedStyle(it).fontSize) < 12);
    return [
      ...violations.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)}`),
      ...cutOff.map((it) => `cut off: ${it.tagName}`),
      ...tiny.map((it) => `tiny: ${it.textContent}`),
    ].map((fault) => `${location.pathname} at ${innerWidth}: ${fault}`);
  });
}

test("axe finds no fault on any page, and a phone cuts nothing off", async (t) => {
  const visit = await devPlayer(t, browser, dev, "alice");
  const { page } = visit;
  const faults = [];
  for (const path of PAGES) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await settle(visit, path);
    faults.push(...(await faultsOn(page)));
    await page.setViewportSize(PHONE.viewport);
    faults.push(...(await faultsOn(page)));
  }
  assert.deepEqual(faults, []);
});

test("nor in a match, from its offer to its result", async (t) => {
  const [opener, accepter] = [
    await devPlayer(t, browser, dev, "alice"),
    await devPlayer(t, browser, dev, "bob"),
  ];
  await opener.page.setViewportSize(PHONE.viewport);
  await arena.offerMatch(opener, [monster]);
  const id = await arena.invitedTo(opener.page);
  const faults = await faultsOn(opener.page);
  await arena.acceptMatch(accepter, id);
  // A lone monster is sent in unasked, so the opener's first choice waits for the accepter's.
  await arena.options(accepter.page).first().click();
  await arena.options(opener.page).first().waitFor();
  faults.push(...(await faultsOn(opener.page)));
  await arena.playToTheEnd([opener.page, accepter.page]);
  faults.push(...(await faultsOn(opener.page)));
  await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled");
  await settle(opener, `matches/${id}`);
  assert.deepEqual([...faults, ...(await faultsOn(opener.page))], []);
});

test("what a player came for is near the top of a phone, and the forge stays in sight", async (t) => {
  const visit = await devPlayer(t, browser, dev, "alice");
  const { page } = visit;
  const top = async (/** @type {import("playwright-core").Locator} */ it) =>
    (await it.boundingBox())?.y ?? NaN;
  const fuse = page.getByRole("button", { name: "Fuse", exact: true });
  await settle(visit, "forge");
  // Alice's sale and prizes are told above every page, until she dismisses them.
  await visit.press(/^Show \d+ more$/);
  await visit.press("Dismiss these results");
  await page.locator("button.tile").last().scrollIntoViewIfNeeded();
  assert.ok((await top(fuse)) > 0);

  await page.setViewportSize(PHONE.viewport);
  await settle(visit, "forge");
  assert.ok((await top(fuse)) < PHONE.viewport.height);
  await settle(visit, "decks");
  assert.ok((await top(page.getByRole("heading", { name: "Your deck" }))) < 1000);
  for (const link of await page.getByRole("navigation", { name: "Main" }).getByRole("link").all())
    assert.ok(((await link.boundingBox())?.height ?? 0) >= 44);

  await settle(visit, "tournaments");
  await page.getByRole("link", { name: "Mint a Gabimon" }).click();
  await settle(visit);
  const pack = await top(page.getByRole("form", { name: "Gabimon" }));
  assert.ok(pack >= 0 && pack < PHONE.viewport.height / 2, `it is at ${pack}`);
});

test("the focus goes to the start of a turned page, and back to a dialog's opener", async (t) => {
  const visit = await devPlayer(t, browser, dev, "alice");
  const { page, press } = visit;
  const focused = () => page.evaluate(() => document.activeElement?.outerHTML ?? "");
  for (const path of ["cards", `accounts/${dev.accounts.alice.address}`]) {
    await settle(visit, path);
    await press("Next page");
    await page.getByText("Page 2").waitFor();
    await page.keyboard.press("Tab");
    const first = page.getByRole("list", { name: "Cards" }).getByRole("link").first();
    assert.equal(await focused(), await first.evaluate((it) => it.outerHTML), path);
  }
  await settle(visit, "tournaments");
  await press("Sponsor the pot");
  // The new pot redraws the button while its dialog is open. It can't pay for a draw, which would empty it again.
  const pot = await page.locator(".jackpot").innerText();
  await dev.send("bob", { type: "sponsor", amount: `${10n ** 16n}` });
  await page
    .locator(".jackpot")
    .filter({ hasNotText: new RegExp(`^${pot}$`) })
    .waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Sponsor the pot" }).and(page.locator(":focus")).waitFor();
});
