// `chimera dev` only deploys and settles here. Everything else goes from polkadot.js to the node.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { after, test } from "node:test";
import { Keyring } from "@polkadot/api";
import { u8aToHex } from "@polkadot/util";
import { cryptoWaitReady } from "@polkadot/util-crypto";
import { startDev, until } from "../support/dev.js";
import { addressOf, connect } from "./contract.js";

const { node, contract, stop } = await startDev();
const game = await connect(node, contract);
after(() => game.close().finally(stop));

await cryptoWaitReady();
const [alice, bob] = ["//Alice", "//Bob"].map((uri) => new Keyring({ type: "sr25519" }).addFromUri(uri));

/** @param {string[]} parts in hex */
const sha256 = (...parts) =>
  `0x${createHash("sha256").update(parts.join("").replaceAll("0x", ""), "hex").digest("hex")}`;
const u32 = (/** @type {number} */ number) => Buffer.from(Uint32Array.of(number).buffer).toString("hex");
const quote = async (/** @type {object} */ purchase) =>
  (await game.read(alice, "quote", purchase)).asOk.toBigInt();

/**
 * @param {{name: string, fields: any}[]} events
 * @param {string} name
 */
const all = (events, name) => events.filter((event) => event.name === name).map(({ fields }) => fields);

/** @param {number} request */
async function settled(request) {
  await until(async () => (await game.read(alice, "request", request)).isNone, `request ${request}`);
  return game.history(alice);
}

test("polkadot.js mints, transfers and duels", async () => {
  const price = await quote({ Mint: { set: "Elemental", count: 2 } });
  const [{ id: request }] = all(await game.send(alice, "mint", ["Elemental", 2], price), "Requested");
  const history = await settled(request);
  const minted = all(history, "Minted");
  const [kept, given] = minted.map(({ id }) => id);

  const [{ signature }] = all(history, "RoundVerified");
  const seed = sha256(signature, contract, u32(request));
  assert.equal(all(history, "Settled")[0].seed, seed);
  assert.deepEqual(
    minted.map(({ card }) => card.elemental.seed),
    [sha256(seed, "00"), sha256(seed, "01")],
  );

  const ownerOf = async (/** @type {number} */ id) =>
    (await game.read(alice, "PSP34::owner_of", { U32: id })).toJSON();
  assert.deepEqual([await ownerOf(given), await ownerOf(99)], [addressOf(alice), null]);
  const gift = [addressOf(bob), { U32: given }, []];
  await assert.rejects(game.send(bob, "PSP34::transfer", gift), /NotApproved/);
  const approval = await game.send(alice, "PSP34::approve", [addressOf(bob), { U32: given }, true]);
  const approved = { owner: addressOf(alice), operator: addressOf(bob), id: { u32: given }, approved: true };
  assert.deepEqual(all(approval, "Approval"), [approved]);
  const transfer = await game.send(bob, "PSP34::transfer", gift);
  assert.deepEqual(all(transfer, "Transfer"), [
    { from: addressOf(alice), to: addressOf(bob), id: { u32: given } },
  ]);
  assert.equal(await ownerOf(given), addressOf(bob));
  assert.equal((await game.read(bob, "PSP34::balance_of", addressOf(bob))).toNumber(), 1);

  const deck = (/** @type {number} */ card) => [{ card, items: [], tactic: "Best" }];
  const stake = 10n ** 18n;
  const terms = {
    set: "Elemental",
    stake,
    opponent: addressOf(bob),
    tierCap: null,
    mightCap: null,
    mode: "Duel",
  };
  const payment = await quote({ OpenDuel: { stake } });
  const [{ id }] = all(await game.send(alice, "open_contest", [terms, deck(kept), 600], payment), "Contest");
  // A new card has no wear and no levels, so the record's own bytes are those that are hashed.
  const [record] = await game.read(bob, "contests", "Duel", id.number, 1);
  const offer = sha256(u8aToHex(record.terms.toU8a()), u8aToHex(record.opener.toU8a()));
  const accept = (/** @type {string} */ seen) =>
    game.send(bob, "accept_contest", [id, seen, deck(given), null], stake);
  await assert.rejects(accept(sha256(offer)), /OfferChanged/);
  const [queued] = all(await accept(offer), "Requested");

  const ending = await settled(queued.id);
  const { outcome } = all(ending, "Contest").at(-1).event.fought;
  const winner = addressOf(outcome.winner === "First" ? alice : bob);
  assert.ok(
    all(ending, "Credited").some(
      ({ account, amount }) => account === winner && BigInt(amount) === 2n * stake,
    ),
  );
});
