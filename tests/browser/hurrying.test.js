// A match's clock, and what a browser does for its player meanwhile: in another tab, hidden, or cut off.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { mnemonicGenerate, cryptoWaitReady } from "@polkadot/util-crypto";
import { Keyring } from "@polkadot/keyring";
import { meter } from "../support/chain.js";
import { until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { chimera } from "../support/programs.js";
import { startSeeded } from "../support/seeded.js";
import * as arena from "./arena.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";
import { pick } from "./scenes.js";

/**
 * @import { TestContext } from "node:test"
 * @import { Page, WebSocketRoute } from "playwright-core"
 */

const browser = await launch();
after(() => browser.close());
const seeded = await startSeeded();
const team = await arena.acquireTeam(seeded, "alice");
const bobsTeam = await arena.acquireTeam(seeded, "bob");
const guestsTeam = await arena.acquireTeam(seeded, "charlie");
const dev = await seeded.thaw({ keeper: false });
after(dev.stop);
const game = keeperless(dev);
const { alice, bob } = dev.accounts;
const guest = await guestHolding(guestsTeam);
/** The seconds after which a match's usual window has passed. */
const PAST_WINDOW = 301;
/** After so long, an account that needs no prompt hurries even an opponent who is connected. */
const PAST_THINKING_MS = 121_000;
const LAST_CALL_BLOCKS = 30;

/** @param {number[]} cards Charlie's. */
async function guestHolding(cards) {
  await cryptoWaitReady();
  const phrase = mnemonicGenerate();
  const ss58 = new Keyring({ type: "sr25519" }).addFromMnemonic(phrase).address;
  const [{ address }] = await chimera(dev.dir, "account", "fund", ss58);
  for (const id of cards) await game.send("charlie", { type: "transfer", id, to: ss58 });
  return { version: 1, phrase, ss58, address, created: 1, backed_up: true };
}

/** @param {TestContext} t */
async function guestPlayer(t) {
  const visit = await visitor(t, browser, dev.site);
  const stored = {
    [`chimera.guest.${guest.address}`]: JSON.stringify(guest),
    "chimera.wallet": JSON.stringify({ selected: guest.address, extensions: [] }),
  };
  await visit.page.goto("/health");
  await visit.page.evaluate((items) => void Object.assign(localStorage, items), stored);
  await visit.page.goto("/matches");
  await visit.page.getByRole("heading", { name: "Your matches" }).waitFor();
  return visit;
}

/** @param {Page} page It shows the match. */
async function passLastCall(page) {
  await page
    .getByRole("timer")
    .getByText(/^Last call\. .* more blocks/)
    .waitFor();
  for (let block = 0; block < LAST_CALL_BLOCKS; block++)
    await dev.rpc("engine_createBlock", true, true, null);
}

/**
 * Alice and Bob, each about to send a first monster in.
 * @param {TestContext} t
 * @param {import("./browser.js").VisitOptions} [bobsOptions]
 */
async function startMatch(t, stake = "0", bobsOptions) {
  const opener = await devPlayer(t, browser, dev, "alice");
  const accepter = await devPlayer(t, browser, dev, "bob", bobsOptions);
  await arena.offerMatch(opener, team, stake);
  const id = await arena.invitedTo(opener.page);
  await arena.acceptMatch(accepter, id);
  for (const { page } of [opener, accepter]) await arena.options(page).first().waitFor();
  return { id, opener, accepter };
}

/**
 * Makes it seem to a page that it has heard nothing for a while. After 30 s a player may be hurried.
 * @param {Page} page
 */
function passSilence(page, milliseconds = 31_000) {
  return page.evaluate((silence) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + silence;
  }, milliseconds);
}

/**
 * Has a player choose, hurry the opponent and leave. One who stayed would answer their own clock as
 * soon as the relay brought the opponent's move. Gives the length that the hurry recorded.
 * @param {Page} page
 * @param {number} id
 * @returns {Promise<number>}
 */
async function hurryAndLeave(page, id) {
  await arena.options(page).first().click();
  await passSilence(page, PAST_THINKING_MS);
  const { length } = await dev.indexed(`/v1/matches/${id}`, ({ late_side }) => late_side !== null);
  await page.goto("about:blank");
  return length;
}

