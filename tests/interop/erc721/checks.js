// What a transaction must have logged, and how a refusal must look.

import assert from "node:assert/strict";
import { as, at, cards, chain } from "./scene.js";
import { STANDARD } from "./standard.js";

/** @import { Account } from "./scene.js" */
/** @import { Log } from "../ethereum.js" */

/** In Paseo's gas. Far more than any call here needs, so that no refusal is for want of it. */
const AMPLE_GAS = 1_000_000n;

/**
 * The logs that `abi` knows, as `[name, ...arguments]`. Each must be encoded as Solidity would.
 * @param {Log[]} logs
 * @returns {any[][]}
 */
export function parse(logs, abi = STANDARD, emitter = at.game) {
  return logs.flatMap(({ address, topics, data }) => {
    const event = address === emitter && abi.parseLog({ topics, data });
    if (!event) return [];
    assert.deepEqual({ topics, data }, abi.encodeEventLog(event.fragment, event.args));
    return [[event.name, ...event.args]];
  });
}

/**
 * The standard's logs from all the blocks that `action` takes.
 * @param {() => Promise<unknown>} action
 */
export async function logsOf(action) {
  const start = await chain.height();
  await action();
  return parse(await chain.logsAfter(start));
}

/**
 * Checks that a transaction succeeded, and left exactly these of the standard's logs.
 * @param {Promise<{hash: string}>} sending
 * @param {unknown[][]} expected
 */
export async function emits(sending, ...expected) {
  const receipt = chain.receipt(await sending);
  assert.equal(receipt.failure, null);
  assert.deepEqual(parse(receipt.logs), expected);
  return receipt;
}

/** @param {string[]} addresses */
export const balances = (...addresses) => Promise.all(addresses.map((address) => cards.balanceOf(address)));

/** All that a refused call could have changed. */
const everything = () =>
  Promise.all([chain.storageRoot(at.game), chain.balance(at.game), chain.balance(at.Reenters)]);

/**
 * Puts a call in a block, where it must fail, log nothing and change nothing.
 * @param {Account} account
 * @param {import("ethers").TransactionRequest} request
 * @returns {Promise<string | null>} how it failed
 */
export async function failsInBlock(account, request) {
  const earlier = await everything();
  const sent = await account.sendTransaction({ ...request, gasLimit: AMPLE_GAS * chain.gasPerPaseoGas });
  const { failure, logs } = chain.receipt(sent);
  assert.match(`${failure}`, /^Contract(Reverted|Trapped)$/, `${request.data}`);
  assert.deepEqual(logs, []);
  assert.deepEqual(await everything(), earlier);
  return failure;
}

/**
 * Checks a refusal's ERC-6093 error in a dry run. Unless it is a read, it then goes into a block.
 * @param {Account} account
 * @param {[string, ...unknown[]]} call
 * @param {[string, ...unknown[]]} error
 */
export async function refuses(account, [name, ...args], [error, ...details]) {
  const method = as(account).getFunction(name);
  await assert.rejects(method.staticCall(...args), (/** @type {any} */ thrown) => {
    assert.deepEqual(
      [thrown.revert?.name ?? thrown.message, ...(thrown.revert?.args ?? [])],
      [error, ...details],
    );
    assert.equal(thrown.data, STANDARD.encodeErrorResult(error, details));
    return true;
  });
  if (method.fragment.constant) return;
  assert.equal(await failsInBlock(account, await method.populateTransaction(...args)), "ContractReverted");
}
