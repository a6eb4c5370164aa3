// Wallets that are slow, odd or wrong.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ApiPromise, Keyring, WsProvider } from "@polkadot/api";
import { meter } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { launch, visitor } from "./browser.js";
import { installExtension } from "./extension.js";

const BAD_SIGNATURE = "did not accept the signature";

const browser = await launch();
after(() => browser.close());
const dev = await startDev();
after(dev.stop);

/**
 * @param {import("playwright-core").Page} page
 * @param {string} name
 */
const playsAs = (page, name) =>
  page.getByRole("option", { name, exact: true, selected: true }).waitFor({ state: "attached" });

/**
 * Someone on the mint page, with a wallet connected.
 * @param {import("node:test").TestContext} t
 * @param {string | string[]} keys
 * @param {import("./extension.js").Manner} [manner]
 */
async function connected(t, keys, manner) {
  const visit = await visitor(t, browser, dev.site, { faults: true });
  const wallet = await installExtension(visit.page, keys, manner);
  await visit.page.goto("/mint");
  await visit.press("Connect wallet");
  await playsAs(visit.page, "Wallet key");
  /** @param {string} set */
  async function mint(set) {
    await visit.press(`Mint ${set}`);
    await visit.tray.getByRole("listitem").filter({ hasText: set }).getByRole("link").waitFor();
  }
  return { ...visit, wallet, mint, usage: await meter(dev, wallet.ss58) };
}

/**
 * Sends an account some of Alice's tokens.
 * @param {string} ss58
 */
async function fund(ss58) {
  const intent = { account: dev.accounts.alice.ss58, action: { type: "mint", set: "gabimon", count: 1 } };
  const { userExtensions: signedExtensions } = (await dev.call("/play/prepare", intent)).chain;
  const provider = new WsProvider(dev.node);
  const api = await ApiPromise.create({ provider, signedExtensions, noInitWarn: true });
  try {
    const gift = api.tx.balances.transferKeepAlive(ss58, 100n * 10n ** BigInt(api.registry.chainDecimals[0]));
    await gift.signAndSend(new Keyring({ type: "sr25519" }).addFromUri("//Alice"));
    await until(async () => !(await api.derive.balances.account(ss58)).freeBalance.isZero(), "the gift");
  } finally {
    await api.disconnect();
  }
}

test("a wallet that never answers holds up no page, and its account comes back with it", async (t) => {
  const { page, wallet } = await connected(t, ["//Charlie//1", "//Charlie//2"]);
  await page.getByRole("combobox", { name: "Account" }).selectOption({ label: "Wallet key 2" });
  const wake = wallet.fallSilent();
  await page.reload();
  await page.getByRole("heading", { name: "Mint", level: 1 }).waitFor();
  await page.getByText("Your wallet has not answered").waitFor();
  await playsAs(page, "Signed out");
  wake();
  await playsAs(page, "Wallet key 2");
});

test("Connect goes past a silent wallet, to the account used last", async (t) => {
  const { page, press, wallet } = await connected(t, ["//Charlie//1", "//Charlie//2"]);
  await page.getByRole("combobox", { name: "Account" }).selectOption({ label: "Wallet key 2" });
  (await installExtension(page, "//Eve", { source: "silent" })).fallSilent();
  wallet.locked = true;
  await page.reload();
  await playsAs(page, "Signed out");
  wallet.locked = false;
  await press("Connect wallet");
  await playsAs(page, "Wallet key 2");
});

test("accounts come and go with the wallet, and nobody is put in a missing one's place", async (t) => {
  const { page, wallet } = await connected(t, "//Charlie//1");
  await wallet.hold(["//Charlie//1", "//Charlie//2"]);
  await page.getByRole("combobox", { name: "Account" }).selectOption({ label: "Wallet key 2" });
  await wallet.hold(["//Charlie//1"]);
  for (const visit of [() => {}, () => page.reload()]) {
    await visit();
    await page.getByText("no longer in this browser or its wallet").waitFor();
    await playsAs(page, "Signed out");
  }
});

test("a prompt that is left open can be cancelled, and keeps other tabs from signing", async (t) => {
  const { page, press, trayShows, newTab, wallet, mint, usage } = await connected(t, "//Charlie");
  await mint("Elementals");
  const other = await newTab();
  await installExtension(other.page, "//Charlie");
  await other.page.goto("/mint");
  await playsAs(other.page, "Wallet key");

  const wake = wallet.fallSilent();
  await press("Mint Natomon");
  await trayShows("Sign in your wallet");
  await other.press("Mint Natomon");
  await other.page.getByText("Another transaction is being signed").waitFor();
  // The notice goes by itself, so the wait for it starts first.
  await Promise.all([page.getByText("Cancelled. It will not be sent").waitFor(), press("Cancel")]);
  wake();
  await mint("Gabimon");
  assert.equal((await usage()).transactions, 2);
});

test("a wallet may return the whole transaction, if it holds the same call", async (t) => {
  const { page, press, wallet, mint, usage } = await connected(t, "//Dave", {
    rewrite: (payload) => ({ ...payload, method: payload.method.replace(/..$/, "14") }),
  });
  await press("Mint Natomon");
  await page.getByRole("alert").getByText("can't be used").waitFor();
  assert.equal((await usage()).transactions, 0);

  // Ledger changes the mode, which the development chain can't check. A tip changes the signed bytes too.
  wallet.rewrite = (payload) => ({ ...payload, tip: "0x01" });
  await mint("Natomon");
  assert.equal((await usage()).transactions, 1);
});

test("after a bad signature the wallet is told about the chain again", async (t) => {
  const { page, press, wallet, mint, usage } = await connected(t, "//Eve");
  await mint("Elementals");
  const describedByAnotherSite = { ...wallet.chains[0], userExtensions: {} };
  wallet.chains.push(describedByAnotherSite);
  await press("Mint Natomon");
  await page.getByRole("alert").getByText(BAD_SIGNATURE).waitFor();
  await mint("Natomon");
  assert.deepEqual([wallet.chains.length, (await usage()).transactions], [3, 2]);
});

test("SubWallet signs at the second try with either registry, and from then on at the first", async (t) => {
  const manner = { source: "subwallet-js", ownRegistry: true };
  const { page, press, wallet, mint, usage } = await connected(t, "//Bob", manner);
  const refusals = page.getByRole("alert").getByText(BAD_SIGNATURE);
  await press("Mint Natomon");
  await refusals.waitFor();
  await mint("Natomon");
  await page.reload();
  await mint("Gabimon");
  assert.equal(wallet.signed, 3);

  wallet.ownRegistry = false;
  const before = await refusals.count();
  await press("Mint Elementals");
  await until(async () => (await refusals.count()) > before, "the padded call to be refused");
  await mint("Elementals");
  assert.deepEqual([wallet.signed, (await usage()).transactions], [5, 3]);
});

test("an unmapped account is mapped, and then does what it asked", async (t) => {
  const { page, press, trayShows, wallet } = await connected(t, "//Newcomer");
  await dev.rpc("dev_setAutoMap", false);
  t.after(() => dev.rpc("dev_setAutoMap", true));
  await fund(wallet.ss58);

  await press("Mint Natomon");
  await page.getByRole("dialog").getByText("must register").waitFor();
  await press("Register");
  await trayShows("Your pack is ready.");
  assert.equal(wallet.signed, 2);
});
