// The ladder's pages, on a game that is settled only when a test says so. The tests share that game, in order.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { holdChain, meter } from "../support/chain.js";
import { until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { chimera } from "../support/programs.js";
import { startSeeded } from "../support/seeded.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { acquire, pick } from "./scenes.js";

/** @import { Page } from "playwright-core" */

const DAY = 86400;

const [dev, browser] = await Promise.all([startSeeded(), launch()]);
after(() => Promise.all([browser.close(), dev.stop()]));
const game = keeperless(dev);
const { alice, bob } = dev.accounts;
const MONSTERS = { set: /** @type {const} */ ("natomon"), kind: "monster" };
const hers = await acquire(dev, "alice", MONSTERS, 3);
await acquire(dev, "alice", { set: "natomon", kind: "item" });
const his = await acquire(dev, "bob", MONSTERS, 5);
await dev.mint("eve", "elemental", 2);

/** @param {Page} page @param {string} name */
const region = (page, name) => page.getByRole("region", { name, exact: true });
/** @param {Page} page */
const fightButton = (page) => page.getByRole("button", { name: "Fight", exact: true });
/**
 * This game's clock is far behind the beacon's, so a request soon counts as late.
 * @param {Page} page
 */
const awaitsDice = (page) =>
  page
    .getByRole("main")
    .getByText(/beacon gives the result|result is late/)
    .waitFor();
/** @param {string} deck */
const cardsIn = (deck) => (deck.match(/\d+/g) ?? []).map(Number);
const seats = async () => (await dev.call("/v1/ladder?set=natomon")).items;
const latestFight = async () => (await dev.call("/v1/ladder/fights?limit=1")).items[0];

/** @param {Page} page */
async function shownCards(page) {
  await fightButton(page).waitFor();
  const captions = await page.getByRole("list", { name: "Your deck" }).locator(".traits").allInnerTexts();
  return captions.map((caption) => cardsIn(caption)[0]);
}

/**
 * Sends an entry behind the site's back, with one of Bob's monsters, and gives its id.
 * @param {string} name
 * @param {number} card
 */
async function enter(name, card) {
  if (name !== "bob") await game.send("bob", { type: "transfer", id: card, to: dev.accounts[name].ss58 });
  return (await game.send(name, { type: "enter_ladder", set: "natomon", deck: `${card}` })).request;
}

/**
 * Settles the queue's head in a block that is not final, and so not indexed, until the result is called.
 * @param {import("node:test").TestContext} t
 */
async function settleUnfinalized(t) {
  await game.skip(2);
  const trial = { account: dev.accounts.ferdie.ss58, action: { type: "settle" } };
  await until(async () => !(await dev.call("/play/quote", trial)).error, "the round");
  const [chain, usage] = [await holdChain(t, dev), await meter(dev, trial.account)];
  const settling = game.send("ferdie", trial.action);
  await until(async () => (await usage()).transactions > 0, "the settlement to reach the pool");
  const block = await chain.include();
  return () => Promise.all([chain.finalize(block).then(chain.release), settling]);
}

/**
 * The lines of a fight's result, as the index has it.
 * @param {{rating_changes: number[], ratings_after: number[]}} fight
 */
function ratingsOf({ rating_changes, ratings_after }) {
  const signed = (/** @type {number} */ change) => `${change > 0 ? "+" : ""}${change}`.replace("-", "−");
  return rating_changes.map((change, side) => `${signed(change)} rating, to ${ratings_after[side]}`);
}

test("whoever can't enter is told what they lack, and the home page does not offer it", async (t) => {
  const { page, press, browseTo } = await devPlayer(t, browser, dev, "eve");
  await page.goto("/ladder?set=gabimon");
  await page.getByText("Gabimon have no ladder.").waitFor();
  await page.getByText("This ladder takes a Natomon monster, and you have none.").waitFor();
  await press("Elementals");
  await page.getByText("This ladder takes a squad of 3 Elementals, and you have 2.").waitFor();
  assert.equal(await page.getByRole("link", { name: "Open a pack" }).getAttribute("href"), "/mint#elemental");
  await browseTo("/");
  await region(page, "Fresh from the pack").getByRole("link").first().waitFor();
  assert.equal(await page.locator(".hero .button:visible").first().innerText(), "Play now");

  await browseTo("/ladder");
  await page.getByRole("combobox", { name: "Account" }).selectOption("Signed out");
  await page.getByText("to fight on the ladder").waitFor();
  await region(page, "Seats").getByText("Every seat is free.").waitFor();
});

test("on an empty ladder a deck only takes a seat, which is said before paying and after", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "bob");
  await page.goto("/ladder");
  await page.getByText("There is nobody to meet yet, so your deck only takes a seat.").waitFor();
  await press("Take a seat");
  await awaitsDice(page);
  await game.settle();
  await page.getByText("There was nobody to meet, so your deck only took a seat.").waitFor();
  assert.equal(new URL(page.url()).pathname, `/ladder/${(await seats())[0].id}`);

  await page.getByRole("link", { name: "See the ladder" }).click();
  await region(page, "Seats").getByText("Your seat").waitFor();
  // A player never meets their own seat.
  await page.getByRole("button", { name: "Take a seat" }).waitFor();
});