/**
 * @param {number} id
 * @param {number} hurriedAt
 */
function answered(id, hurriedAt) {
  return dev.indexed(`/v1/matches/${id}`, ({ length, deadline }) => length > hurriedAt && deadline === null);
}

/**
 * Headless Chromium shows every tab, so a page is only told that it is hidden.
 * @param {Page} page
 * @param {boolean} hidden
 */
function setHidden(page, hidden) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

test("a link to the relay that dies in silence is replaced, and no move is paid for", async (t) => {
  const { id, opener, accepter } = await startMatch(t);
  /** @type {WebSocketRoute[]} The player's own. A page also listens as a spectator until it has its seat. */
  const links = [];
  let isDead = false;
  await accepter.page.routeWebSocket(/relay$/, (near) => {
    const far = near.connectToServer();
    const isSilent = () => isDead && near === links[0];
    near.onMessage((message) => {
      if (JSON.parse(`${message}`).pass) links.push(near);
      if (!isSilent()) far.send(message);
    });
    far.onMessage((message) => isSilent() || near.send(message));
  });
  await accepter.page.reload();
  await until(() => links.length > 0, "the player's link");
  await arena.options(accepter.page).first().waitFor();
  isDead = true;

  for (const { page } of [opener, accepter]) await arena.options(page).first().click();
  await passSilence(accepter.page, 19_000);
  await arena.log(opener.page).nth(1).waitFor();
  assert.equal(links.length, 2);
  assert.equal((await dev.call(`/play/matches/${id}`)).length, 0);
});

test("a hurried player's answer takes the place of a transaction that is stuck", async (t) => {
  const { id, opener, accepter } = await startMatch(t, "2");
  /** @type {{items: {id: number}[]}} */
  const { items: cards } = await dev.call(`/v1/cards?owner=${bob.address}&limit=20`);
  const hurriedAt = await hurryAndLeave(opener.page, id);
  await accepter.page.getByRole("timer").waitFor();

  // Blocks have room for an answer, and none for these offers, which come before it.
  await dev.rpc("dev_setBlockRoom", 500 * 1024);
  t.after(() => dev.rpc("dev_setBlockRoom", null));
  const offers = cards.map((card) => ({ id: card.id, price: `${10n ** 20n}` }));
  const action = { type: "offer_many", offers };
  const stuck = await dev.call("/play/dev/sign", { account: "bob", action });
  const usage = await meter(dev, bob.ss58);
  // It comes to the outbox as if another tab had signed it.
  const { genesis_hash, contract } = await dev.call("/play/config");
  const origin = {
    version: 1,
    account: bob.address,
    action,
    created: 0,
    since: 0,
    signer: { source: "dev" },
  };
  const progress = { stage: "signed", block: null, request: null, duel: null, due: null, error: null };
  await accepter.page.evaluate(
    ([key, entry]) => (localStorage.setItem(key, entry), dispatchEvent(new StorageEvent("storage", { key }))),
    [
      `chimera.transaction.${genesis_hash}.${contract}.${stuck.hash}`,
      JSON.stringify({ ...stuck, ...origin, ...progress }),
    ],
  );
  await accepter.trayShows(/^Sent\./);
  await arena.options(accepter.page).first().click();

  await answered(id, hurriedAt);
  assert.equal((await dev.call("/play/follow", { ...stuck, sent: true })).stage, "dropped");
  assert.equal((await usage()).transactions, 1);
});

