// Every page, for a keyboard, a screen reader and a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { startDev } from "../support/dev.js";
import { ONLY_V2, protocol } from "../support/protocol.js";
import * as arena from "./arena.js";
import { PHONE, devPlayer, launch } from "./browser.js";
import { acceptDuel, acquire, openDuel } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());
const dev = await startDev();
after(dev.stop);

const [monster] = await acquire(dev, "alice", { set: "natomon", kind: "monster" });
const [rival] = await acquire(dev, "bob", { set: "natomon", kind: "monster" });
const [[elemental], [gabimon]] = [
  await dev.mint("alice", "elemental", 20),
  await dev.mint("alice", "gabimon", 20),
];
await dev.send("alice", { type: "sponsor", amount: `${10n ** 19n}` });
await dev.send("alice", { type: "offer", id: elemental, price: `${10n ** 18n}` });
await dev.send("bob", { type: "buy", id: elemental, price: `${10n ** 18n}`, prize: "0", wear: 0 });
const { request: challenge } = await dev.send("alice", { type: "challenge", deck: `${monster}` });
const { duel: fought, secret } = await openDuel(dev, "alice", "natomon", `${monster}`);
await acceptDuel(dev, "bob", fought, `${rival}`);
await dev.send("alice", { type: "reveal_duel", duel: fought, deck: secret.deck, salt: secret.salt });
const { duel: offered } = await openDuel(dev, "bob", "natomon", `${rival}`);
await dev.rpc("dev_advanceClock", 60);
await dev.indexed("/v1/tournaments/1", ({ champion }) => champion);

const PAGES = [
  ..."practice practice/decks guest cards catalogue market history sell mint".split(" "),
  ..."decks duels duels/new forge tournaments tournaments/1 leaderboard stats requests/1 nowhere".split(" "),
  ...["", "/natomon", "/natomon-fights", "/natomon-matches", "/elementals", "/gabimon"].map(
    (it) => `rules${it}`,
  ),
  ...[monster, elemental, gabimon].map((id) => `cards/${id}`),
  ...[fought, offered].map((id) => `duels/${id}`),
  ...(protocol > 1 ? ["matches", "matches/new"] : []),
  `accounts/${dev.accounts.alice.address}`,
  `challenges/${challenge}`,
  "",
];

/**
 * @param {Page} page
 * @param {string} [path] Without one, it waits for the page that is there.
 */
async function settle(page, path) {
  if (path !== undefined) await page.goto(`/${path}`);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.waitForFunction(() => !document.querySelector(".loading"));
}

/**
 * What axe finds, and anything that is cut off or too small to read.
 * @param {Page} page
 * @returns {Promise<string[]>}
 */
async function faultsOn(page) {
  await page.evaluate(axe.source);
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
  const { page } = await devPlayer(t, browser, dev, "alice");
  const faults = [];
  for (const path of PAGES) {
    await page.setViewportSize({ width: 1280, height: 800 });
    await settle(page, path);
    faults.push(...(await faultsOn(page)));
    await page.setViewportSize(PHONE.viewport);
    faults.push(...(await faultsOn(page)));
  }
  assert.deepEqual(faults, []);
});

test("nor in a match, from its offer to its result", ONLY_V2, async (t) => {
  const [opener, accepter] = [
    await devPlayer(t, browser, dev, "alice"),
    await devPlayer(t, browser, dev, "bob"),
  ];
  await opener.page.setViewportSize(PHONE.viewport);
  await arena.offerMatch(opener, [monster]);
  const id = await arena.invitedTo(opener.page);
  const faults = await faultsOn(opener.page);
  await arena.acceptMatch(accepter, id, [rival]);
  await arena.options(opener.page).first().waitFor();
  faults.push(...(await faultsOn(opener.page)));
  await arena.playToTheEnd([opener.page, accepter.page]);
  faults.push(...(await faultsOn(opener.page)));
  await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled");
  await settle(opener.page, `matches/${id}`);
  assert.deepEqual([...faults, ...(await faultsOn(opener.page))], []);
});

test("what a player came for is near the top of a phone, and the forge stays in sight", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "alice");
  const top = async (/** @type {import("playwright-core").Locator} */ it) =>
    (await it.boundingBox())?.y ?? NaN;
  const fuse = page.getByRole("button", { name: "Fuse", exact: true });
  await settle(page, "forge");
  await page.locator("button.tile").last().scrollIntoViewIfNeeded();
  assert.ok((await top(fuse)) > 0);

  await page.setViewportSize(PHONE.viewport);
  await settle(page, "forge");
  assert.ok((await top(fuse)) < PHONE.viewport.height);
  await settle(page, "decks");
  assert.ok((await top(page.getByRole("heading", { name: "Your deck" }))) < 1000);
  for (const link of await page.getByRole("navigation", { name: "Main" }).getByRole("link").all())
    assert.ok(((await link.boundingBox())?.height ?? 0) >= 44);

  await settle(page, "tournaments");
  await page.getByRole("link", { name: "Mint a Gabimon" }).click();
  await settle(page);
  const pack = await top(page.getByRole("form", { name: "Gabimon" }));
  assert.ok(pack >= 0 && pack < PHONE.viewport.height / 2, `it is at ${pack}`);
});

test("the focus goes to the start of a turned page, and back to a dialog's opener", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  const focused = () => page.evaluate(() => document.activeElement?.outerHTML ?? "");
  for (const path of ["cards", `accounts/${dev.accounts.alice.address}`]) {
    await settle(page, path);
    await press("Next page");
    await page.getByText("Page 2").waitFor();
    await page.keyboard.press("Tab");
    const first = page.getByRole("list", { name: "Cards" }).getByRole("link").first();
    assert.equal(await focused(), await first.evaluate((it) => it.outerHTML), path);
  }
  await settle(page, "tournaments");
  await press("Sponsor the pot");
  // The new pot redraws the button while its dialog is open.
  const pot = await page.locator(".jackpot").innerText();
  await dev.send("bob", { type: "sponsor", amount: `${10n ** 18n}` });
  await page
    .locator(".jackpot")
    .filter({ hasNotText: new RegExp(`^${pot}$`) })
    .waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.getByRole("button", { name: "Sponsor the pot" }).and(page.locator(":focus")).waitFor();
});
