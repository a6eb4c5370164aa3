// Lets ethers play on a node that has no Ethereum JSON-RPC, through `Revive.eth_transact` and `ReviveApi`.

import { readFileSync } from "node:fs";
import { ApiPromise, WsProvider } from "@polkadot/api";
import {
  AbiCoder,
  Wallet,
  concat,
  getAddress,
  getCreateAddress,
  keccak256,
  parseEther,
  toUtf8Bytes,
} from "ethers";
import solc from "solc";

/** @typedef {import("ethers").TransactionRequest} Request */
/** @typedef {{address: string, topics: string[], data: string}} Log */
/** @typedef {{block: number, failure: string | null, logs: Log[]}} Receipt */

/** `Revive.GasScale` on Paseo's Hub. A chain's gas for some work is the work's fee, divided by its scale. */
const PASEO_GAS_SCALE = 100_000n;

/**
 * The contracts of a Solidity file, by name, as EVM bytecode.
 * @param {URL} file
 * @returns {Record<string, {abi: any[], evm: {bytecode: {object: string}}}>}
 */
export function compile(file) {
  const content = readFileSync(file, "utf8");
  const settings = { viaIR: true, outputSelection: { "*": { "*": ["abi", "evm.bytecode.object"] } } };
  const input = { language: "Solidity", sources: { [file.href]: { content } }, settings };
  const { errors, contracts } = JSON.parse(solc.compile(JSON.stringify(input)));
  if (errors) throw new Error(errors.map((/** @type {any} */ error) => error.formattedMessage).join("\n"));
  return contracts[file.href];
}

/**
 * @param {string} node
 * @param {import("./contract.js").Pair} funder pays for new accounts
 */
