// Seasons, tables of friends, and being told of a ladder's fights. The tests share one game, in order.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { holdChain } from "../support/chain.js";
import { until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { startSeeded } from "../support/seeded.js";
import { scrollsSideways } from "./arena.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { cardsOf } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const SEASON = 28 * 86400;
const STRANGER = `0x${"ab".repeat(20)}`;

const [dev, browser] = await Promise.all([startSeeded(), launch()]);
after(() => Promise.all([browser.close(), dev.stop()]));
const game = keeperless(dev);
const { alice, bob, charlie, dave } = dev.accounts;
await dev.mint("alice", "natomon", 20);
// A fight between cards of very different might changes no rating, so these are from the middle.
const monsters = (await cardsOf(dev, "alice", { kind: "monster", sort: "hp" })).slice(3).map(({ id }) => id);
const decks = { alice: monsters[0], bob: monsters[1], charlie: monsters[2] };
await game.send("alice", { type: "transfer", id: decks.bob, to: bob.ss58 });
await game.send("alice", { type: "transfer", id: decks.charlie, to: charlie.ss58 });
for (const name of /** @type {const} */ (["alice", "bob", "charlie", "alice"])) await fight(name);

/** @param {keyof typeof decks} name */
function enter(name) {
  return game.send(name, { type: "enter_ladder", set: "natomon", deck: `${decks[name]}` });
}

/**
 * The fight as the index has it. An entry that meets nobody gives the API's error.
 * @param {keyof typeof decks} name
 */
async function fight(name) {
  const { request } = await enter(name);
  await game.settle();
  return dev.call(`/v1/ladder/fights/${request}`);
}

/** @param {Page} page @param {string} name */
const region = (page, name) => page.getByRole("region", { name, exact: true });
/** @param {Page} page */
const away = (page) => region(page, "While you were away");
/** @param {string} address */
const nameOf = (address) => Object.values(dev.accounts).find((it) => it.address === address)?.name ?? "";
/** @param {number} change */
const signed = (change) => (change > 0 ? `+${change}` : `−${-change}`);
/** @returns {Promise<{address: string, rank: number, elo: number}[]>} */
const standings = async (query = "") => (await dev.call(`/v1/leaderboard?by=ladder${query}`)).items;
/** @param {Page} page */
const listed = (page) => new URL(page.url()).searchParams.get("accounts")?.split(",");

/**
 * Waits until the page's table, or its list of those with no result, has just these accounts, in order.
 * @param {import("playwright-core").Locator} part
 * @param {{address: string}[]} accounts
 */
async function shows(part, accounts) {
  const expected = accounts.map(({ address }) => address).join();
  const shown = () =>
    part.locator(".player").evaluateAll((all) => all.map((it) => it.getAttribute("title")).join());
  await until(async () => (await shown()) === expected, `the page to show ${expected}`);
}

/** @param {Page} page @param {{rank: number, elo: number}} place */
async function showsPlace(page, { rank, elo }) {
  await page.locator("dt:text-is('Your place') + dd").getByText(`#${rank}`).waitFor();
  await page.locator("dt:text-is('Your rating') + dd").getByText(`${elo}`).waitFor();
}

/** Waits until the page has looked for results among all that the index has. @param {Page} page */
async function caughtUp(page) {
  const [{ id }] = (await dev.call("/v1/activity?type=ladder_fought&limit=1")).items;
  await until(async () => (await memory(page))?.mark >= id, "the browser to catch up");
}

/** @param {Page} page */
function memory(page) {
  const key = () => Object.keys(localStorage).find((it) => it.startsWith("chimera.seen."));
  return page
    .evaluate(key)
    .then((it) => page.evaluate((key) => JSON.parse(localStorage[key] ?? "null"), it ?? ""));
}

test("the ladder is the first board, with the time left, a place beyond the first page, and a chart", async (t) => {
  const [first, , last] = await standings();
  const { page } = await devPlayer(t, browser, dev, nameOf(last.address), { phone: true });
  await page.route("**/v1/leaderboard?*limit=25", (route) =>
    route.continue({ url: route.request().url().replace("limit=25", "limit=1") }),
  );
  await page.goto("/leaderboard");
  await page.getByRole("button", { name: "Ladder", pressed: true }).waitFor();
  await region(page, "Season 1")
    .getByText(/Ends in 27 d 23 h/)
    .waitFor();
  await shows(page.getByRole("table"), [first]);
  await showsPlace(page, last);

  const { items } = await dev.call(`/v1/ladder/fights?account=${last.address}`);
  const own = (/** @type {any} */ it) => it.ratings_after[it.entrant === last.address ? 0 : 1];
  const ratings = [1500, ...items.map(own).reverse()];
  const range = `lowest ${Math.min(...ratings)}, highest ${Math.max(...ratings)}`;
  const chart = page.getByRole("img", { name: `from 1500 to ${last.elo}, ${range}` });
  const points = (await chart.locator("polyline").getAttribute("points"))?.split(" ") ?? [];
  const depths = points.map((point) => Number(point.split(",")[1]));
  assert.deepEqual(
    depths.map((depth) => 1500 + depths[0] - depth),
    ratings,
  );
  assert.equal(await scrollsSideways(page), false);
});

test("a link that names only a set is to its duels, and one with no such season says so", async (t) => {
  const { page, browseTo } = await devPlayer(t, browser, dev, "dave");
  await page.goto("/leaderboard?set=gabimon");
  for (const name of ["Duels", "Gabimon"]) await page.getByRole("button", { name, pressed: true }).waitFor();
  for (const season of ["2", "0", "last"]) {
    await browseTo("/rules");
    await browseTo(`/leaderboard?by=ladder&set=gabimon&season=${season}`);
    await page.getByRole("alert").getByText("a season that the game has not had").waitFor();
    await shows(page.getByRole("table"), await standings());
  }
  await page.getByText("Your first fight gives you a place.").waitFor();
});

test("friends are pasted in any form, stay through every board, and are shared by a link", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  const table = page.getByRole("table");
  await page.goto("/leaderboard");
  await press("Rank your friends");
  await page.getByLabel("Addresses").waitFor();
  await page.keyboard.insertText(bob.ss58);
  assert.equal(await page.getByLabel("Addresses").inputValue(), `${alice.address}\n${bob.ss58}`);
  const capitals = `0x${bob.address.slice(2).toUpperCase()}`;
  await page.getByLabel("Addresses").fill(` ${bob.ss58},${capitals}\n\n"${dave.ss58}";\t${STRANGER}, \n`);
  await press("Show their table");
  await shows(table, [bob]);
  await shows(region(page, "No result"), [dave, { address: STRANGER }]);

  await press("Add me");
  const friends = [bob.address, dave.address, STRANGER, alice.address];
  const ranked = (await standings()).filter(({ address }) => friends.includes(address));
  await shows(table, ranked);
  assert.deepEqual(await table.locator(".rank").allInnerTexts(), ["1", "2"]);
  assert.equal(await page.getByRole("button", { name: "Add me" }).count(), 0);
  const link = await page.getByLabel("Share this table of 4 accounts").inputValue();

  for (const name of ["Elementals", "Fame", "Matches", "Duels", "Gabimon"]) {
    await press(name);
    await page.getByRole("button", { name, pressed: true }).waitFor();
    await shows(
      region(page, "No result"),
      friends.map((address) => ({ address })),
    );
  }
  await press("Most cards");
  await shows(table, [alice, bob]);
  await shows(region(page, "No cards"), [dave, { address: STRANGER }]);
  assert.deepEqual(listed(page), friends);

  const friend = await visitor(t, browser, dev.site, { phone: true });
  await friend.page.goto(link);
  await shows(friend.page.getByRole("table"), ranked);
  assert.equal(await scrollsSideways(friend.page), false);
  await friend.press("Show everyone");
  await shows(friend.page.getByRole("table"), await standings());
});

