// The game that protocol 2's release left, with a sealed match added that waits for its reveal. It has
// a use for each action that today's game lacks.

import { createHash, randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { Keyring } from "@polkadot/api";
import { cryptoWaitReady } from "@polkadot/util-crypto";
import { fixture, serveRelease } from "../support/released.js";
import { addressOf, connect } from "./contract.js";

/** @import { Schemas } from "../../site/src/server/types.js" */

const DAY = 24 * 3600;
const DUEL_SECRET = "folder/duels/8e87bdd14f1ce857e7112dd4b77d2240e514118c361d2254a95638ca5aedd751.json";
/** Cards of the fixture: a monster each of `main`'s and Bob's, and `main`'s Gabimon with prizes. */
const [MAINS_MONSTER, BOBS_MONSTER, WINNERS] = [10, 15, [1, 2]];

const stored = async (/** @type {string} */ path) =>
  JSON.parse(await readFile(fixture(`v2/${path}`), "utf8"));
const deckOf = (/** @type {number} */ card) => [{ card, items: [], tactic: "Best" }];
const randomHex = (/** @type {number} */ bytes) => `0x${randomBytes(bytes).toString("hex")}`;

/** @param {import("node:test").TestContext} t */
export async function startOlderGame(t) {
  // Hooks run in order, and a client that outlives its node complains.
  t.after(() => game.close());
  const [{ site, node, contract, rpc }] = await Promise.all([
    serveRelease("v2", (cleanUp) => t.after(cleanUp)),
    cryptoWaitReady(),
  ]);
  const game = await connect(node, contract, await stored("chimera.json"));
  const [main, bob, owner] = [(await stored("folder/accounts/main.json")).secret, "//Bob", "//Eve"].map(
    (uri) => new Keyring({ type: "sr25519" }).addFromUri(uri),
  );
  const quote = async (/** @type {unknown} */ purchase) =>
    (await game.read(main, "quote", purchase)).asOk.toBigInt();

  const salt = randomHex(32);
  const encodedDeck = Buffer.from([4, MAINS_MONSTER, 0, 0, 0, 0, 2]).toString("hex");
  const sealed = [contract, addressOf(main), salt, encodedDeck].join("").replaceAll("0x", "");
  const commitment = `0x${createHash("sha256").update(sealed, "hex").digest("hex")}`;
  const terms = { commitment, stake: 0, opponent: null, key: randomHex(20), fameCap: null, window: 120 };
  await game.send(main, "open_match", [terms, 600], await quote({ OpenDuel: { stake: 0 } }));
  const id = (await game.read(main, "match_count")).toNumber();
  const bond = (await game.read(main, "settings")).bond.toBigInt();
  await game.send(bob, "accept_match", [id, deckOf(BOBS_MONSTER), randomHex(20)], bond);

  const secret = await stored(DUEL_SECRET);
  /** @type {Schemas["Action"][]} What `account` can send, any one of which the game would take. */
  const actions = [
    { type: "reveal_duel", duel: secret.duel, deck: secret.deck, salt: secret.salt },
    { type: "reveal_match", id, deck: `${MAINS_MONSTER}`, salt },
    { type: "claim", id: WINNERS[0] },
    { type: "claim_many", ids: WINNERS },
  ];

  /** @param {number} seconds */
  async function skip(seconds) {
    await rpc("dev_advanceClock", seconds);
    await rpc("engine_createBlock", true, true, null);
  }

  /** The owner may propose a beacon only while the queue is stuck, and it takes effect 30 days later. */
  async function replaceBeacon() {
    await game.send(bob, "mint", ["Elemental", 1], await quote({ Mint: { set: "Elemental", count: 1 } }));
    await skip(DAY);
    const { key } = await game.read(owner, "beacon");
    await game.send(owner, "propose_beacon", [{ key, genesis: 1, period: 1 }]);
    await skip(31 * DAY);
    await game.send(owner, "adopt_beacon", []);
  }

  return {
    site,
    account: main.address,
    actions,
    duel: secret.duel,
    match: { id, commitment },
    replaceBeacon,
  };
}
