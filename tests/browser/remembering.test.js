// A player's own pages: they show cards from the best block, keep views and forms, and tell what was missed.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { after, test } from "node:test";
import { exchange } from "../interop/schema-matches.js";
import { holdChain } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { MatchClient, acceptSeat, formatAmount, openSeat, seatFacts } from "../support/wasm.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { acceptDuel, cardButton, cardsOf, openDuel, pick } from "./scenes.js";

/** @typedef {import("playwright-core").Page} Page */

const TOKEN = 10n ** 18n;
const LAST_CALL_BLOCKS = 30;

const [dev, browser] = await Promise.all([startDev({ keeper: false }), launch()]);
after(() => Promise.all([browser.close(), dev.stop()]));
const game = keeperless(dev);
const { alice, bob, charlie, dave, eve } = dev.accounts;
const elementals = await game.mint("alice", "elemental", 20);
const [hers] = await game.mint("alice", "gabimon");
const [his] = await game.mint("bob", "gabimon");

/**
 * @param {import("node:test").TestContext} t
 * @param {string} name
 */
const player = (t, name) => devPlayer(t, browser, dev, name);
/** @param {Page} page */
const away = (page) => page.getByRole("region", { name: "While you were away" });
/** @param {Page} page */
const collection = (page) => page.getByRole("region", { name: "Collection" });
/** @param {string | bigint} amount */
const tokens = (amount) => `${formatAmount(`${amount}`)} DEV`;

/**
 * Waits until the page has looked for results among all that the index has.
 * @param {Page} page
 * @param {string} address
 */
async function caughtUp(page, address) {
  const [{ id }] = (await dev.call(`/v1/activity?account=${address}&limit=1`)).items;
  await remembers(page, ({ mark }) => mark >= id);
}

/**
 * Waits until the browser's memory of seen results passes the test.
 * @param {Page} page
 * @param {(memory: {mark: number, watched: string[]}) => boolean} passes
 */
async function remembers(page, passes) {
  const stored = () => Object.entries(localStorage).filter(([key]) => key.startsWith("chimera.seen."));
  await until(
    async () => (await page.evaluate(stored)).some(([, it]) => passes(JSON.parse(it))),
    "the browser to remember it",
  );
}

/** Alice's duel against Bob, as the index has it once it is fought. */
async function fight() {
  const duel = await openDuel(dev, "alice", "gabimon", `${hers}`, { stake: `${2n * TOKEN}` });
  await acceptDuel(dev, "bob", duel, `${his}`);
  await game.settle();
  return dev.call(`/v1/duels/${duel}`);
}

/**
 * @param {string} seller
 * @param {string} buyer
 * @param {number} id
 */
async function sell(seller, buyer, id) {
  await game.send(seller, { type: "offer", id, price: `${TOKEN}` });
  await game.send(buyer, { type: "buy", id, price: `${TOKEN}`, wear: 0 });
}

test("the home page has its hero before the game starts, and then asks for nothing", async (t) => {
  const { page, traffic } = await visitor(t, browser, dev.site, { direct: true });
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => void page.route("**/play_bg*.wasm", hold, { times: 1 }));
  await page.goto("/", { waitUntil: "commit" });
  await page.getByRole("link", { name: "Play now" }).waitFor();
  await (await held).continue();
  await page.getByRole("region", { name: "Happening now" }).getByText("bob minted").waitFor();
  await page.getByRole("list", { name: "Cards" }).getByText(`#${his}`).waitFor();

  // The first visit signs Alice in, and looks for her results and her cards.
  const ladder = page.getByRole("link", { name: "Fight on the ladder" });
  await Promise.all([caughtUp(page, alice.address), ladder.waitFor()]);
  traffic.length = 0;
  await page.reload();
  await ladder.waitFor();
  await page.getByRole("region", { name: "Happening now" }).getByText("bob minted").waitFor();
  await page.waitForLoadState("networkidle");
  const paths = traffic.map((sent) => new URL(sent.split(" ")[0]).pathname);
  const asked = paths.filter((path) => /^\/(v1|play)\//.test(path) && !path.endsWith(".svg"));
  assert.deepEqual(asked, []);
});