test("a bad address is named and goes nowhere, and a list has a limit that fits a link", async (t) => {
  const { page, press, browseTo, traffic } = await devPlayer(t, browser, dev, "alice");
  const [box, alert] = [page.getByLabel("Addresses"), page.getByRole("alert")];
  const crowd = Array.from({ length: 51 }, (_, index) => `0x${`${index + 1}`.padStart(40, "0")}`);
  const secret = `0x${"c4".repeat(32)}`;
  await page.goto("/leaderboard");
  await press("Rank your friends");
  for (const [typed, problem] of [
    [`${alice.ss58} bob`, "Entry 2, “bob”: That is not an address."],
    [`${secret}\n${bob.ss58}`, "Entry 1, “0xc4c4…c4c4”: A hex address has 40 digits, and that has 64."],
    [crowd.join("\n"), "A list holds up to 50 accounts, and this has 51."],
  ]) {
    await box.fill(typed);
    await press("Show their table");
    await alert.getByText(problem).waitFor();
    assert.equal(await box.inputValue(), typed);
    const stored = await page.evaluate(() => JSON.stringify([location.href, localStorage, sessionStorage]));
    assert.ok(![stored, ...traffic].join().includes(secret));
  }
  await box.fill([...crowd.slice(2), bob.ss58, bob.address].join(" "));
  await press("Show their table");
  await page.reload();
  await shows(page.getByRole("table"), [bob]);
  assert.equal(await region(page, "No result").getByRole("listitem").count(), 49);

  await browseTo(`/leaderboard?accounts=${charlie.ss58},${bob.address.slice(0, 30)}`);
  await alert.getByText("Part of this link's list is left out. Entry 2").waitFor();
  await shows(page.getByRole("table"), [charlie]);
});