test("from the home page, one button pays once and leads to the replay, ahead of the index", async (t) => {
  await enter("bob", his[0]);
  await enter("charlie", his[1]);
  await enter("dave", his[2]);
  await enter("eve", his[3]);
  await game.settle();
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  const usage = await meter(dev, alice.ss58);
  await page.goto("/");
  await page.locator(".hero .button:visible").first().getByText("Fight on the ladder").click();

  const shown = await shownCards(page);
  const [suggested] = await chimera(
    dev.dir,
    ...["deck", "suggest", "natomon", "--against", "ladder", "--as", "alice"],
  );
  assert.deepEqual(shown, cardsIn(suggested.deck));
  const seated = await seats();
  const expected = suggested.estimate.rivals.map((/** @type {any} */ { seat, win_percent }) => {
    const { account, might } = seated.find((/** @type {any} */ { id }) => id === seat);
    const name = Object.values(dev.accounts).find(({ address }) => address === account)?.name;
    return `${name} Might ${might.toLocaleString("en")} You win ${win_percent}%`;
  });
  const rivals = await region(page, "Likely rivals").getByRole("listitem").allInnerTexts();
  assert.deepEqual([seated.length, rivals.length], [4, 3]);
  assert.deepEqual(
    rivals.map((text) => text.trim().replace(/\s+/g, " ")),
    expected,
  );
  await page.getByText(`Chance to win: ${suggested.estimate.win_percent}%`).waitFor();
  await page.getByText("at most, with the chain's fee").waitFor();

  await fightButton(page).dblclick();
  await awaitsDice(page);
  await page.reload();
  await awaitsDice(page);
  assert.equal(await fightButton(page).count(), 0);
  const finalize = await settleUnfinalized(t);
  await region(page, "Replay").waitFor();
  await press("Skip to the result");
  await region(page, "Result").getByText("Rated once it is final").first().waitFor();

  await finalize();
  const fight = await latestFight();
  assert.deepEqual([fight.entrant, cardsIn(fight.decks[0])], [alice.address, shown]);
  assert.equal((await usage()).transactions, 1);
  for (const rating of ratingsOf(fight)) await region(page, "Result").getByText(rating).first().waitFor();
  const verdict = ["You won!", "You lost", "It is a draw"][fight.winner ?? 2];
  assert.equal(await region(page, "Result").getByRole("heading").innerText(), verdict);

  await page.getByRole("link", { name: "Fight again" }).click();
  await fightButton(page).waitFor();
  await region(page, "Latest fights")
    .getByRole("link", { name: `Fight #${fight.id}` })
    .waitFor();
  await region(page, "Season 1").getByText("Your place").waitFor();
});