test("an account's set and page, and the leaders' board, outlast Back and a reload", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site);
  await page.goto(`/accounts/${alice.address}`);
  await press("Elementals");
  await collection(page).getByRole("button", { name: "Next page" }).click();
  const oldest = collection(page).getByRole("link", { name: new RegExp(`#${elementals[0]}\\b`) });
  await oldest.click();
  await page.getByRole("heading", { name: "Ownership" }).waitFor();
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await oldest.waitFor();
    await collection(page).getByText("Page 2").waitFor();
    await page.getByRole("button", { name: "Elementals", pressed: true }).waitFor();
  }
  assert.equal(new URL(page.url()).search, "?set=elemental");

  await page.goto("/leaderboard");
  await press("Most cards");
  await page.getByRole("table").getByRole("link", { name: "bob" }).click();
  await page.getByRole("heading", { level: 1, name: "bob" }).waitFor();
  await page.goBack();
  await page.getByRole("columnheader", { name: "Cards" }).waitFor();
});

test("the mint's count outlasts a new guest and a reload, and is priced once tokens come", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site, { faults: true });
  const pack = page.getByRole("form", { name: "Natomon" });
  await page.goto("/mint");
  await pack.getByLabel("How many").fill("3");
  await page.getByRole("combobox", { name: "Account" }).selectOption({ label: "Signed out" });
  await press("Play as guest");
  await press("Make the account");
  await page.getByText("Your account has no tokens.").waitFor();
  assert.equal(await pack.getByLabel("How many").inputValue(), "3");
  await page.reload();
  await pack.getByText("plus the chain's fee").waitFor();
  assert.equal(await pack.getByLabel("How many").inputValue(), "3");
  await press(/^Get /);
  await pack.getByText("at most, with the chain's fee").waitFor();
});

test("the forge's recipe and picks, and a gift to the pot, outlast a reload", async (t) => {
  const { page, press, browseTo } = await player(t, "alice");
  await page.goto("/forge");
  await press("Evolution");
  await pick(page, ...elementals.slice(0, 3));
  await page.reload();
  for (const id of elementals.slice(0, 3)) await cardButton(page, id, true).waitFor();

  await browseTo("/tournaments");
  await press("Sponsor the pot");
  await page.getByLabel("Amount").fill("0.25");
  await page.reload();
  await press("Sponsor the pot");
  assert.equal(await page.getByLabel("Amount").inputValue(), "0.25");
  await press("Sponsor");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await press("Sponsor the pot");
  assert.equal(await page.getByLabel("Amount").inputValue(), "");
});

test("each empty list offers a way on", async (t) => {
  const { page, browseTo } = await player(t, "eve");
  const lists = [`/accounts/${eve.address}`, "/forge", "/tournaments", "/leaderboard?by=match_elo"];
  for (const path of [...lists, `/accounts/${bob.address}?set=natomon`]) {
    await browseTo(path);
    await page.waitForFunction(
      () => document.querySelector("main .empty") && !document.querySelector(".loading"),
    );
    assert.deepEqual(await page.locator("main .empty:not(:has(a))").allInnerTexts(), [], path);
  }
});

test("a card shows from the best block, marked until it is final, and stays as the index takes over", async (t) => {
  const [gift] = await game.mint("charlie", "elemental");
  const { request } = await game.send("dave", { type: "mint", set: "natomon", count: 2 });
  await game.skip(2);
  const [giver, { page }] = [await player(t, "charlie"), await player(t, "dave")];
  await Promise.all([
    giver.page.goto(`/accounts/${charlie.address}`),
    page.goto(`/accounts/${dave.address}`),
  ]);
  await Promise.all([
    collection(giver.page).getByText(`#${gift}`).waitFor(),
    page.getByText("No cards here yet.").waitFor(),
  ]);
  const trial = { account: eve.ss58, action: { type: "settle" } };
  await until(async () => !(await dev.call("/play/quote", trial)).error, "the round");

  const chain = await holdChain(t, dev);
  const sent = [
    dev.send("eve", trial.action),
    dev.send("charlie", { type: "transfer", id: gift, to: dave.address }),
  ];
  await until(async () => (await dev.rpc("author_pendingExtrinsics")).length === 2, "both to be sent");
  const block = await chain.include();
  const tiles = collection(page).getByRole("listitem");
  await tiles.filter({ hasText: "Not final yet" }).nth(2).waitFor();
  await collection(giver.page).getByText("On its way out").waitFor();
  assert.equal((await dev.call(`/v1/requests/${request}`)).status, "pending");

  const shown = await tiles.evaluateAll((all) => all.map((tile) => ((tile.dataset.early = "true"), tile.id)));
  await chain.finalize(block);
  await Promise.all(sent);
  await tiles.getByRole("link").nth(2).waitFor();
  await giver.page.getByText("No cards here yet.").waitFor();
  assert.equal(await page.getByText("Not final yet").count(), 0);
  // A tile that had left the page for a moment would have lost its mark.
  assert.deepEqual(
    [shown.length, await tiles.count(), await page.locator("[data-early]").count()],
    [3, 3, 3],
  );
});

