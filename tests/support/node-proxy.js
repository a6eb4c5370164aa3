// A WebSocket proxy that passes for a node of its own, and that can freeze as one that has lost
// its peers does: it goes on answering, from a head that stands still.

import { hexToBn, u8aToHex } from "@polkadot/util";
import { blake2AsHex, decodeAddress } from "@polkadot/util-crypto";
import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { portOf } from "./ports.js";
import { connectRpc } from "./rpc.js";

/**
 * Where each method takes the hash of the block that it is about.
 * @type {Record<string, number>}
 */
const BLOCK_PARAMETER = {
  chain_getBlock: 0,
  chain_getHeader: 0,
  state_call: 2,
  state_getRuntimeVersion: 0,
  state_getStorage: 1,
};
const NO_SUCH_BLOCK = `0x${"00".repeat(32)}`;

/** @typedef {{id: unknown, method: string, params?: any[]}} Call */
/** @typedef {Awaited<ReturnType<typeof frozenView>>} FrozenView */

/**
 * It takes any path, and stops when the test ends.
 * @param {import("node:test").TestContext} t
 * @param {string} node
 */
export async function startNodeProxy(t, node) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  t.after(() => {
    for (const client of server.clients) client.terminate();
    server.close();
  });
  /** @type {(Call & {path?: string})[]} */
  const calls = [];
  /** @type {Promise<FrozenView> | undefined} */
  let frozen;

  server.on("connection", (client, { url: path }) => {
    const upstream = new WebSocket(node);
    const opened = new Promise((resolve) => upstream.once("open", resolve));
    const notified = new Set();
    for (const socket of [client, upstream]) {
      socket.on("error", () => {}).on("close", () => (client.terminate(), upstream.terminate()));
    }
    client.on("message", async (text) => {
      /** @type {Call} */
      const call = JSON.parse(String(text));
      calls.push({ ...call, path });
      await opened;
      const view = await frozen;
      const result = await view?.ownAnswer(call);
      if (result === undefined) upstream.send(JSON.stringify(view?.pinned(call) ?? call));
      else client.send(JSON.stringify({ jsonrpc: "2.0", id: call.id, result }));
    });
    upstream.on("message", async (text) => {
      const [message, view] = [JSON.parse(String(text)), await frozen];
      const subscription = message.params?.subscription;
      if (view && subscription) {
        // A subscription begins with the present head, and a frozen node never has another.
        if (notified.has(subscription)) return;
        message.params.result = message.method === "chain_finalizedHead" ? view.finalized : view.best;
      }
      notified.add(subscription);
      client.send(JSON.stringify(message));
    });
  });

  return {
    url: `ws://127.0.0.1:${portOf(server)}`,
    /** Every call that has come, with the path of its connection. */
    calls,
    /** @returns {Promise<number>} The number of the last block that the proxy will ever know. */
    freeze: async () => Number((await (frozen ??= frozenView(node))).best.number),
  };
}

/**
 * The chain as it is now, for good.
 * @param {string} node
 */
async function frozenView(node) {
  const rpc = await connectRpc(node);
  const finalizedHash = await rpc("chain_getFinalizedHead");
  const [finalized, best] = [await rpc("chain_getHeader", finalizedHash), await rpc("chain_getHeader")];
  /** @type {string[]} */
  const hashes = await rpc("chain_getBlockHash", [...Array(Number(best.number) + 1).keys()]);
  const bestHash = hashes.at(-1);
  /** @param {unknown} number */
  const hashOf = (number) => (number == null ? bestHash : (hashes[Number(number)] ?? null));

  return {
    best,
    finalized,

    /**
     * The result of a call that must not reach the live node, or else undefined.
     * @param {Call} call
     */
    async ownAnswer({ method, params: [first] = [] }) {
      switch (method) {
        case "chain_getFinalizedHead":
          return finalizedHash;
        case "chain_getBlockHash":
          return Array.isArray(first) ? first.map(hashOf) : hashOf(first);
        case "author_submitExtrinsic":
          return blake2AsHex(first);
        case "system_accountNextIndex": {
          const account = u8aToHex(decodeAddress(first));
          const nonce = await rpc("state_call", "AccountNonceApi_account_nonce", account, bestHash);
          return hexToBn(nonce, { isLe: true }).toNumber();
        }
      }
    },

    /**
     * Makes a call with no block ask about the frozen head, and one with a later block fail.
     * @param {Call} call
     */
    pinned(call) {
      const place = BLOCK_PARAMETER[call.method];
      if (place === undefined) return call;
      const params = [...(call.params ?? [])];
      const block = params[place] ?? bestHash;
      params[place] = hashes.includes(block) ? block : NO_SUCH_BLOCK;
      return { ...call, params };
    },
  };
}
