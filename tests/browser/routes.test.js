// The `/play` routes, without a browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { encodeAddress } from "@polkadot/util-crypto";
import { until } from "../support/dev.js";
import { startSeeded } from "../support/seeded.js";
import { deckMight } from "../support/wasm.js";
import { acquire, acquireCommons } from "./scenes.js";

const seeded = await startSeeded();
const fire = await acquireCommons(seeded, "dave", "fire", 4);
const [water] = await acquireCommons(seeded, "dave", "water");
const [hers] = await acquire(seeded, "alice", { set: "natomon", kind: "monster" });
const [his] = await acquire(seeded, "bob", { set: "natomon", kind: "monster" });
const dev = await seeded.thaw();
after(dev.stop);
const { alice, bob } = dev.accounts;
const TOKEN = 10n ** 18n;
const MINT = { type: "mint", set: "gabimon", count: 2 };

/** @param {object} action */
const quote = (action) => dev.call("/play/quote", { account: alice.ss58, action });

test("pages come with a content security policy", async () => {
  const { headers } = await fetch(new URL("/cards/1", dev.site));
  assert.match(
    headers.get("content-security-policy") ?? "",
    /default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'sha256-[\w+/=]+';/,
  );
});

test("a file or a section that is not there is not found", async () => {
  for (const [path, status, type] of [
    ["/abi.json", 404, "application/json"],
    ["/nowhere", 404, "text/html"],
    ["/market", 200, "text/html"],
  ]) {
    const answer = await fetch(new URL(`${path}`, dev.site));
    assert.deepEqual([answer.status, answer.headers.get("content-type")?.split(";")[0]], [status, type]);
  }
});

test("a quote is the deployment's price", async () => {
  const { costs } = await dev.indexed("/v1/deployment", ({ costs }) => costs);
  const { value, fee } = await quote(MINT);
  assert.equal(BigInt(value), BigInt(costs.mint_base) + 2n * BigInt(costs.mint_per_card.gabimon));
  assert.ok(BigInt(fee) > 0n);
});