test("a hurried player answers, and one who walks away forfeits", async (t) => {
  const { id, opener, accepter } = await startMatch(t, "2");
  const usage = await meter(dev, bob.ss58);
  const hurriedAt = await hurryAndLeave(opener.page, id);
  await accepter.page
    .getByRole("timer")
    .getByText(/^You have .* to move/)
    .waitFor();
  await arena.options(accepter.page).first().click();
  await answered(id, hurriedAt);
  await opener.page.goto(`/matches/${id}`);
  await arena.log(opener.page).nth(1).waitFor();
  for (const { page } of [opener, accepter]) await page.getByRole("timer").waitFor({ state: "hidden" });
  assert.equal((await usage()).transactions, 1);

  await accepter.page.goto("about:blank");
  await opener.page.getByText("Not connected").waitFor();
  await arena.options(opener.page).first().click();
  await opener.page.getByText("Waiting for your opponent.").waitFor();
  await passSilence(opener.page);
  await opener.page
    .getByRole("timer")
    .getByText(/^bob has .* to move, or the match is forfeit/i)
    .waitFor();

  // With no relay, and a node that no longer gives the transcript, the index has it.
  const late = await visitor(t, browser, dev.site);
  await late.page.routeWebSocket(/relay$/, (socket) => socket.close());
  await late.page.route(/held=\d+$/, (route) =>
    route.continue({ url: route.request().url().replace(/\d+$/, "9999") }),
  );
  await late.page.goto(`/matches/${id}`);
  await arena.log(late.page).nth(1).waitFor();
  await late.page.goto("about:blank");

  await game.skip(PAST_WINDOW);
  await passLastCall(opener.page);
  await arena.result(opener.page).getByText("did not move in time").waitFor();
  await arena.result(opener.page).getByText("+16 rating").waitFor();
  const { status, winner, payouts } = await dev.call(`/v1/matches/${id}`);
  assert.deepEqual([status, winner, payouts[1]], ["forfeited", 0, "0"]);
  assert.equal((await dev.call(`/v1/accounts/${alice.address}`)).credit, payouts[0]);

  await accepter.page.goto(`/matches/${id}`);
  await arena.result(accepter.page).getByRole("heading", { name: "You lost" }).waitFor();
  await accepter.page.getByRole("region", { name: "Replay" }).getByText("steps up").first().waitFor();
});

test("an opener who quit before the acceptance is refunded, as a guest hurries and closes by itself", async (t) => {
  const opener = await devPlayer(t, browser, dev, "alice");
  await arena.offerMatch(opener, team, "2");
  const id = await arena.invitedTo(opener.page);
  await opener.page.goto("about:blank");
  const creditOf = async (/** @type {string} */ address) =>
    BigInt((await dev.call(`/play/accounts/${address}`)).credit);
  const before = await creditOf(alice.address);

  const accepter = await guestPlayer(t);
  const { page } = accepter;
  const usage = await meter(dev, guest.ss58);
  await arena.acceptMatch(accepter, id);
  await page.getByText("Not connected").waitFor();
  await passSilence(page);
  await page
    .getByRole("timer")
    .getByText(/^alice has .* or both sides are refunded/i)
    .waitFor();
  await game.skip(PAST_WINDOW);
  await passLastCall(page);
  await arena.result(page).getByRole("heading", { name: "The match never began" }).waitFor();

  const { payouts, winner } = await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "expired");
  const staked = 2n * 10n ** 18n + BigInt((await dev.call("/v1/deployment")).settings.bond);
  assert.deepEqual(
    [winner, BigInt(payouts[0]), (await creditOf(alice.address)) - before],
    [null, staked, staked],
  );
  assert.equal((await usage()).transactions, 4, "an acceptance, a hurry and two closes");
});

test("the bot moves for a hurried guest whose tab is hidden, and says so", async (t) => {
  const [opener, accepter] = [await guestPlayer(t), await devPlayer(t, browser, dev, "bob")];
  const { page } = opener;
  await arena.offerMatch(opener, guestsTeam, "1");
  const id = await arena.invitedTo(page);
  await arena.acceptMatch(accepter, id);
  const hurriedAt = await hurryAndLeave(accepter.page, id);
  await page
    .getByRole("timer")
    .getByText(/^You have .* to move/)
    .waitFor();

  await setHidden(page, true);
  await page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
  await game.skip(Math.ceil(PAST_WINDOW / 2));
  await answered(id, hurriedAt);
  await page.getByText("the bot chose for you").waitFor();
});