test("both sides are told of a fight with their rating's change, and the feed and the table follow it", async (t) => {
  const names = /** @type {const} */ (["alice", "bob", "charlie"]);
  /** @type {Record<string, Page>} */
  const pages = {};
  for (const name of names) {
    pages[name] = (await devPlayer(t, browser, dev, name)).page;
    await pages[name].goto(name === "charlie" ? "/" : "/leaderboard");
    await caughtUp(pages[name]);
  }
  const { id, rival, winner, rating_changes } = await fight("charlie");
  assert.notEqual(rating_changes[0], 0);
  const [won, lost] = [`won ladder fight #${id} against`, `lost ladder fight #${id} to`];
  const [his, theirs] = winner === 0 ? [won, lost] : [lost, won];
  const defender = pages[nameOf(rival)];
  await away(pages.charlie)
    .getByText(`You ${his} ${nameOf(rival)}. Rating ${signed(rating_changes[0])}.`)
    .waitFor();
  await away(defender)
    .getByText(`Your seat ${theirs} charlie. Rating ${signed(rating_changes[1])}.`)
    .waitFor();
  const feed = region(pages.charlie, "Happening now");
  await feed.getByText(`charlie ${his} ${nameOf(rival)}`).waitFor();
  await feed.getByText("alice took a seat on the Natomon ladder").waitFor();
  for (const place of (await standings()).filter(({ address }) => address !== charlie.address))
    await showsPlace(pages[nameOf(place.address)], place);

  await away(defender)
    .getByRole("link", { name: `ladder fight #${id}` })
    .click();
  await region(defender, "Replay").waitFor();
  await defender.getByRole("link", { name: "My cards" }).click();
  await region(defender, "Your results").getByText(`Your seat ${theirs} charlie.`).waitFor();
  await region(defender, "Ladder")
    .getByText(`Defence #${id}: ${winner === 1 ? "beat" : "lost to"} charlie`)
    .waitFor();
  assert.equal(await away(defender).getByText(`#${id} `).count(), 0);
});

