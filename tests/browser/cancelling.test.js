// An opener may give notice, and is still bound by an acceptance that comes within it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { meter } from "../support/chain.js";
import { startDev } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { cancelNotice } from "../support/wasm.js";
import { devPlayer, launch } from "./browser.js";
import { acceptDuel, openDuel, pick } from "./scenes.js";

const browser = await launch();
after(() => browser.close());
const dev = await startDev({ keeper: false });
after(dev.stop);
const game = keeperless(dev);
const { alice } = dev.accounts;
const [hers] = await game.mint("alice", "gabimon");
const [his] = await game.mint("bob", "gabimon");

/**
 * Alice, on the page of a duel that she has opened.
 * @param {import("node:test").TestContext} t
 */
async function opener(t, faults = false) {
  const visit = await devPlayer(t, browser, dev, "alice", { faults });
  const duel = await openDuel(dev, "alice", "gabimon", `${hers}`);
  await visit.page.goto(`/duels/${duel}`);
  await visit.page.getByRole("heading", { name: "Waiting for a rival" }).waitFor();
  return { ...visit, duel, cancel: visit.page.getByRole("button", { name: "Cancel duel" }) };
}

test("a cancelled duel is closed after its notice, and all that was paid comes back", async (t) => {
  const { page, press, followLink } = await devPlayer(t, browser, dev, "alice");
  const credit = async () => BigInt((await dev.call(`/v1/accounts/${alice.address}`)).credit);
  const before = await credit();
  await page.goto("/duels/new?set=gabimon");
  await pick(page, hers);
  await page.getByLabel("Stake").fill("3");
  await page.getByText("you can cancel the duel with 60 s notice").waitFor();
  await press("Open duel");
  await followLink("See the duel");
  const duel = page.url().split("/").pop();

  await press("Cancel duel");
  const terms = await page.getByRole("dialog").innerText();
  assert.match(terms, /can still be accepted for 60 s\./);
  assert.match(terms, /All that you paid the contract comes back as credit/);
  await press("Give notice");
  await page.getByText("This duel is ending. Until the deadline it can still be accepted").waitFor();
  assert.equal(await page.getByRole("button", { name: /(Cancel|Close) duel/ }).count(), 0);

  await game.skip(cancelNotice() + 1);
  await press("Close duel");
  await page.getByText("The stake, any bond and the fee went back to you").waitFor();
  const { costs } = await dev.call("/v1/deployment");
  assert.equal((await credit()) - before, BigInt(costs.open_duel) + 3n * 10n ** 18n);
  await page.getByRole("link", { name: "My cards" }).click();
  await page.getByText(`alice gave notice to cancel duel #${duel}`).waitFor();
});

test("a rival can't cancel, and may accept within the notice", async (t) => {
  const { page, press, duel, cancel } = await opener(t);
  const rival = await devPlayer(t, browser, dev, "bob");
  await rival.page.goto(`/duels/${duel}`);
  await rival.page.getByRole("list", { name: "Chosen cards" }).waitFor();
  assert.equal(await rival.page.getByRole("button", { name: "Cancel duel" }).count(), 0);

  await cancel.click();
  await press("Give notice");
  await rival.page.getByText(/The deadline is in (\d+ s|1 min),/).waitFor();
  await rival.page.getByRole("list", { name: "Chosen cards" }).waitFor();
  await rival.press("Accept duel");
  await page.getByText("You may leave and come back").waitFor();
  assert.equal(await cancel.count(), 0);
});

test("a cancellation that an acceptance overtakes costs only its fee, and does not hide the fight", async (t) => {
  const { page, press, trayShows, duel, cancel } = await opener(t, true);
  const usage = await meter(dev, alice.ss58);
  await page.route("**/play/follow", (route) => route.abort());
  await cancel.click();
  await press("Give notice");
  await page.getByText("Your cancellation is on its way").waitFor();
  await acceptDuel(dev, "bob", duel, `${his}`);
  await page.getByText("You may leave and come back").waitFor();

  await page.unroute("**/play/follow");
  await trayShows("It failed, and only the chain's fee was spent.");
  assert.equal((await usage()).transactions, 1);
});
