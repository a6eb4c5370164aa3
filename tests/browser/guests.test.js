// Guest accounts, and how an account with no tokens gets some.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Keyring } from "@polkadot/keyring";
import { compactFromU8a, compactToU8a, hexToU8a, u8aConcat, u8aToHex } from "@polkadot/util";
import { cryptoWaitReady, mnemonicGenerate } from "@polkadot/util-crypto";
import { holdChain, meter } from "../support/chain.js";
import { startDev, until } from "../support/dev.js";
import { chimera } from "../support/programs.js";
import { launch, visitor } from "./browser.js";

/** @typedef {import("../../site/generated/api.js").components["schemas"]} Schemas */

const SOME_HASH = `0x${"5a".repeat(32)}`;
const PASEO = "0xd6eec26135305a8ad257a20d003357284c8aa03d0bdb2b357ab0a22371e11ef2";

const [dev, browser] = await Promise.all([startDev(), launch(), cryptoWaitReady()]);
after(() => Promise.all([browser.close(), dev.stop()]));
const { bob } = dev.accounts;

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

/** @param {import("node:test").TestContext} t */
async function fundedGuest(t) {
  const visit = await guest(t);
  await chimera(dev.dir, "account", "fund", visit.ss58);
  return visit;
}

/**
 * Has the server tell a page something else at `path`, until the page's routes are removed.
 * @param {import("playwright-core").Page} page
 * @param {string} path
 * @param {object} change
 */
function misreport(page, path, change) {
  return page.route(path, async (route) => route.fulfill({ json: { ...(await dev.call(path)), ...change } }));
}

/**
 * Has the server prepare other things than a page asks for.
 * @param {import("playwright-core").Page} page
 * @param {(prepared: Schemas["ToSign"]) => unknown} tamper
 * @param {object} [action] Prepared in place of the page's.
 */
function misprepare(page, tamper, action) {
  return page.route("/play/prepare", async (route) => {
    const json = await dev.call("/play/prepare", {
      ...route.request().postDataJSON(),
      ...(action && { action }),
    });
    tamper(json);
    await route.fulfill({ json });
  });
}

/**
 * A transaction's call, with `value` in place of what it pays.
 * @param {string} method
 * @param {bigint} value In the chain's own unit.
 */
function paying(method, value) {
  const [bytes, start] = [hexToU8a(method), 2 + 20];
  const [length] = compactFromU8a(bytes.slice(start));
  return u8aToHex(u8aConcat(bytes.slice(0, start), compactToU8a(value), bytes.slice(start + length)));
}

test("a guest signs no other chain, contract, call or value than the player's", async (t) => {
  const { page, press, traffic, ss58, followLink } = await fundedGuest(t);
  const paid = await meter(dev, ss58);
  await page.goto("/mint");
  /** @type {[string, (payload: Schemas["SignerPayload"]) => unknown, object?][]} */
  const lies = [
    ["on another chain", (payload) => (payload.genesisHash = PASEO)],
    ["another contract", (it) => (it.method = it.method.replace(dev.contract.slice(2), "ab".repeat(20)))],
    ["other than what you chose", () => {}, { type: "approve", operator: bob.address, approved: true }],
    ["other than what you chose", () => {}, { type: "mint", set: "gabimon", count: 6 }],
    ["another payment", (payload) => (payload.method = paying(payload.method, 10n ** 12n))],
  ];
  for (const [refusal, tamper, action] of lies) {
    await misprepare(page, ({ payload }) => tamper(payload), action);
    await press("Mint Gabimon");
    await page.getByRole("alert").getByText(refusal).waitFor();
    await press("Dismiss");
    await page.unrouteAll();
  }
  assert.ok(!traffic.join().includes("/play/assemble"));
  assert.equal((await paid()).transactions, 0);

  // The guest builds what it signs, so the server's own bytes count for nothing.
  await misprepare(page, (prepared) => (prepared.bytes = SOME_HASH));
  await press("Mint Gabimon");
  await followLink("See the result");
});

test("a guest accepts a duel only for the stake that it was shown", async (t) => {
  const { page, press, ss58 } = await fundedGuest(t);
  const [card, openers] = await dev.mint("bob", "gabimon", 2);
  await dev.send("bob", { type: "transfer", id: card, to: ss58 });
  const terms = { set: "gabimon", deck: `${openers}`, stake: `${50n * 10n ** 18n}`, lifetime: 3600 };
  const { duel } = await dev.send("bob", { type: "open_duel", ...terms });
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "open");

  for (const root of ["/v1", "/play"])
    await misreport(page, `${root}/duels/${duel}`, { stake: `${10n ** 18n}` });
  await page.goto(`/duels/${duel}`);
  await page.getByText("You stake 1 DEV").waitFor();
  await page.getByText("This deck is legal").waitFor();
  await press("Accept duel");
  await page.getByRole("alert").getByText("another payment").waitFor();

  await page.unrouteAll();
  await page.reload();
  await page.getByText("You stake 50 DEV").waitFor();
  await page.getByText("This deck is legal").waitFor();
  await press("Accept duel");
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "fought");
});

