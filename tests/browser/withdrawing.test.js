// Credit may go to another address, but not to one at which it would be lost.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { encodeAddress } from "@polkadot/util-crypto";
import { meter } from "../support/chain.js";
import { startDev } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { devPlayer, launch } from "./browser.js";

const browser = await launch();
after(() => browser.close());
const dev = await startDev({ keeper: false });
after(dev.stop);
const game = keeperless(dev);
const { alice, bob } = dev.accounts;

/**
 * Alice, on her own page, with credit.
 * @param {import("node:test").TestContext} t
 */
async function creditor(t, faults = false) {
  await game.earn("alice");
  const visit = await devPlayer(t, browser, dev, "alice", { faults });
  await visit.page.goto(`/accounts/${alice.address}`);
  /** @param {string} text */
  async function sendTo(text) {
    await visit.page.getByLabel("Recipient").fill(text);
    await visit.press("Send credit");
  }
  return { ...visit, sendTo, credit: BigInt((await dev.call(`/v1/accounts/${alice.address}`)).credit) };
}

for (const [form, to] of Object.entries({ "an SS58": bob.ss58, "an Ethereum": `0x${"ab".repeat(20)}` })) {
  test(`credit is withdrawn to ${form} address`, async (t) => {
    // The server refuses an address that the chain does not know, until the player vouches for it.
    const isUnknown = to !== bob.ss58;
    const { page, press, trayShows, sendTo, credit } = await creditor(t, isUnknown);
    const balance = async () => BigInt((await dev.call(`/play/accounts/${to}`)).balance);
    const before = await balance();
    await press("Withdraw to…");
    await sendTo(` ${to} `);
    if (isUnknown) await press("Yes, send it");
    await trayShows("Your credit has been sent.");
    assert.equal((await balance()) - before, credit);
    const recipient = to === bob.ss58 ? "bob" : "0xabab…abab";
    await page.getByText(`that alice withdrew went to ${recipient}`).waitFor();
    await page
      .getByRole("button", { name: /^Withdraw/ })
      .first()
      .waitFor({ state: "hidden" });
  });
}

test("a recipient that the credit would not reach is refused before signing", async (t) => {
  const { page, press, traffic, sendTo } = await creditor(t, true);
  const usage = await meter(dev, alice.ss58);
  const phrase = "bottom drive obey lake";
  await press("Withdraw to…");
  for (const [to, reason] of [
    [phrase, "address"],
    [encodeAddress(new Uint8Array(32).fill(7), 0), "has not mapped that account"],
    [`0x${"00".repeat(20)}`, "would be lost"],
    ["0x12", "40"],
    [dev.contract, "would be lost"],
  ]) {
    await sendTo(to);
    await page.getByRole("alert").getByText(reason).waitFor();
  }
  await sendTo(`0x${"cd".repeat(20)}`);
  const question = page.getByRole("dialog", { name: "Is it an Ethereum wallet's?" });
  await question.getByText("knows no account").waitFor();
  await question.getByRole("button", { name: "Cancel" }).click();
  assert.ok(!traffic.join().includes(phrase));
  assert.equal((await usage()).transactions, 0);
});
