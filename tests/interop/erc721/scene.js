// A game, its players and their cards. The suites share one, so that the last can check all that they did.

import assert from "node:assert/strict";
import { Keyring } from "@polkadot/api";
import { Abi } from "@polkadot/api-contract";
import { compactStripLength } from "@polkadot/util";
import { cryptoWaitReady } from "@polkadot/util-crypto";
import { Contract, MaxUint256, getAddress, hexlify, parseEther } from "ethers";
import { startDev } from "../../support/dev.js";
import { addressOf, connect } from "../contract.js";
import { compile, connectEthereum } from "../ethereum.js";
import { bundle } from "../page.js";
import { STANDARD } from "./standard.js";

export const TOKEN = parseEther("1");
export const NEVER_MINTED = 1_000_000n;

/** @typedef {Awaited<ReturnType<typeof connectEthereum>>} Chain */
/** @typedef {Awaited<ReturnType<Chain["account"]>>} Account */

/** @type {import("../../support/dev.js").Dev} */
export let dev;
/** @type {Chain} */
export let chain;
/** @type {Awaited<ReturnType<typeof connect>>} The ink! face, for Substrate keys. */
export let ink;
/** @type {import("../contract.js").Pair} */
export let alice;
/** @type {Record<"owner" | "approved" | "operator" | "stranger" | "recipient", Account>} */
export const cast = /** @type {any} */ ({});
/** @type {Record<string, string>} The addresses of the cast, the game, two Substrate keys and the receivers. */
export const at = {};
/** @type {Contract} */
export let cards;
/** @type {ReturnType<typeof compile>} */
export let receivers;
/** @type {bigint[]} Two cards that a fusion burned. */
export let burned;
/** @type {bigint[]} */
const unused = [];
export const inkAbi = new Abi(bundle);

export async function openScene() {
  dev = await startDev();
  await cryptoWaitReady();
  alice = new Keyring({ type: "sr25519" }).addFromUri("//Alice");
  [chain, ink] = [await connectEthereum(dev.node, alice), await connect(dev.node, dev.contract)];
  at.game = getAddress(dev.contract);
  at.alice = getAddress(addressOf(alice));
  at.bob = getAddress(dev.accounts.bob.address);
  for (const role of /** @type {const} */ (["owner", "approved", "operator", "stranger", "recipient"])) {
    cast[role] = await chain.account();
    at[role] = cast[role].address;
  }
  cards = as(cast.stranger);
  await as(cast.owner).setApprovalForAll(at.operator, true);

  receivers = compile(new URL("receivers.sol", import.meta.url));
  for (const name of ["Accepts", "Reverts", "RevertsWithTheValue", "HasNoHook", "Echoes"]) {
    at[name] = await chain.deploy(cast.stranger, receivers[name]);
  }
  at.Reenters = await chain.deploy(cast.stranger, receivers.Reenters, 100n * TOKEN);

  burned = await fusiblePair();
  await pay(cast.owner, "fuse", [burned], await quote("Craft"));
}

export async function closeScene() {
  await Promise.all([chain?.close(), ink?.close()]);
  await dev?.stop();
}

export const as = (/** @type {Account} */ account) => new Contract(at.game, STANDARD, account);
export const status = async () => (await ink.read(alice, "status")).toPrimitive();

/**
 * @param {unknown} purchase
 * @returns {Promise<bigint>}
 */
export const quote = async (purchase) => (await ink.read(alice, "quote", purchase)).asOk.toBigInt();

/**
 * The input of one of the game's own messages.
 * @param {string} message
 * @param {unknown[]} args
 */
export const inkInput = (message, args) =>
  hexlify(compactStripLength(inkAbi.findMessage(message).toU8a(args))[1]);

/**
 * Makes a request from an Ethereum key, and gives the cards that its settlement minted.
 * @param {Account} account
 * @param {string} message
 * @param {unknown[]} args
 * @param {bigint} value
 * @returns {Promise<bigint[]>}
 */
export async function pay(account, message, args, value) {
  const sent = await account.sendTransaction({ to: at.game, data: inkInput(message, args), value });
  assert.equal(chain.receipt(sent).failure, null);
  return (await dev.settled((await status()).requests)).cards.map(BigInt);
}

/**
 * @param {Account} account
 * @param {number} count
 */
export const mint = async (account, count) =>
  pay(account, "mint", ["Elemental", count], await quote({ Mint: { set: "Elemental", count } }));

/** A card of the owner's that no test has touched. */
export async function freshCard() {
  if (unused.length === 0) unused.push(...(await mint(cast.owner, 20)));
  return /** @type {bigint} */ (unused.shift());
}

/** As `freshCard`, and `approved` is its approved address. */
export async function approvedCard() {
  const id = await freshCard();
  await as(cast.owner).approve(at.approved, id);
  return id;
}

/** Two of the owner's cards, of one tier and with different primary elements. */
export async function fusiblePair() {
  /** @type {{id: number, tier: string, elements: string[]}[]} */
  const seen = [];
  for (;;) {
    const card = await dev.call(`/v1/cards/${await freshCard()}`);
    const match = seen.find(({ tier, elements }) => tier === card.tier && elements[0] !== card.elements[0]);
    if (match) return [BigInt(match.id), BigInt(card.id)];
    seen.push(card);
  }
}

/** Ids that name no card, though the low bits of some name `real`. */
export const missingIds = (/** @type {bigint} */ real) => [
  0n,
  NEVER_MINTED,
  ...burned,
  ...[32n, 64n, 128n, 255n].map((bit) => (1n << bit) + real),
  MaxUint256,
];