test("the deck holds still while the seats and the cards change, and a lost reply pays once", async (t) => {
  const { page, press, trayShows } = await devPlayer(t, browser, dev, "charlie", { faults: true });
  const usage = await meter(dev, dev.accounts.charlie.ss58);
  await page.goto("/ladder");
  assert.deepEqual(await shownCards(page), [his[1]]);
  await page.getByText("at most, with the chain's fee").waitFor();
  const offset = () =>
    fightButton(page).evaluate(
      (it) => it.getBoundingClientRect().top - (it.closest("main")?.getBoundingClientRect().top ?? NaN),
    );
  const before = await offset();

  await game.send("bob", { type: "transfer", id: his[4], to: dev.accounts.charlie.ss58 });
  const newest = await enter("bob", his[0]);
  await game.settle();
  await region(page, "Seats").locator(`[href="/ladder/${newest}"]`).waitFor();
  await page.getByRole("button", { name: "Suggest again" }).waitFor();
  assert.deepEqual([await shownCards(page), await offset()], [[his[1]], before]);

  await page.route("**/play/follow", (route) => route.fetch().then(() => route.abort()));
  await press("Fight");
  await trayShows("No news of it just now");
  await page.getByText("Your entry is on its way").waitFor();
  assert.equal(await fightButton(page).count(), 0);
  await page.unrouteAll({ behavior: "ignoreErrors" });
  await awaitsDice(page);
  await game.settle();
  await region(page, "Replay").waitFor();
  assert.deepEqual([cardsIn((await latestFight()).decks[0]), (await usage()).transactions], [[his[1]], 1]);
});

test("a suggestion is renewed when the player asks, or when it loses a card", async (t) => {
  // The price of a deck is refused once one of its cards has gone.
  const { page, press } = await devPlayer(t, browser, dev, "bob", { faults: true });
  /** @param {string} from @param {string} to */
  const give = (from, to) => game.send(from, { type: "transfer", id: his[4], to: dev.accounts[to].ss58 });
  await page.goto("/ladder");
  await shownCards(page);
  await give("charlie", "bob");
  await press("Suggest again");
  await page.getByRole("button", { name: "Suggest again" }).waitFor({ state: "detached" });

  const [lost] = await shownCards(page);
  await game.send("bob", { type: "transfer", id: lost, to: dev.accounts.ferdie.ss58 });
  await page
    .getByRole("list", { name: "Your deck" })
    .getByText(new RegExp(`^#${lost}\\b`))
    .waitFor({ state: "detached" });
  const renewed = await shownCards(page);
  assert.ok(renewed.length > 0 && !renewed.includes(lost), `${renewed}`);
});

test("a deck of one's own is tried against the ladder, and enters it with its item's wear told", async (t) => {
  const [holder] = await acquire(dev, "alice", { ...MONSTERS, min_slots: "1" });
  const [id] = await acquire(dev, "alice", { set: "natomon", kind: "item" });
  const item = await dev.call(`/v1/cards/${id}`);
  const { page, press, browseTo } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/decks");
  await pick(page, holder, id);
  await page.getByLabel("Try it against").selectOption("The ladder");
  await page.getByText("simulated fights against its likely rivals on the ladder").waitFor();
  await press("Take it to the ladder");
  await page.getByText(`leaves ${item.name} #${id} with ${item.durability_left - 1} fights.`).waitFor();
  assert.equal(await page.getByLabel("Try it against").inputValue(), "ladder");
  await press("Use the suggested deck");
  await press("Pick another deck");
  await page.getByRole("list", { name: "Chosen cards" }).waitFor();
  await press("Fight");
  await awaitsDice(page);

  // The result of a player who has left waits for them.
  await browseTo("/rules");
  await game.settle();
  await browseTo("/ladder");
  await region(page, "Replay").waitFor();
  assert.deepEqual(cardsIn((await latestFight()).decks[0]), [holder, id]);
  assert.equal((await dev.call(`/v1/cards/${id}`)).durability_left, item.durability_left - 1);
  await page.goBack();
  await fightButton(page).waitFor();
});

