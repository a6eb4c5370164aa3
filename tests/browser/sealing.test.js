// An older game: its sealed duels are finished and its prizes claimed, but nothing risky is begun.
// The tests share one game of protocol 2, in order.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { holdChain, meter } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { earlierRelease } from "../support/older.js";
import { fixture } from "../support/released.js";
import { devPlayer, launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";
import { pick, storeSecret } from "./scenes.js";

const SUCCESSOR = /in this game: .* Its cards can move to a successor/;
/** Longer than the pause after a reveal that has failed. */
const PAST_RETRY_MS = 2200;
const env = { CHIMERA_CONTRACT: fileURLToPath(fixture("v2/chimera.polkavm")) };

const [dev, browser] = await Promise.all([startDev({ env, keeper: false }), launch()]);
const earlier = await earlierRelease(dev);
after(() => Promise.all([browser.close(), earlier.close().then(dev.stop)]));
const game = keeperless(dev);
const { alice, bob } = dev.accounts;
/** With Bob's, these are the only entrants, so all win in a draw. */
const gabimon = await game.mint("alice", "gabimon", 3);
const [hers] = gabimon;
const [his] = await game.mint("bob", "gabimon");

/**
 * @param {number} duel
 * @param {string} wanted
 */
const untilStatus = (duel, wanted) => dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === wanted);

/**
 * Has the page read a duel again, as a change to its secrets does. It does so only once it has finished
 * with its last reading, so whatever that led to has been sent.
 * @param {import("playwright-core").Page} page
 * @param {number} duel
 */
async function lookAgain(page, duel) {
  const looked = page.waitForResponse(`**/play/duels/${duel}`);
  await page.evaluate(() => dispatchEvent(new StorageEvent("storage", { key: "chimera.secret." })));
  await looked;
}

async function acceptedDuel() {
  const opened = await earlier.openDuel("alice", hers);
  await earlier.acceptDuel("bob", opened.duel, his);
  await untilStatus(opened.duel, "accepted");
  return opened;
}

test("a stored secret is revealed once the acceptance is final, with no click and no index", async (t) => {
  const { page, traffic } = await devPlayer(t, browser, dev, "alice", { faults: true });
  const opened = await earlier.openDuel("alice", hers);
  const usage = await meter(dev, alice.ss58);
  await storeSecret(page, opened);
  await page.route(/\/v1\/|\/ready/, (route) => route.abort());
  await page.goto("/mint");
  const chain = await holdChain(t, dev);
  await earlier.acceptDuel("bob", opened.duel, his);
  await chain.include();
  await page.getByText("Keep this site open, and it will reveal your deck").waitFor();
  await lookAgain(page, opened.duel);
  assert.ok(!traffic.join().includes(opened.secret.salt.slice(2)));

  await chain.release();
  await game.skip(1);
  await untilStatus(opened.duel, "revealed");
  await game.settle();
  await page.unrouteAll();
  await page.goto(`/duels/${opened.duel}`);
  await page.getByRole("region", { name: "Replay" }).waitFor();
  assert.equal((await usage()).transactions, 1);
});

test("another duel's secret is refused, and the right one is read as Windows saves it", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  const [wanted, other] = [await acceptedDuel(), await earlier.openDuel("alice", hers)];
  /** @param {Buffer} buffer */
  async function offer(buffer) {
    await page.getByLabel("Secret file").setInputFiles({ name: "a.json", mimeType: "text/plain", buffer });
    await press("Import");
  }
  const refusal = (/** @type {string} */ text) => page.getByRole("alert").getByText(text).waitFor();

  await page.goto(`/duels/${wanted.duel}`);
  await press("Import secret");
  await offer(Buffer.from(JSON.stringify(other.secret)));
  await refusal(`the secret of duel ${other.duel}, not of duel ${wanted.duel}`);
  await offer(Buffer.from("{}"));
  await refusal("is not a duel's secret");
  await offer(Buffer.from(`\ufeff${JSON.stringify(wanted.secret)}\r\n`, "utf16le"));
  await untilStatus(wanted.duel, "revealed");
  await game.settle();
  await page.getByRole("region", { name: "Replay" }).waitFor();
});

test("a wallet that release 1 stored is asked to reveal, and not again until its owner says so", async (t) => {
  const { page, press, traffic } = await visitor(t, browser, dev.site);
  const wallet = await installExtension(page, ["//Dave", "//Alice"]);
  const opened = await acceptedDuel();
  const choice = `{"selected":"${alice.address}","extensions":["test-wallet"]}`;
  await page.addInitScript((choice) => (localStorage["chimera.wallet"] = choice), choice);
  await storeSecret(page, opened);
  wallet.refuses = true;
  await page.goto("/leaderboard");
  await page.getByText("It is not revealed yet").waitFor();
  wallet.refuses = false;
  for (let looks = 0; looks < 2; looks++) await lookAgain(page, opened.duel);
  // One more look may be owed, if the last change came during another.
  let sent = -1;
  while (sent < traffic.length) {
    sent = traffic.length;
    await page.waitForTimeout(500);
  }
  await page.waitForTimeout(PAST_RETRY_MS);
  assert.deepEqual(traffic.slice(sent), [], "a reveal that waits for its owner makes no request");
  assert.equal(wallet.signed, 0);
  await press("Reveal now");
  await untilStatus(opened.duel, "revealed");
  assert.equal(wallet.signed, 1);
  await game.settle();
});

