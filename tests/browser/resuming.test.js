// Names, cancellations, withdrawals and batches outlive a reload or a lost reply, and are sent once.
// outbox.test.js has the same for payments.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { holdChain, meter } from "../support/chain.js";
import { startDev } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { devPlayer, launch } from "./browser.js";
import { cardButton, openDuel } from "./scenes.js";

/**
 * @typedef {object} Errand
 * @property {string} path Where it is done.
 * @property {(visit: Awaited<ReturnType<typeof devPlayer>>) => Promise<void>} begin
 * @property {RegExp} control The buttons that must not be offered again while it is on its way.
 * @property {string} ending What the tray or the page says at last.
 * @property {() => Promise<unknown>} effect Returns once the index shows it.
 */

const FOLLOW = "**/play/follow";
const PRICE = `${10n ** 18n}`;

const browser = await launch();
after(() => browser.close());
const dev = await startDev({ keeper: false });
after(dev.stop);
const game = keeperless(dev);
const { alice, bob } = dev.accounts;
const HOME = `/accounts/${alice.address}`;
const [gabimon] = await game.mint("alice", "gabimon");
let names = 0;

/**
 * @param {number[]} ids
 * @param {string | null} price
 */
const pricedAt = (ids, price) =>
  Promise.all(ids.map((id) => dev.indexed(`/v1/cards/${id}`, (card) => card.price === price)));

/** @type {Record<string, () => Promise<Errand>>} Each sets its scene. */
const ERRANDS = {
  async "a name"() {
    const name = `Ada${++names}`;
    return {
      path: HOME,
      async begin({ page, press }) {
        await press(/^(Set a|Change) name$/);
        await page.getByRole("textbox", { name: "Name" }).fill(name);
        await press("Save name");
      },
      control: /^(Set a|Change|Remove) name$/,
      ending: "Your name is set.",
      effect: () => dev.indexed(`/v1${HOME}`, (account) => account.name === name),
    };
  },
  async "a cancellation"() {
    const duel = await openDuel(dev, "alice", "gabimon", `${gabimon}`);
    const before = await dev.call(`/v1/duels/${duel}`);
    return {
      path: `/duels/${duel}`,
      begin: ({ press }) => press("Cancel duel").then(() => press("Give notice")),
      control: /^Cancel duel$/,
      ending: "This duel is ending.",
      effect: () => dev.indexed(`/v1/duels/${duel}`, ({ deadline }) => deadline < before.deadline),
    };
  },
  async "a withdrawal to another address"() {
    await game.earn("alice");
    return {
      path: HOME,
      async begin({ page, press }) {
        await press("Withdraw to…");
        await page.getByLabel("Recipient").fill(bob.ss58);
        await press("Send credit");
      },
      control: /^Withdraw/,
      ending: "Your credit has been sent.",
      effect: () => dev.indexed(`/v1${HOME}`, ({ credit }) => credit === "0"),
    };
  },
  async "an offer of many cards"() {
    const ids = await game.mint("alice", "elemental", 2);
    return {
      path: "/sell",
      async begin({ page, press }) {
        // The picks outlast a reload.
        for (const id of ids) {
          const tile = cardButton(page, id);
          if ((await tile.getAttribute("aria-pressed")) === "false") await tile.click();
        }
        await press("Sell 2 cards");
        await page.getByLabel("Price of each").fill("1");
        await press("Offer for sale");
      },
      control: new RegExp(`#(${ids.join("|")})\\b`),
      ending: "The cards are for sale.",
      effect: () => pricedAt(ids, PRICE),
    };
  },
  async "the end of many offers"() {
    const ids = await game.mint("alice", "elemental", 2);
    await game.send("alice", { type: "offer_many", offers: ids.map((id) => ({ id, price: PRICE })) });
    return {
      path: "/sell",
      begin: ({ press }) => press("Stop selling all"),
      control: /^Stop selling/,
      ending: "The cards are off the market.",
      effect: () => pricedAt(ids, null),
    };
  },
};