test("feeds name the players and the seller, and tell the seller's own share", async (t) => {
  const { id, winner } = await fight();
  await sell("alice", "bob", elementals[19]);
  const [{ royalty }] = (await dev.call("/v1/activity?type=sold")).items;
  const { page } = await player(t, "alice");
  await page.goto("/");
  const feed = page.getByRole("region", { name: "Happening now" });
  const names = ["alice", "bob"];
  for (const line of [
    `bob accepted duel #${id} from alice`,
    `${names[winner]} won duel #${id} against ${names[1 - winner]}`,
    `alice offered card #${elementals[19]} at 1 DEV`,
    `for 1 DEV, of which you got ${tokens(TOKEN - BigInt(royalty))}`,
  ])
    await feed.getByText(line).waitFor();
});

test("results are told with their amounts, and kept until they are opened or dismissed", async (t) => {
  const { page, press, traffic } = await player(t, "alice");
  await page.goto("/rules");
  await press("Dismiss these results");
  assert.equal(await away(page).count(), 0);
  await page.goto("about:blank");

  const duel = await fight();
  const lapsed = await openDuel(dev, "alice", "gabimon", `${hers}`, { stake: `${TOKEN}`, lifetime: 600 });
  await game.skip(700);
  await game.send("eve", { type: "close_duel", duel: lapsed });
  await sell("alice", "bob", elementals[18]);
  await game.draw();
  const [refund] = (await dev.call(`/v1/duels/${lapsed}`)).payouts;

  await page.goto("/mint");
  await press("Show 2 more");
  const result =
    duel.winner === 0
      ? `You won duel #${duel.id} against bob. ${tokens(duel.payouts[0])} went to your credit.`
      : `You lost duel #${duel.id} to bob. It cost you your stake of 2 DEV.`;
  for (const line of [
    result,
    `Your offer of duel #${lapsed} ended unaccepted. ${tokens(refund)} went to your credit.`,
    new RegExp(`You sold card #${elementals[18]} to bob. 0\\.9\\d* DEV went to your credit`),
    /took a prize in tournament #\d+\. .* DEV went to your credit/,
  ])
    await away(page).getByText(line).waitFor();

  await away(page)
    .getByRole("link", { name: `duel #${duel.id}` })
    .click();
  await page.getByRole("region", { name: "Replay" }).waitFor();
  traffic.length = 0;
  await page.goto("/mint");
  await press("Show 1 more");
  assert.equal(await away(page).getByRole("listitem").count(), 3);
  assert.ok(!traffic.join().includes("/inbox"), "nothing has happened since the mark");
  await press("Dismiss these results");
  await page.reload();
  await page.getByRole("form", { name: "Natomon" }).waitFor();
  assert.equal(await away(page).count(), 0);
});

