// A client made from polkadot.js, the contract's bundle and docs/protocol.md, and nothing else.

import { ApiPromise, WsProvider } from "@polkadot/api";
import { Abi } from "@polkadot/api-contract";
import { compactStripLength, u8aToHex } from "@polkadot/util";
import { keccakAsU8a } from "@polkadot/util-crypto";
import { bundle } from "./page.js";

/** @typedef {ReturnType<import("@polkadot/api").Keyring["addFromUri"]>} Pair */

/** Enough for two storage items on the development chain and the Hub, in the chain's own unit. */
const SPARE_DEPOSIT = 10n ** 9n;

/** @param {Pair} pair */
export const addressOf = (pair) => u8aToHex(keccakAsU8a(pair.addressRaw).slice(12));

/**
 * @param {string} node
 * @param {string} contract
 * @param {Record<string, unknown>} metadata Another release's, for an older game.
 */
export async function connect(node, contract, metadata = bundle) {
  /** @type {any} The chain's calls and constants are known only from its metadata. */
  const api = await ApiPromise.create({
    provider: new WsProvider(node),
    signedExtensions: { RestrictOrigins: { extrinsic: { restrictOrigins: "bool" }, payload: {} } },
    noInitWarn: true,
  });
  const abi = new Abi(metadata);
  const ratio = api.consts.revive.nativeToEthRatio.toBigInt();

  /**
   * @param {Pair} pair
   * @param {string} name
   * @param {unknown[]} args
   * @param {bigint} amount
   */
  async function dryRun(pair, name, args, amount) {
    const message = abi.findMessage(name);
    const data = u8aToHex(compactStripLength(message.toU8a(args))[1]);
    const run = await api.call.reviveApi.call(pair.address, contract, amount / ratio, null, null, data);
    const { flags, data: bytes } = run.result.asOk;
    const { lookupName, type } = message.returnType ?? {};
    /** @type {any} */
    const output = abi.registry.createTypeUnsafe(`${lookupName ?? type}`, [bytes.toU8a(true)], {
      isPedantic: true,
    });
    if (flags.bits.toNumber() & 1) throw new Error(`Refused: ${output.asOk.asErr.type}`);
    return { run, data, output: output.asOk };
  }

  /**
   * The contract's events among a block's, as `{name, fields}`. A `Game` event goes by its variant.
   * @param {any[]} records
   * @returns {{name: string, fields: any}[]}
   */
  function decode(records) {
    const emitted = records.filter(
      ({ event }) => event.method === "ContractEmitted" && event.data[0].eq(contract),
    );
    return emitted.map((record) => {
      const { event, args } = /** @type {any} */ (abi.decodeEvent(record));
      const name = event.identifier.split("::").pop();
      if (name === "Game") return { name: args[0].type, fields: args[0].value.toJSON() };
      const fields = args.map((/** @type {any} */ value, /** @type {number} */ at) => [
        event.args[at].name,
        value.toJSON(),
      ]);
      return { name, fields: Object.fromEntries(fields) };
    });
  }

  /**
   * @param {Pair} pair
   * @param {string} name
   * @param {unknown[]} args
   */
  async function read(pair, name, ...args) {
    return (await dryRun(pair, name, args, 0n)).output;
  }

  /**
   * Gives the transaction's events, once it is final.
   * @param {Pair} pair
   * @param {string} name
   * @param {unknown[]} args
   * @returns {Promise<ReturnType<typeof decode>>}
   */
  async function send(pair, name, args, amount = 0n) {
    const { run, data } = await dryRun(pair, name, args, amount);
    const widen = (/** @type {any} */ needed, /** @type {bigint} */ spare) =>
      (needed.toBigInt() * 6n) / 5n + spare;
    const { refTime, proofSize } = run.weightRequired;
    const weight = { refTime: widen(refTime, 3_000_000_000n), proofSize: widen(proofSize, 96n * 1024n) };
    const deposit = run.maxStorageDeposit.isCharge
      ? widen(run.maxStorageDeposit.asCharge, SPARE_DEPOSIT)
      : SPARE_DEPOSIT;
    return new Promise((resolve, reject) => {
      const watch = (/** @type {any} */ { isFinalized, isError, dispatchError, events }) => {
        if (isError || dispatchError) reject(new Error(`${name} failed: ${dispatchError}`));
        else if (isFinalized) resolve(decode(events));
      };
      api.tx.revive
        .call(contract, amount / ratio, weight, deposit, data)
        .signAndSend(pair, watch)
        .catch(reject);
    });
  }

  /**
   * Every event so far, oldest first, found by following the links between blocks.
   * @param {Pair} pair
   */
  async function history(pair) {
    const events = [];
    for (
      let block = (await read(pair, "status")).latestLink.toNumber();
      block > 0;
      block = events[0].fields.previous
    ) {
      events.unshift(...decode(await api.query.system.events.at(await api.rpc.chain.getBlockHash(block))));
    }
    return events;
  }

  return { read, send, history, close: () => api.disconnect() };
}