test("a fight that was watched before the index had it is not told again", async (t) => {
  const { page, browseTo } = await devPlayer(t, browser, dev, "charlie");
  const { request } = await enter("charlie");
  await game.skip(2);
  const trial = { account: dave.ss58, action: { type: "settle" } };
  await until(async () => !(await dev.call("/play/quote", trial)).error, "the round");
  await page.goto(`/ladder/${request}`);
  await caughtUp(page);
  const { unseen } = await memory(page);
  const chain = await holdChain(t, dev);
  const settling = dev.send("dave", trial.action);
  await until(async () => (await dev.rpc("author_pendingExtrinsics")).length === 1, "it to be sent");
  const block = await chain.include();
  await until(async () => (await memory(page)).watched.includes(`/ladder/${request}`), "the page to note it");
  await browseTo("/mint");
  await chain.finalize(block);
  await settling;
  await dev.indexed(`/v1/ladder/fights/${request}`, () => true);
  await caughtUp(page);
  assert.deepEqual((await memory(page)).unseen, unseen);
});

test("what an earlier release remembered is still told, beside a draw since", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "alice");
  const { genesis_hash, contract } = await dev.call("/play/config");
  const [latest, before] = (await dev.call(`/v1/accounts/${alice.address}/inbox`)).items;
  const loss = { id: 1, path: "/duels/7", outcome: "lost", other: bob.address, lostStake: `${10n ** 18n}` };
  const stored = { version: 1, mark: before.event.id, since: before.event.time, unseen: [loss], watched: [] };
  const key = `chimera.seen.${genesis_hash}.${contract}.${alice.address}`;
  await page.addInitScript(([key, text]) => void (localStorage[key] ??= text), [key, JSON.stringify(stored)]);
  // A draw is too rare to wait for.
  await page.route("**/inbox?*", async (route) => {
    const json = await (await route.fetch()).json();
    for (const item of json.items)
      Object.assign(item, { about: "defence", outcome: "drawn", rating_change: 0 });
    await route.fulfill({ json });
  });
  await page.goto("/mint");
  const draw = `Your seat drew ladder fight #${latest.number} with ${nameOf(latest.other)}. Rating unchanged.`;
  await away(page).getByText(draw).waitFor();
  await away(page).getByText("You lost duel #7 to bob. It cost you your stake of 1 DEV.").waitFor();
  assert.equal(await away(page).getByRole("listitem").count(), 2);
});

test("an open page moves on to the next season, and the last one's places are kept", async (t) => {
  const { page, browseTo } = await devPlayer(t, browser, dev, "alice");
  const table = page.getByRole("table");
  const friends = [alice.address, bob.address, charlie.address];
  await browseTo("/ladder?set=natomon");
  await region(page, "Season 1").waitFor();
  await browseTo(`/leaderboard?accounts=${friends}`);
  const final = await standings();
  const hers = final.find(({ address }) => address === alice.address) ?? assert.fail();
  await shows(table, final);

  await game.skip(SEASON);
  await region(page, "Season 2").getByText("Your first fight gives you a place.").waitFor();
  await page.getByText("Nobody is ranked here yet.").waitFor();
  const { ratings_after, rating_changes } = await fight("alice");
  assert.equal(ratings_after[0] - rating_changes[0], 1500);
  await shows(table, await standings());
  await page.getByRole("img", { name: `Rating over 1 fight: from 1500 to ${ratings_after[0]}` }).waitFor();

  await page.getByRole("combobox", { name: "Season" }).selectOption({ label: "Season 1" });
  await region(page, "Season 1")
    .getByText(/^Ran from .* to /)
    .waitFor();
  await shows(table, final);
  await showsPlace(page, hers);
  assert.deepEqual(listed(page), friends);

  await browseTo("/ladder?set=natomon");
  await region(page, "Season 2").waitFor();
  await browseTo(`/accounts/${alice.address}`);
  await page.getByRole("row", { name: new RegExp(`^Natomon, season 2 \\d ${ratings_after[0]}`) }).waitFor();
  await page
    .getByRole("row", { name: `Natomon, season 1 ${hers.rank} ${hers.elo}` })
    .getByRole("link")
    .click();
  await region(page, "Season 1").waitFor();
  await shows(table, final);
});