export async function connectEthereum(node, funder) {
  /** @type {any} The chain's calls and constants are known only from its metadata. */
  const api = await ApiPromise.create({
    provider: new WsProvider(node),
    signedExtensions: { RestrictOrigins: { extrinsic: { restrictOrigins: "bool" }, payload: {} } },
    noInitWarn: true,
  });
  const runtime = api.call.reviveApi;
  /** @type {Map<string, Receipt>} */
  const receipts = new Map();

  /**
   * @param {any[]} records
   * @returns {Log[]}
   */
  function logsOf(records) {
    const emitted = records.filter(({ event }) => event.method === "ContractEmitted");
    return emitted.map(({ event: { data } }) => ({
      address: getAddress(data.contract.toHex()),
      topics: data.topics.toJSON(),
      data: data.data.toHex(),
    }));
  }

  /**
   * @param {(watch: (result: any) => void) => Promise<() => void>} submit
   * @returns {Promise<Receipt>}
   */
  async function finalized(submit) {
    /** @type {any} */
    const { status, events } = await new Promise((resolve, reject) => {
      submit((result) => {
        if (result.isError || result.dispatchError)
          reject(new Error(`${result.dispatchError ?? result.status}`));
        else if (result.isFinalized) resolve(result);
      }).catch(reject);
    });
    // An Ethereum transaction's extrinsic succeeds even if its call fails.
    const revert = events.find((/** @type {any} */ { event }) => event.method === "EthExtrinsicRevert");
    const error = revert?.event.data.dispatchError;
    return {
      block: (await api.rpc.chain.getHeader(status.asFinalized)).number.toNumber(),
      failure: error?.isModule
        ? api.registry.findMetaError(error.asModule).name
        : (error?.toString() ?? null),
      logs: logsOf(events),
    };
  }

  /**
   * A revert is thrown as ethers' own providers throw it. A trap is thrown with no data.
   * @param {Request} request
   * @returns {Promise<{data: string, gas: bigint}>}
   */
  async function dryRun(request) {
    const { from, to, value, data } = request;
    const result = await runtime.ethTransact({ from, to, value, input: { input: data } });
    if (result.isOk) return { data: result.asOk.data.toHex(), gas: result.asOk.ethGas.toBigInt() };
    if (result.asErr.isMessage) throw new Error(result.asErr.asMessage.toString());
    throw AbiCoder.getBuiltinCallException("call", /** @type {any} */ (request), result.asErr.asData.toHex());
  }

  /** A new key with tokens to spend, which is a runner for `ethers.Contract`. */
  async function account() {
    const wallet = Wallet.createRandom();
    const from = wallet.address;
    const funds = parseEther("1000") / api.consts.revive.nativeToEthRatio.toBigInt();
    const funding = api.tx.balances.transferKeepAlive({ Id: from.toLowerCase() + "ee".repeat(12) }, funds);
    await finalized((watch) => funding.signAndSend(funder, watch));

    const call = async (/** @type {Request} */ request) => (await dryRun({ ...request, from })).data;
    const estimateGas = async (/** @type {Request} */ request) => (await dryRun({ ...request, from })).gas;

    /**
     * With a `gasLimit` there is no dry run, so a call that reverts still gets into a block.
     * @param {Request} request
     * @returns {Promise<any>} as much of a `TransactionResponse` as `receipt` and `deploy` need
     */
    async function sendTransaction(request) {
      const nonce = (await runtime.nonce(from)).toNumber();
      const signed = await wallet.signTransaction({
        ...request,
        type: 2,
        chainId: api.consts.revive.chainId.toBigInt(),
        nonce,
        gasLimit: request.gasLimit ?? 2n * (await estimateGas(request)),
        maxFeePerGas: 2n * (await runtime.gasPrice()).toBigInt(),
      });
      const hash = keccak256(signed);
      receipts.set(hash, await finalized((watch) => api.tx.revive.ethTransact(signed).send(watch)));
      return { hash, from, nonce };
    }

    return { address: from, provider: null, call, estimateGas, sendTransaction };
  }

  /** @param {{hash: string}} sent */
  function receipt({ hash }) {
    const found = receipts.get(hash);
    if (!found) throw new Error(`${hash} was not sent from here.`);
    return found;
  }

  /**
   * Gives the new contract's address.
   * @param {Awaited<ReturnType<typeof account>>} from
   * @param {ReturnType<typeof compile>[string]} contract
   */
  async function deploy(from, contract, value = 0n) {
    const sent = await from.sendTransaction({ data: `0x${contract.evm.bytecode.object}`, value });
    if (receipt(sent).failure) throw new Error(`The deployment failed: ${receipt(sent).failure}`);
    return getCreateAddress(sent);
  }

  /** @returns {Promise<number>} */
  const height = async () => (await api.rpc.chain.getHeader()).number.toNumber();

  /**
   * Every contract's logs in the blocks after `block`, whatever kind of key signed for them.
   * @param {number} block
   */
  async function logsAfter(block) {
    const logs = [];
    for (let next = block + 1, last = await height(); next <= last; next++) {
      logs.push(...logsOf(await api.query.system.events.at(await api.rpc.chain.getBlockHash(next))));
    }
    return logs;
  }

  /**
   * @param {string} address
   * @returns {Promise<bigint>}
   */
  const balance = async (address) => (await runtime.balance(address)).toBigInt();

  /**
   * The hash of all that a contract stores.
   * @param {string} address
   * @returns {Promise<string>}
   */
  async function storageRoot(address) {
    const { trieId } = (await api.query.revive.accountInfoOf(address)).unwrap().accountType.asContract;
    const key = concat([toUtf8Bytes(":child_storage:default:"), trieId.toHex()]);
    return (await api.rpc.state.getStorage(key)).unwrap().toHex();
  }

  /** How much of this chain's gas buys as much as one unit of Paseo's. */
  const gasPerPaseoGas = PASEO_GAS_SCALE / api.consts.revive.gasScale.toBigInt();

  return {
    gasPerPaseoGas,
    account,
    receipt,
    deploy,
    height,
    logsAfter,
    balance,
    storageRoot,
    close: () => api.disconnect(),
  };
}
