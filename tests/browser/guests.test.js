// Guest accounts, and how an account with no tokens gets some.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Keyring } from "@polkadot/api";
import { cryptoWaitReady, mnemonicGenerate } from "@polkadot/util-crypto";
import { holdChain, meter } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { launch, visitor } from "./browser.js";

const [dev, browser] = await Promise.all([startDev(), launch(), cryptoWaitReady()]);
after(() => Promise.all([browser.close(), dev.stop()]));

/** @param {string} words */
const walletAddress = (words) => new Keyring({ type: "sr25519" }).addFromMnemonic(words).address;

/** @param {import("node:test").TestContext} t */
async function guest(t) {
  const visit = await visitor(t, browser, dev.site, { faults: true });
  await visit.page.goto("/");
  await visit.page.getByRole("combobox", { name: "Account" }).selectOption({ label: "Guest account…" });
  await visit.press("Play as guest");
  await visit.press("Make the account");
  const tokens = visit.page.getByRole("region", { name: "Tokens", exact: true });
  return { ...visit, tokens, ss58: await tokens.getByLabel("Your address").inputValue() };
}

test("a guest's words give a wallet the same account, and restore it beside another", async (t) => {
  const { page, press, ss58 } = await guest(t);
  assert.equal(await page.getByText("now owns something").count(), 0);
  await press("Export its key");
  const words = await page.getByRole("list", { name: "Secret words" }).innerText();
  assert.equal(walletAddress(words.trim().split(/\s+/).join(" ")), ss58);
  await press("Cancel");

  const other = mnemonicGenerate();
  await press("Restore one");
  for (const [typed, problem] of [
    [other.replace(/ \w+$/, ""), "not 11"],
    [other.replace(/ \w+/, " chimerra"), "Word 2"],
    ["abandon ".repeat(12), "checksum"],
    ["bottom drive obey lake curtain smoke basket hold race lonely fit walk", "Everyone knows"],
  ]) {
    await page.getByLabel("Its 12 words").fill(typed);
    await press("Restore");
    await page.getByRole("alert").getByText(problem).waitFor();
  }
  await page.getByLabel("Its 12 words").fill(` ${other.toUpperCase().replaceAll(" ", " \n")}`);
  await press("Restore");
  await page.getByRole("option", { name: "Guest 2", selected: true }).waitFor({ state: "attached" });
  await page.reload();
  await page.getByRole("region", { name: "Guest 2" }).getByText("You have saved its words.").waitFor();
  const addresses = await Promise.all(
    (await page.getByLabel("Its address").all()).map((it) => it.inputValue()),
  );
  assert.deepEqual(addresses, [ss58, walletAddress(other)]);
});

test("a browser that stores nothing gets no guest account", async (t) => {
  const { page, press } = await visitor(t, browser, dev.site);
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.goto("/guest");
  await press("Play as guest");
  await press("Make the account");
  await page.getByRole("alert").getByText("can't save the key").waitFor();
  assert.equal(await page.getByRole("option", { name: "Guest", exact: true }).count(), 0);
});

test("a lost reply and a reload bring one drip, and pay for one mint", async (t) => {
  const { page, press, tokens, ss58, trayShows, followLink } = await guest(t);
  const { account, amount } = await dev.call("/play/faucet");
  const [given, chain] = [await meter(dev, account), await holdChain(t, dev)];
  /** @param {string} path */
  const loseReply = (path) =>
    page.route(path, async (route) => route.fetch().then(() => route.abort()), { times: 1 });

  await loseReply("/play/faucet/drips");
  await press(/^Get /);
  await page.getByRole("alert").getByText("did not answer").waitFor();
  await page.reload();
  await Promise.all([page.waitForResponse("/play/faucet/drips"), press(/^Get /)]);
  const block = await chain.include();
  await tokens.waitFor({ state: "detached" });
  const { transactions, spent } = await given();
  assert.equal(transactions, 1);
  assert.ok(spent >= BigInt(amount) && spent < 2n * BigInt(amount));

  const paid = await meter(dev, ss58);
  await page.goto("/mint");
  await loseReply("/play/follow");
  await press("Mint Gabimon");
  await until(async () => (await paid()).transactions > 0, "the node to have it");
  await page.reload();
  await trayShows(/Gabimon/);
  await chain.finalize(block);
  await chain.release();
  await dev.rpc("engine_createBlock", true, true, null);
  await followLink("See the result");
  assert.equal((await paid()).transactions, 1);
});

test("a guest's account is mapped first where the chain needs that", async (t) => {
  await dev.rpc("dev_setAutoMap", false);
  t.after(() => dev.rpc("dev_setAutoMap", true));
  const { page, press, tokens, followLink } = await guest(t);
  await press(/^Get /);
  await tokens.waitFor({ state: "detached" });
  await page.goto("/mint");
  await press("Mint Gabimon");
  await press("Register");
  await followLink("See the result");
});

test("on a public chain, an empty faucet is said to be so beside a link to the public one", async (t) => {
  const { page, tokens } = await guest(t);
  const changes = {
    "/play/config": { public_faucet: "https://faucet.example/" },
    "/play/faucet": { empty: true },
  };
  for (const [path, change] of Object.entries(changes))
    await page.route(path, async (route) =>
      route.fulfill({ json: { ...(await dev.call(path)), ...change } }),
    );
  await page.reload();
  await tokens.getByText("This site's faucet is empty.").waitFor();
  assert.equal(await tokens.getByRole("link").getAttribute("href"), "https://faucet.example/");
  assert.deepEqual(await tokens.getByRole("button").allInnerTexts(), ["Copy address"]);
});