/** @param {import("node:test").TestContext} t */
async function player(t) {
  const visit = await devPlayer(t, browser, dev, "alice", { faults: true });
  /** @param {RegExp} name */
  async function isOffered(name) {
    await visit.page.getByRole("heading", { level: 1 }).waitFor();
    await visit.page.waitForFunction(() => !document.querySelector(".loading"));
    return (await visit.page.getByRole("main").getByRole("button", { name }).count()) > 0;
  }
  return { ...visit, isOffered, usage: await meter(dev, alice.ss58) };
}

for (const [name, setScene] of Object.entries(ERRANDS)) {
  test(`${name} is sent once, with a reload at each stage`, async (t) => {
    const errand = await setScene();
    const visit = await player(t);
    const { page, trayShows, isOffered, usage } = visit;
    const chain = await holdChain(t, dev);
    /** @param {RegExp} stage */
    async function reloadAt(stage) {
      await trayShows(stage);
      await page.reload();
      await trayShows(stage);
      assert.ok(!(await isOffered(errand.control)), `offered again at ${stage}`);
    }

    await page.route(FOLLOW, (route) => route.abort());
    await page.goto(errand.path);
    assert.ok(await isOffered(errand.control));
    await errand.begin(visit);
    await reloadAt(/^No news of it just now/);
    assert.equal((await usage()).transactions, 0);
    await page.unroute(FOLLOW);
    await reloadAt(/^Sent\./);
    const block = await chain.include();
    await reloadAt(/^Included in a block, which should be final/);
    await chain.finalize(block);
    await page.getByText(errand.ending).waitFor();
    await errand.effect();
    assert.equal((await usage()).transactions, 1);
  });

  test(`${name} is sent once, with a lost reply at each stage`, async (t) => {
    const errand = await setScene();
    const visit = await player(t);
    const { page, trayShows, usage } = visit;
    const chain = await holdChain(t, dev);
    await page.route("**/play/dev/sign", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await page.goto(errand.path);
    await errand.begin(visit);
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
    await page.reload();
    await errand.begin(visit);
    await trayShows(/^Sent\./);
    const block = await chain.include();
    await trayShows(/^Included in a block/);
    await chain.finalize(block);
    await page.getByText(errand.ending).waitFor();
    await errand.effect();
    // A page may learn of it from the index before the tray does.
    await visit.tray.getByText("Final", { exact: true }).waitFor({ state: "detached" });
    assert.deepEqual(lost, ["sent", "included", "final"]);
    assert.equal((await usage()).transactions, 1);
  });
}

/** What release 1 sent where pages now send a batch, with the tray's words for each. */
const RELEASED = [
  { fields: { type: "offer", price: PRICE }, title: "Offering card", ending: "The card is for sale." },
  { fields: { type: "offer", price: null }, title: "Taking card", ending: "The card is off the market." },
];

test("an offer and its withdrawal that release 1 saved are sent and followed", async (t) => {
  const id = gabimon;
  const { page, trayShows, usage } = await player(t);
  const { genesis_hash, contract } = await dev.call("/play/config");
  await page.goto("/assets/favicon.svg");
  const signer = { source: "dev", padded: false };
  for (const { fields, title, ending } of RELEASED) {
    const action = { ...fields, id };
    const { hash, transaction } = await dev.call("/play/dev/sign", { account: "alice", action });
    const origin = { account: alice.address, action, created: Date.now(), since: Date.now() };
    const progress = { stage: "signed", block: null, request: null, duel: null, due: null, error: null };
    const entry = { version: 1, hash, transaction, signer, ...origin, ...progress };
    const stored = { [`chimera.transaction.${genesis_hash}.${contract}.${hash}`]: JSON.stringify(entry) };
    await page.route(FOLLOW, (route) => route.abort());
    await page.evaluate((items) => void Object.assign(localStorage, items), stored);
    await page.goto(`/cards/${id}`);
    await trayShows(`${title} #${id}`);
    await page.getByText("Your transaction for this card is on its way").waitFor();
    await page.unroute(FOLLOW);
    await trayShows(ending);
  }
  const { price } = await dev.call(`/v1/cards/${id}`);
  assert.deepEqual([price, (await usage()).transactions], [null, 2]);
});