test("a guest that an earlier release stored still plays, and then stays with its game", async (t) => {
  const { page, press, followLink } = await visitor(t, browser, dev.site);
  const phrase = mnemonicGenerate();
  const ss58 = walletAddress(phrase);
  const [{ address }] = await chimera(dev.dir, "account", "fund", ss58);
  const stored = {
    [`chimera.guest.${address}`]: { version: 1, phrase, ss58, address, created: 1, backed_up: false },
    "chimera.wallet": { selected: address, extensions: [] },
  };
  await page.goto("/health");
  for (const [key, value] of Object.entries(stored))
    await page.evaluate(([name, text]) => localStorage.setItem(name, text), [key, JSON.stringify(value)]);
  await page.goto("/mint");
  await press("Mint Gabimon");
  await followLink("See the result");

  for (const change of [{ genesis_hash: PASEO }, { contract: `0x${"ab".repeat(20)}` }]) {
    await misreport(page, "/play/config", change);
    await page.goto("/mint");
    await page.getByRole("link", { name: "See the guest" }).click();
    await page.getByText("signs for no other").waitFor();
    assert.equal(await page.getByRole("option", { name: "Guest", exact: true }).count(), 0);
    await page.unrouteAll();
  }
  await page.reload();
  await page.getByRole("option", { name: "Guest", selected: true }).waitFor({ state: "attached" });
});

test("a chain that is not known to be for tests offers no guest, but shows an old one's words", async (t) => {
  const unknown = { genesis_hash: SOME_HASH, dev_accounts: [] };
  const newcomer = await visitor(t, browser, dev.site);
  await misreport(newcomer.page, "/play/config", unknown);
  for (const [path, text] of [
    ["/mint", "You need an account"],
    ["/guest", "Play with a wallet."],
  ]) {
    await newcomer.page.goto(path);
    await newcomer.page.getByText(text).waitFor();
    assert.equal(await newcomer.page.getByRole("button", { name: /guest|Restore/ }).count(), 0);
  }

  const { page, press, ss58 } = await guest(t);
  await misreport(page, "/play/config", unknown);
  await page.reload();
  await page.getByText("It can't sign here.").waitFor();
  await press("Export its key");
  const words = page.getByRole("list", { name: "Secret words" });
  assert.equal(walletAddress((await words.innerText()).trim().split(/\s+/).join(" ")), ss58);
});

test("a guest's words give a wallet the same account, and restore it beside another", async (t) => {
  const { page, press, ss58 } = await guest(t);
  assert.equal(await page.getByText("now owns something").count(), 0);
  await press("Export its key");
  const words = await page.getByRole("list", { name: "Secret words" }).innerText();
  assert.equal(walletAddress(words.trim().split(/\s+/).join(" ")), ss58);
  const translated = await page
    .locator(".phrase li, code, .copy-box input")
    .evaluateAll((all) => all.map((it) => it instanceof HTMLElement && it.translate));
  assert.deepEqual(new Set(translated), new Set([false]));
  await press("Cancel");

  const other = mnemonicGenerate();
  await press("Restore one");
  for (const [typed, problem] of [
    [other.replace(/ \w+$/, ""), "not 11"],
    [other.replace(/ \w+/, " chimerra"), "Word 2"],
    ["abandon ".repeat(12), "checksum"],
    ["bottom drive obey lake curtain smoke basket hold race lonely fit walk", "Everyone knows"],
    [`// my backup\n${other}`, "Line 1"],
  ]) {
    await page.getByLabel("Its 12 words").fill(typed);
    await press("Restore");
    await page.getByRole("alert").getByText(problem).waitFor();
  }
  const numbered = other.split(" ").map((word, place) => `${place + 1}. ${word.toUpperCase()}`);
  await page.getByLabel("Its 12 words").fill(` ${numbered.join(" \n")}`);
  await press("Restore");
  await page.getByRole("option", { name: "Guest 2", selected: true }).waitFor({ state: "attached" });
  await page.reload();
  await page.getByRole("region", { name: "Guest 2" }).getByText("You have saved its words.").waitFor();
  const addresses = await Promise.all(
    (await page.getByLabel("Its address").all()).map((it) => it.inputValue()),
  );
  assert.deepEqual(addresses, [ss58, walletAddress(other)]);
});

test("a guest with no tokens is sent to the faucet, and hears of them with no polling", async (t) => {
  const { page, press, tokens, traffic, browseTo } = await guest(t);
  await browseTo("/mint");
  await press("Mint Gabimon");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /alice|`/);
  const chain = await holdChain(t, dev);
  await Promise.all([page.waitForResponse("/play/faucet/drips"), press(/^Get /)]);
  traffic.length = 0;
  await page.waitForTimeout(1200);
  assert.deepEqual(traffic, []);
  await chain.finalize(await chain.include());
  await page.getByText("Your tokens have arrived.").waitFor();
  await tokens.waitFor({ state: "detached" });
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
  for (const [path, change] of Object.entries(changes)) await misreport(page, path, change);
  await page.reload();
  await tokens.getByText("This site's faucet is empty.").waitFor();
  assert.equal(await tokens.getByRole("link").getAttribute("href"), "https://faucet.example/");
  assert.deepEqual(await tokens.getByRole("button").allInnerTexts(), ["Copy address"]);
});