test("a player whose seat is in no browser starts the clock, and closes the match", async (t) => {
  const key = `0x${"a1".repeat(20)}`;
  await game.send("alice", {
    type: "open_match",
    deck: team.join(),
    key,
    stake: `${10n ** 17n}`,
    lifetime: 600,
    window: 300,
    might_cap: "none",
  });
  const { id } = await dev.call(`/play/match-of/${alice.address}/${key}`);
  await game.send("bob", { type: "accept_match", id, deck: bobsTeam.join(), key: `0x${"b0".repeat(20)}` });

  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.goto(`/matches/${id}`);
  await page.getByText("This browser does not hold your key").waitFor();
  const absent = page.getByText("Not connected");
  await absent.first().waitFor();
  assert.equal(await absent.count(), 1, "only the opponent is called absent");
  await press("Start the clock");
  await page
    .getByRole("timer")
    .getByText(/^alice has .* or both sides are refunded/i)
    .waitFor();
  await game.skip(PAST_WINDOW);
  await press("Start last call");
  await passLastCall(page);
  await press("Close match");
  await arena.result(page).getByRole("heading", { name: "The match never began" }).waitFor();
  const { payouts } = await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "expired");
  assert.equal(payouts[0], `${2n * 10n ** 17n}`, "the stake, and a bond of no more than that");
});

test("a second tab signs nothing until it has the seat, and no move leaves before it is saved", async (t) => {
  const { id, opener, accepter } = await startMatch(t);
  const second = await opener.newTab();
  /** @type {{type: string}[]} */
  const sent = [];
  second.page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => sent.push(JSON.parse(`${payload}`))),
  );
  await second.page.goto(`/matches/${id}`);
  await second.page.getByText("Another tab is playing this match").waitFor();
  await opener.page.getByText("1 spectator").waitFor();
  await second.page.keyboard.press("3");
  await arena.options(opener.page).first().click();
  await arena.options(accepter.page).first().click();
  await arena.log(second.page).nth(1).waitFor();
  assert.deepEqual(sent, [{ type: "join", pass: null }]);
  assert.equal(await arena.options(second.page).count(), 0);

  await second.press("Play here");
  await opener.page.getByText("Another tab is playing this match").waitFor();
  const mend = await second.page.evaluateHandle(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("The disk is full.", "QuotaExceededError");
    };
    return () => (IDBObjectStore.prototype.put = put);
  });
  await arena.options(second.page).first().click();
  await second.page.getByText("This browser can't save the match").waitFor();
  assert.equal(await accepter.page.getByText("Has chosen").count(), 0);
  await mend.evaluate((restore) => void restore());
  await accepter.page.getByText("Has chosen").waitFor();

  // The first tab goes on from the second's choice, and can't make another.
  await second.page.close();
  await opener.page.getByText("Waiting for your opponent.").waitFor();
  assert.equal(await arena.options(opener.page).count(), 0);
  await arena.options(accepter.page).first().click();
  await arena.log(opener.page).getByText("Turn 1").waitFor();
});

test("a match is played by keyboard, alerts a hidden tab, and is settled with no keeper", async (t) => {
  const { id, opener, accepter } = await startMatch(t);
  const { page } = opener;
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.evaluate(() => {
    const titles = /** @type {string[]} */ ([]);
    class Notice {
      static permission = "granted";
      close = () => {};
      constructor(/** @type {string} */ title) {
        titles.push(title);
      }
    }
    Object.assign(window, { Notification: Notice, titles });
  });

  await page.keyboard.press("4");
  await arena.options(accepter.page).first().click();
  await page.locator(".fighter.enters").first().waitFor();
  await arena.options(page).getByText("to hit").first().waitFor();
  const team = page.getByRole("region", { name: "Your team" }).getByRole("listitem");
  assert.equal(await team.nth(1).getAttribute("aria-current"), "true");

  await page.keyboard.press("s");
  await arena.options(page).filter({ hasText: "Suggested" }).and(page.locator(":focus")).waitFor();
  await page.keyboard.press("Enter");
  await page.getByText("Waiting for your opponent.").waitFor();
  await setHidden(page, true);
  assert.equal(await page.title(), `Match #${id} · Chimera`);
  await arena.playUntil([accepter.page], async () => (await page.title()).startsWith("● Your move"));
  assert.deepEqual(await page.evaluate(() => Reflect.get(window, "titles")), [`Your move · Match #${id}`]);
  await setHidden(page, false);
  assert.equal(await page.title(), `Match #${id} · Chimera`);

  await opener.press("Resign");
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).press("Enter");
  await arena.playToTheEnd([accepter.page]);
  await page.getByText("its result is not yet recorded").waitFor();

  // The winner settles it, from a hidden tab whose own timers never fire.
  await setHidden(accepter.page, true);
  await accepter.page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
  await passSilence(accepter.page);
  await arena.result(page).getByRole("link", { name: "Rematch" }).waitFor();
  await arena.result(accepter.page).getByRole("link", { name: "Rematch" }).waitFor();
  assert.equal((await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "settled")).winner, 1);
});