test("refusals and bad input name their cause", async () => {
  /** @type {[object, string, RegExp][]} */
  const cases = [
    [{ ...MINT, count: 21 }, "bad_count", /1 to 20/],
    [{ type: "withdraw" }, "no_credit", /no credit/],
    [{ type: "offer", id: 9999, price: null }, "no_such_card", /#9999/],
    [{ type: "accept_duel", duel: 9999, deck: "1" }, "no_such_duel", /no (such )?duel/],
    [{ type: "close_duel", duel: 9999 }, "no_such_duel", /no (such )?duel/],
    [{ type: "sponsor", amount: "1" }, "bad_amount", /too precise/],
    [{ type: "sponsor", amount: "1.5" }, "bad_request", /whole number/],
    [{ type: "transfer", id: 1, to: "0x12" }, "bad_request", /40 digits/],
    [{ type: "challenge", deck: "1:worst" }, "bad_request", /first, second, best/],
    [{ ...MINT, cuont: 1 }, "bad_request", /cuont/],
  ];
  for (const [action, code, message] of cases) {
    const { error } = await quote(action);
    assert.equal(error?.code, code, JSON.stringify({ action, error }));
    assert.match(error.message, message);
  }
});

test("development accounts are not offered to another origin", async () => {
  const headers = { "content-type": "application/json", origin: "https://site.example" };
  const body = JSON.stringify({ account: "alice", action: MINT });
  assert.equal(
    (await fetch(new URL("/play/dev/send", dev.site), { method: "POST", headers, body })).status,
    403,
  );
  const config = await (await fetch(new URL("/play/config", dev.site), { headers })).json();
  assert.deepEqual(config.dev_accounts, []);
});

test("`chimera serve` has no development accounts, even on the development chain", async (t) => {
  const flags = ["serve", "--dir", dev.dir, "--port", "0", "--json"];
  const server = spawn(dev.binary, flags, { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line", { signal: AbortSignal.timeout(60_000) });
  const { origin } = new URL(JSON.parse(line).url);
  const headers = { "content-type": "application/json", origin };
  const body = JSON.stringify({ account: "alice", action: MINT });
  assert.equal((await fetch(`${origin}/play/dev/send`, { method: "POST", headers, body })).status, 403);
  assert.deepEqual((await (await fetch(`${origin}/play/config`)).json()).dev_accounts, []);
});

test("a new account has an address and no funds, and is told so", async () => {
  const account = encodeAddress(new Uint8Array(32).fill(7), 0);
  const { address, balance } = await dev.call(`/play/accounts/${account}`);
  assert.deepEqual([address, balance], [(await dev.call(`/v1/accounts/${account}`)).address, "0"]);
  assert.equal((await dev.call("/play/prepare", { account, action: MINT })).error.code, "insufficient_funds");
});

test("a duel that nobody accepts is closed", async () => {
  const terms = { set: "natomon", deck: `${hers}`, stake: "0", lifetime: 1 };
  const { duel } = await dev.send("alice", { type: "open_duel", ...terms });
  const close = () => dev.call("/play/dev/send", { account: "alice", action: { type: "close_duel", duel } });
  // The keeper may get there first.
  const { error } = await until(async () => {
    const answer = await close();
    return answer.error?.code !== "close_too_early" && answer;
  }, "the deadline");
  assert.equal(error?.code ?? "already_closed", "already_closed");
  await dev.indexed(`/v1/duels/${duel}`, ({ status }) => status === "expired");
});

test("a wrong signature, or a call to something else, is not relayed", async () => {
  const { payload } = await dev.call("/play/prepare", { account: alice.ss58, action: MINT });
  const signature = `0x01${"00".repeat(64)}`;
  assert.equal((await dev.call("/play/submit", { payload, signature })).error.code, "rejected");
  const elsewhere = { ...payload, method: payload.method.replace(dev.contract.slice(2), "22".repeat(20)) };
  assert.equal((await dev.call("/play/submit", { payload: elsewhere, signature })).error.code, "bad_payload");
});

test("a card is offered, bought and given away", async () => {
  const [id] = await dev.mint("alice", "elemental");
  const price = `${2n * TOKEN}`;
  await dev.send("alice", { type: "offer", id, price });
  await assert.rejects(dev.send("bob", { type: "buy", id, price, prize: "0", wear: 1 }), /has changed/);
  await dev.send("bob", { type: "buy", id, price, prize: "0", wear: 0 });
  await dev.send("bob", { type: "transfer", id, to: dev.accounts.eve.ss58 });
  await dev.indexed(`/v1/cards/${id}`, ({ owner }) => owner === dev.accounts.eve.address);
});

test("Elementals fuse and evolve", async () => {
  for (const [type, cards] of /** @type {const} */ ([
    ["evolve", fire.slice(0, 3)],
    ["fuse", [fire[3], water]],
  ])) {
    const { request } = await dev.send("dave", { type, cards });
    assert.deepEqual((await dev.settled(request)).burned, cards);
  }
});

test("a deck is checked, played as it was typed, and then serves as a rival", async () => {
  const check = (/** @type {string} */ deck, /** @type {number[]} */ against = []) =>
    dev.call("/play/deck", { set: "natomon", deck, owner: alice.ss58, against });
  assert.match((await check("")).problem, /empty/);
  assert.match((await check(`${hers},${hers}`)).problem, /appears twice/);
  assert.match((await check(`${his}`)).problem, /someone else/);
  const cards = [await dev.call(`/v1/cards/${hers}`)];
  const might = deckMight({ deck: `${hers}`, cards, terms: { set: "natomon" } });
  assert.deepEqual(await check(`${hers}`), { legal: true, problem: null, might, estimate: null });

  const deck = ` #${hers} : First, `;
  const terms = { set: "natomon", deck, might_cap: "none", stake: "0", lifetime: 600, opponent: bob.ss58 };
  const { duel } = await dev.send("alice", { type: "open_duel", ...terms });
  await dev.send("bob", { type: "accept_duel", duel, deck: `${his}` });

  const { estimate } = await check(`${hers}`, [duel, 9999]);
  assert.deepEqual(
    estimate.rivals.map((/** @type {any} */ rival) => rival.deck),
    [`${hers}:first`, `${his}`],
  );
  const { request } = await dev.send("alice", { type: "challenge", deck });
  assert.equal((await dev.settled(request)).kind, "challenge");
});