test("a reveal that a missing card stops says so, and goes ahead once the card is back", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "alice", { faults: true });
  const opened = await acceptedDuel();
  await game.send("alice", { type: "transfer", id: hers, to: bob.address });
  await storeSecret(page, opened);
  await page.goto("/leaderboard");
  await page.getByText(new RegExp(`It is not revealed yet.*#${hers}`)).waitFor();
  await game.send("bob", { type: "transfer", id: hers, to: alice.address });
  await untilStatus(opened.duel, "revealed");
  await game.settle();
});

test("no duel is opened or accepted, but an open one can be cancelled", async (t) => {
  const opened = await earlier.openDuel("alice", hers);
  const rival = await devPlayer(t, browser, dev, "bob");
  for (const path of ["/duels/new", `/duels/${opened.duel}`]) {
    await rival.browseTo(path);
    await rival.page.getByText(SUCCESSOR).waitFor();
    assert.equal(await rival.page.getByRole("button", { name: /^(Open|Accept) duel/ }).count(), 0);
  }

  const { page, press } = await devPlayer(t, browser, dev, "alice");
  await storeSecret(page, opened);
  await page.goto(`/duels/${opened.duel}`);
  await page.getByText(`This browser holds your sealed deck, ${hers}.`).waitFor();
  await press("Cancel duel");
  await press("Give notice");
  await page.getByText("This duel is ending").waitFor();
});

test("no Gabimon is listed, and one that already is lapses when it wins", async (t) => {
  const { page, browseTo } = await devPlayer(t, browser, dev, "alice");
  await page.goto("/sell");
  await pick(page, hers);
  await page.getByText(SUCCESSOR).waitFor();
  assert.equal(await page.getByRole("button", { name: /^Sell/ }).count(), 0);

  await earlier.offer("alice", hers);
  await browseTo(`/cards/${hers}`);
  await page.getByText("could give its prize away").waitFor();
  await page.getByRole("button", { name: "Stop selling" }).waitFor();
  assert.equal(await page.getByRole("button", { name: "Change price" }).count(), 0);
  await game.draw();
  await page.getByText(`The offer of card #${hers} lapsed, as it won a prize`).waitFor();
});

test("all prizes are claimed at once, in one transaction", async (t) => {
  const { page, press } = await devPlayer(t, browser, dev, "alice");
  const [account, usage] = [`/v1/accounts/${alice.address}`, await meter(dev, alice.ss58)];
  const before = await dev.call(account);
  await page.goto(`/accounts/${alice.address}`);
  await page.getByText(`${gabimon.length} cards have won`).waitFor();
  await press("Claim all prizes");
  const { credit } = await dev.indexed(account, ({ unclaimed_prizes }) => unclaimed_prizes === "0");
  assert.equal(BigInt(credit) - BigInt(before.credit), BigInt(before.unclaimed_prizes));
  assert.equal((await usage()).transactions, 1);
  await until(async () => (await page.getByText("cards have won").count()) === 0, "the prizes to go");
});

test("a moved game says so on every page, and links only to a web address", async (t) => {
  const { page } = await devPlayer(t, browser, dev, "alice");
  const [known, contract] = [await dev.call("/v1/deployment"), `0x${"22".repeat(20)}`];
  for (const [api, links] of /** @type {const} */ ([
    [dev.site, 1],
    ["javascript:void 0", 0],
  ])) {
    const json = { ...known, moved_to: { contract, api } };
    await page.route("**/v1/deployment", (route) => route.fulfill({ json }));
    await page.goto("/leaderboard");
    await page.getByText(`cards have moved to its successor, ${contract}`).waitFor();
    assert.equal(await page.getByRole("link", { name: "Go to the successor" }).count(), links);
  }
});

test("the successor names its predecessor, and a card's history starts with its copy", async (t) => {
  await earlier.close();
  await dev.stopKeepingFolder();
  const successor = await startDev({ dir: dev.dir, upgrade: true, keeper: false });
  const { page, browseTo } = await devPlayer(t, browser, successor, "alice");
  t.after(successor.stopKeepingFolder);
  await successor.indexed("/v1/deployment", ({ predecessor }) => predecessor?.complete);
  await page.goto("/");
  await page
    .getByText(`This game succeeds the one at ${dev.contract}. Its cards up to #${his} were copied`)
    .waitFor();
  await browseTo(`/cards/${hers}`);
  await page.getByText(`#${hers} came from the game before, to alice`).waitFor();
  await page.getByRole("term").getByText("Copied to this game").waitFor();
  assert.equal(await page.locator("a[href^='/requests/']").count(), 0, "no request made a copy");
  await page.getByRole("button", { name: "Sell" }).waitFor();
});