test("an opening outlives a lost reply, and a dismissed answer is asked for only once", async (t) => {
  const opener = await visitor(t, browser, dev.site, { faults: true });
  const { page, press } = opener;
  const wallet = await installExtension(page, "//Alice");
  await page.goto("/matches");
  await press("Connect wallet");
  await page
    .getByRole("combobox", { name: "Account" })
    .getByText("Wallet key")
    .waitFor({ state: "attached" });
  const usage = await meter(dev, alice.ss58);
  await page.route("**/play/follow", (route) => route.fetch().then(() => route.abort()));
  await arena.offerMatch(opener, team);
  await opener.trayShows("No news of it just now");
  await page.unroute("**/play/follow");
  await page.reload();
  await opener.followLink("See the match");
  const id = await arena.invitedTo(page);
  assert.equal((await usage()).transactions, 1);

  wallet.refuses = true;
  const prompts = () => opener.traffic.filter((line) => /play\/prepare.*advance_match/.test(line)).length;
  const looks = () => opener.traffic.filter((line) => line.includes(`/play/matches/${id}?`)).length;
  const accepter = await devPlayer(t, browser, dev, "bob");
  await arena.acceptMatch(accepter, id);
  await hurryAndLeave(accepter.page, id);
  await page.getByRole("timer").waitFor();
  await arena.options(page).first().click();
  await page.getByText("Your wallet did not sign").waitFor();
  await passSilence(page);
  for (const before of [looks(), looks() + 1]) {
    await dev.rpc("engine_createBlock", true, true, null);
    await until(() => looks() > before, "another look at the chain");
  }
  assert.equal(prompts(), 1);
  wallet.refuses = false;
  await press("Sign it now");
  await page.getByRole("timer").waitFor({ state: "hidden" });
  assert.equal((await usage()).transactions, 2);

  // A wallet's user is only offered a hurry.
  await arena.playUntil([page], () => page.getByText("Waiting for your opponent.").isVisible());
  await passSilence(page, PAST_THINKING_MS);
  await press("Hurry them");
  await page
    .getByRole("timer")
    .getByText(/^bob has/i)
    .waitFor();
});

test("the might cap is the deck's own, an invitation is listed, and a cancelled match is refunded", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/matches/new");
  await pick(page, ...team);
  const might = Number((await page.getByText(/^Its might is/).textContent())?.replace(/\D/g, ""));
  await page.getByText("its items wear even if nobody accepts").waitFor();
  await page.getByLabel("Might cap").fill(`${might - 1}`);
  await page.getByRole("region", { name: "Your deck" }).locator(".notice.bad").getByText(/might/).waitFor();
  await page.getByLabel("Might cap").fill("");
  await page.getByText("This deck is legal.").waitFor();
  await page.getByLabel("Opponent").fill(bob.ss58);
  await page.getByLabel("Window").selectOption("2 min");
  await press("Open match");
  const id = await arena.invitedTo(page);
  const { might_cap, opponent, window } = await dev.call(`/v1/matches/${id}`);
  assert.deepEqual([might_cap, opponent, window], [might, bob.address, 120]);

  const invited = await devPlayer(t, browser, dev, "bob");
  await invited.page.goto(`/accounts/${bob.address}`);
  await invited.page.getByText(`Match #${id} invites you`).waitFor();

  await press("Cancel match");
  await press("Give notice");
  await page.getByText("This match is ending.").waitFor();
  await game.skip(61);
  await arena.result(page).getByRole("heading", { name: "Nobody accepted" }).waitFor();
  await dev.indexed(`/v1/matches/${id}`, ({ status }) => status === "expired");
});
