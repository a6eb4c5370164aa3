// A guest's wasm agrees to every action that an honest server prepares, and signs the server's bytes.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { hexToU8a } from "@polkadot/util";
import { cryptoWaitReady, decodeAddress, sr25519Verify } from "@polkadot/util-crypto";
import { Key, initSync, newPhrase } from "../../site/generated/keys.js";
import { acquireTeam } from "../browser/arena.js";
import { acquireCommons, cardsOf } from "../browser/scenes.js";
import { until } from "../support/dev.js";
import { keeperless } from "../support/keeperless.js";
import { chimera } from "../support/programs.js";
import { startSeeded } from "../support/seeded.js";
import { acceptSeat, openSeat } from "../support/wasm.js";
import { startOlderGame } from "./older-game.js";

const TOKEN = `${10n ** 18n}`;
const STAKE = `${3n * 10n ** 18n}`;
/** No message, and two blank signatures. */
const EMPTY_PROOF = `0x00${"00".repeat(2 * 65)}`;

initSync({ module: readFileSync(new URL("../../site/generated/keys_bg.wasm", import.meta.url)) });
const [dev] = await Promise.all([startSeeded(), cryptoWaitReady()]);
after(dev.stop);
const game = keeperless(dev);
const { alice, bob } = dev.accounts;
const key = new Key(newPhrase(randomBytes(16)));
/** @type {Set<string>} */
const signed = new Set();

/**
 * Has the guest's key sign what the server prepares for another account, whose cards it needs.
 * @param {string} ss58
 * @param {{type: string} & Record<string, unknown>} action
 */
async function check(ss58, action, site = dev.site) {
  /** @type {typeof dev.call} */
  const call = (path, body) => dev.call(new URL(path, site).href, body);
  const { costs, settings } = await call("/v1/deployment");
  const prices = { ...costs, bond: settings.bond, stake: STAKE };
  const order = JSON.stringify({ game: await call("/play/config"), action, prices });
  const { payload, chain, bytes, error } = await call("/play/prepare", { account: ss58, action });
  assert.equal(error, undefined, action.type);
  const signature = key.sign(order, JSON.stringify(payload), Object.keys(chain.userExtensions).length);
  assert.ok(
    sr25519Verify(hexToU8a(bytes), hexToU8a(signature).slice(1), decodeAddress(key.ss58())),
    action.type,
  );
  signed.add(action.type);
}

/**
 * @param {string} name
 * @param {Parameters<typeof check>[1]} action
 */
async function act(name, action) {
  await check(dev.accounts[name].ss58, action);
  return game.send(name, action);
}

async function mintAndTrade() {
  await act("alice", { type: "mint", set: "gabimon", count: 20 });
  await game.settle();
  await game.mint("alice", "gabimon", 12);
  const ids = (await cardsOf(dev, "alice", { set: "gabimon" })).map(({ id }) => id);
  await act("alice", { type: "offer_many", offers: ids.map((id) => ({ id, price: TOKEN })) });
  await act("bob", { type: "buy", id: ids[0], price: TOKEN, wear: 0 });
  await act("alice", { type: "offer", id: ids[1], price: null });
  await act("alice", { type: "approve", id: ids[1], operator: bob.ss58, approved: true });
  await check(alice.ss58, { type: "withdraw" });
  await act("alice", { type: "withdraw_to", to: bob.ss58 });
  await act("bob", { type: "transfer", id: ids[0], to: alice.address });
  await act("alice", { type: "set_name", name: "Ada" });
}

async function draw() {
  await act("alice", { type: "sponsor", amount: TOKEN });
  await game.prepareDraw();
  await act("alice", { type: "request_draw" });
  await game.skip(2);
  await untilDue();
  await act("alice", { type: "settle" });
}

function untilDue() {
  const trial = { account: alice.ss58, action: { type: "settle" } };
  return until(async () => !(await dev.call("/play/quote", trial)).error, "the round");
}

async function forge() {
  const [fire, [water]] = [
    await acquireCommons(dev, "alice", "fire", 3),
    await acquireCommons(dev, "alice", "water"),
  ];
  await check(alice.ss58, { type: "fuse", cards: [fire[0], water] });
  await check(alice.ss58, { type: "evolve", cards: fire });
}

/** @param {string[]} decks */
async function duel([hers, his]) {
  await check(alice.ss58, { type: "challenge", deck: hers });
  await check(alice.ss58, { type: "enter_ladder", set: "natomon", deck: hers });
  const terms = { set: "natomon", deck: hers, stake: STAKE, lifetime: 600, opponent: bob.ss58 };
  const { duel } = await act("alice", { type: "open_duel", ...terms, might_cap: "none" });
  await check(alice.ss58, { type: "cancel_duel", duel });
  const { offer } = await dev.call(`/play/duels/${duel}`);
  await act("bob", { type: "accept_duel", duel, deck: his, offer });
  const lapsed = await act("alice", { type: "open_duel", ...terms, might_cap: 99_999, lifetime: 1 });
  await game.skip(2);
  await check(alice.ss58, { type: "close_duel", duel: lapsed.duel });
}

/** @param {string[]} decks */
async function match([hers, his]) {
  const [id, terms] = [1, { stake: STAKE, opponent: null, might_cap: null, window: 120, lifetime: 600 }];
  await act("alice", openSeat(dev.contract, alice.address, hers, terms, randomBytes(32)).action);
  await check(alice.ss58, { type: "cancel_match", id });
  const { offer } = await dev.call(`/play/matches/${id}`);
  await act("bob", acceptSeat(dev.contract, bob.address, his, id, offer, randomBytes(32)).action);
  await check(alice.ss58, { type: "hurry_match", id });
  await act("bob", { type: "advance_match", id, proof: EMPTY_PROOF, hurry: true });
  await game.skip(terms.window + 1);
  await check(bob.ss58, { type: "close_match", id });
}

test("a guest signs the right bytes for every action", async (t) => {
  await mintAndTrade();
  await draw();
  await forge();
  const decks = [`${await acquireTeam(dev, "alice")}`, `${await acquireTeam(dev, "bob")}`];
  await duel(decks);
  await match(decks);
  await chimera(dev.dir, "account", "fund", key.ss58());
  await check(key.ss58(), { type: "map_account" });
  const older = await startOlderGame(t);
  for (const action of older.actions) await check(older.account, action, older.site);

  /** @type {{properties: {type: {enum: string[]}}}[]} */
  const actions = (await dev.call("/openapi.json")).components.schemas.Action.oneOf;
  assert.deepEqual(signed, new Set(actions.flatMap(({ properties }) => properties.type.enum)));
});