test("a visitor follows an entry from its request's page to its result, and its defender sees their side", async (t) => {
  const { request } = await game.send("alice", { type: "enter_ladder", set: "natomon", deck: `${hers[0]}` });
  const { page, press } = await devPlayer(t, browser, dev, "ferdie");
  await page.goto(`/requests/${request}`);
  await page.waitForURL(`/ladder/${request}`);
  await page.getByText("alice entered the ladder.").waitFor();
  await awaitsDice(page);
  await game.settle();
  await press("Skip to the result");
  const fight = await latestFight();
  const defender = Object.values(dev.accounts).find(({ address }) => address === fight.rival)?.name;
  await page.getByText(`alice met the seat of ${defender}.`).waitFor();
  for (const rating of ratingsOf(fight)) await region(page, "Result").getByText(rating).first().waitFor();

  await page.getByRole("combobox", { name: "Account" }).selectOption(fight.rival);
  await page.getByText("alice met your seat.").waitFor();
  const verdict = ["You lost", "You won!", "It is a draw"][fight.winner ?? 2];
  await region(page, "Result").getByRole("heading", { name: verdict }).waitFor();
});

test("the index tells of entries that the chain has forgotten, and another request is no entry", async (t) => {
  const { page, browseTo } = await devPlayer(t, browser, dev, "ferdie");
  await page.goto("/ladder/1");
  await page.getByText("Request #1 is not an entry of a ladder.").waitFor();

  await page.route("**/play/requests/*", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ json: { ...(await response.json()), result: null } });
  });
  await browseTo(`/ladder/${(await latestFight()).id}`);
  await region(page, "Replay").waitFor();
  const { items } = await dev.call(`/v1/activity?type=ladder_seated&account=${bob.address}`);
  await browseTo(`/requests/${items[0].request}`);
  await page.getByText("There was nobody to meet, so the deck only took a seat.").waitFor();
  await browseTo("/ladder/2");
  await page.getByText("Request #2 is not an entry of a ladder.").waitFor();
});

test("an opened pack offers its ladder first, where its cards count before they are final", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "dave");
  const { request } = await game.send("dave", { type: "mint", set: "elemental", count: 3 });
  await page.goto(`/requests/${request}`);
  const finalize = await settleUnfinalized(t);
  await page.locator("main .button").first().getByText("Fight on the ladder").click();
  await page.getByRole("button", { name: "Take a seat" }).waitFor();
  assert.equal(await page.getByRole("list", { name: "Your deck" }).getByRole("listitem").count(), 3);
  await finalize();
});

test("a guest with no tokens is told where to get some, and then fights", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site, { faults: true, phone: true });
  await page.goto("/guest");
  await press("Play as guest");
  await press("Make the account");
  const ss58 = await region(page, "Tokens").getByLabel("Your address").inputValue();
  await game.send("alice", { type: "transfer", id: hers[1], to: ss58 });
  await page.goto("/ladder");
  await press("Fight");
  await page.getByRole("alert").getByText("Get test tokens from").waitFor();

  await press(/^Get /);
  await page.getByText("at most, with the chain's fee").waitFor();
  await press("Fight");
  await awaitsDice(page);
  await game.settle();
  await region(page, "Replay").waitFor();
  assert.deepEqual(cardsIn((await latestFight()).decks[0]), [hers[1]]);
});

test("a refund is told in the tray and on the entry's page, and the button comes back", async (t) => {
  const { page, press, trayShows, newTab } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/ladder");
  await press("Fight");
  await awaitsDice(page);
  const watching = await newTab();
  await watching.page.goto("/rules");
  await watching.followLink("Watch");
  await watching.page.getByText("You entered the ladder.").waitFor();

  await game.skip(31 * DAY);
  await chimera(dev.dir, "refund", "--as", "ferdie");
  await trayShows("so it was refunded");
  await fightButton(page).waitFor();
  await watching.page.getByRole("main").getByText("so it was refunded").waitFor();
});