test("a first visit tells the five latest results, and one that was watched is not told", async (t) => {
  for (const id of elementals.slice(12, 18)) await sell("alice", "bob", id);
  const { page, press, browseTo } = await player(t, "alice");
  await page.goto("/mint");
  await press("Show 3 more");
  const told = await away(page).getByRole("link", { name: /^card/ }).allInnerTexts();
  assert.deepEqual(
    told,
    elementals
      .slice(13, 18)
      .map((id) => `card #${id}`)
      .reverse(),
  );
  await press("Dismiss these results");

  const duel = await openDuel(dev, "alice", "gabimon", `${hers}`);
  await acceptDuel(dev, "bob", duel, `${his}`);
  await game.skip(2);
  const trial = { account: eve.ss58, action: { type: "settle" } };
  await until(async () => !(await dev.call("/play/quote", trial)).error, "the round");
  await browseTo(`/duels/${duel}`);
  const chain = await holdChain(t, dev);
  const settling = dev.send("eve", trial.action);
  await until(async () => (await dev.rpc("author_pendingExtrinsics")).length === 1, "it to be sent");
  const block = await chain.include();
  await page.getByRole("region", { name: "Replay" }).waitFor();
  // The page may read the result a moment before the feed tells of it, and only then is it noted.
  await remembers(page, ({ watched }) => watched.includes(`/duels/${duel}`));
  await browseTo("/mint");
  await chain.finalize(block);
  await settling;
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "fought");
  await caughtUp(page, alice.address);
  assert.equal(await away(page).count(), 0);
});

test("a player who forfeited a match while away is told what it cost", async (t) => {
  const decks = [];
  for (const name of ["charlie", "dave"]) {
    await game.mint(name, "natomon", 20);
    decks.push(`${(await cardsOf(dev, name, { kind: "monster" }))[0].id}`);
  }
  const terms = {
    stake: `${3n * TOKEN}`,
    opponent: dave.address,
    might_cap: 99_999,
    window: 120,
    lifetime: 600,
  };
  const opening = openSeat(dev.contract, charlie.address, decks[0], terms, randomBytes(32));
  await game.send("charlie", opening.action);
  const { id } = await dev.call(`/play/match-of/${charlie.address}/${seatFacts(opening.seat).key}`);
  const { offer } = await dev.call(`/play/matches/${id}`);
  const acceptance = acceptSeat(dev.contract, dave.address, decks[1], id, offer, randomBytes(32));
  await game.send("dave", acceptance.action);
  const { sighting } = await dev.call(`/play/matches/${id}?held=0`);
  const clients = [opening, acceptance].map(
    ({ seat }) => new MatchClient(dev.contract, id, seat, randomBytes(32)),
  );
  for (const client of clients) client.setConnected(true);
  for (const client of clients) client.see(sighting, 0);
  exchange(clients);
  await game.send("dave", clients[1].plan(60_000)?.offer ?? assert.fail("no hurry is offered"));
  await game.skip(terms.window + 1);
  await game.send("dave", { type: "close_match", id });
  for (let block = 0; block < LAST_CALL_BLOCKS; block++)
    await dev.rpc("engine_createBlock", true, true, null);
  await game.send("dave", { type: "close_match", id });

  for (const [name, told] of Object.entries({
    charlie: `You ran out of time, and forfeited match #${id} to dave. It cost you your stake of 3 DEV.`,
    dave: `You won match #${id}, as charlie ran out of time.`,
  })) {
    const { page } = await player(t, name);
    await page.goto("/");
    await away(page).getByText(told).waitFor();
    await page.getByRole("main").getByText(`charlie forfeited match #${id} to dave`).waitFor();
  }
});

test("what waits for a player comes from their inbox, and changes as a deadline passes", async (t) => {
  const duel = await openDuel(dev, "alice", "gabimon", `${hers}`, { opponent: eve.address, lifetime: 600 });
  const [opener, invited] = [await player(t, "alice"), await player(t, "eve")];
  const [herTasks, evesTasks] = [opener, invited].map(({ page }) =>
    page.getByRole("region", { name: "Waiting for you" }).getByText(`Duel #${duel} `),
  );
  await opener.page.goto(`/accounts/${alice.address}`);
  await invited.page.goto(`/accounts/${eve.address}`);
  await evesTasks.getByText("invites you, and expires in").waitFor();
  await opener.page.getByRole("region", { name: "Your results" }).getByText("You sold").first().waitFor();
  assert.equal(await herTasks.count(), 0);

  await game.skip(700);
  await herTasks.getByText("pays you when you close it.").waitFor();
  await evesTasks.waitFor({ state: "detached" });
  await game.send("ferdie", { type: "close_duel", duel });
  await herTasks.waitFor({ state: "detached" });
});
