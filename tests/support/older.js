// What an earlier release could do in an older game, and today's programs refuse to.
// The bytes are that release's, so that today's code is not tested against itself.

import { createHash, randomBytes } from "node:crypto";
import { ApiPromise, Keyring, WsProvider } from "@polkadot/api";
import { bnToU8a, hexToU8a, u8aConcat, u8aToHex } from "@polkadot/util";
import { blake2AsU8a } from "@polkadot/util-crypto";

const GABIMON = 2;
const BEST_TACTIC = 2;
const [NONE, SOME] = [0, 1];
const LIFETIME = 3600;

const u32 = (/** @type {number} */ number) => bnToU8a(number, { bitLength: 32 });
const u128 = (/** @type {bigint} */ amount) => bnToU8a(amount, { bitLength: 128 });
/** A list of one slot, which holds no items. */
const loneDeck = (/** @type {number} */ card) => u8aConcat([1 << 2], u32(card), [0, BEST_TACTIC]);

/** @param {import("./dev.js").Dev} dev A game of protocol 1 or 2. */
export async function earlierRelease(dev) {
  /** @type {any} The chain's calls and constants are known only from its metadata. */
  const api = await ApiPromise.create({
    provider: new WsProvider(dev.node),
    signedExtensions: { RestrictOrigins: { extrinsic: { restrictOrigins: "bool" }, payload: {} } },
    noInitWarn: true,
  });
  const { costs, settings } = await dev.indexed("/v1/deployment", ({ costs }) => costs);

  /**
   * Returns once the node has the transaction.
   * @param {string} name A development account's.
   * @param {string} message
   * @param {Uint8Array} args
   */
  async function submit(name, message, args, amount = 0n) {
    const pair = new Keyring({ type: "sr25519" }).addFromUri(`//${name[0].toUpperCase()}${name.slice(1)}`);
    const data = u8aToHex(u8aConcat(blake2AsU8a(message).slice(0, 4), args));
    const value = amount / api.consts.revive.nativeToEthRatio.toBigInt();
    const run = await api.call.reviveApi.call(pair.address, dev.contract, value, null, null, data);
    if (run.result.asOk.flags.bits.toNumber() & 1) throw new Error(`${message}: ${run.result.asOk.data}`);
    const { refTime, proofSize } = run.weightRequired;
    const weight = { refTime: 2n * refTime.toBigInt(), proofSize: 2n * proofSize.toBigInt() };
    const deposit = 10n ** BigInt(api.registry.chainDecimals[0]);
    await api.tx.revive.call(dev.contract, value, weight, deposit, data).signAndSend(pair, { nonce: -1 });
  }

  /**
   * Seals one Gabimon in a duel with no stake, and returns once the index has that.
   * @param {string} name
   * @param {number} card
   */
  async function openDuel(name, card) {
    const [opener, salt] = [dev.accounts[name].address, u8aToHex(randomBytes(32))];
    const sealed = u8aConcat(...[dev.contract, opener, salt].map((hex) => hexToU8a(hex)), loneDeck(card));
    const commitment = u8aToHex(createHash("sha256").update(sealed).digest());
    const terms = u8aConcat([GABIMON], commitment, u128(0n), [NONE, NONE], u32(LIFETIME));
    await submit(name, "open_duel", terms, BigInt(costs.challenge) + BigInt(settings.bond));
    const { items } = await dev.indexed("/v1/duels", ({ items }) => items[0]?.commitment === commitment);
    /** @type {number} */
    const duel = items[0].id;
    const secret = {
      version: 1,
      contract: dev.contract,
      opener,
      set: "gabimon",
      deck: `${card}`,
      salt,
      duel,
    };
    return { duel, commitment, secret };
  }

  return {
    openDuel,
    /**
     * @param {string} name
     * @param {number} duel
     * @param {number} card
     */
    acceptDuel: (name, duel, card) => submit(name, "accept_duel", u8aConcat(u32(duel), loneDeck(card))),
    /**
     * Returns once the index shows the offer.
     * @param {string} name
     * @param {number} card
     */
    async offer(name, card) {
      await submit(name, "offer", u8aConcat(u32(card), [SOME], u128(10n ** 18n)));
      await dev.indexed(`/v1/cards/${card}`, ({ price }) => price !== null);
    },
    close: () => api.disconnect(),
  };
}
