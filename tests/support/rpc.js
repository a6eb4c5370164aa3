// Calling a node over a WebSocket.

import { once } from "node:events";
import { WebSocket } from "ws";

/**
 * Gives a function that calls a method. The connection lasts until the node stops.
 * @param {string} url
 */
export async function connectRpc(url) {
  const socket = new WebSocket(url);
  await once(socket, "open");
  /** @type {Map<number, (answer: {result?: any, error?: {message: string}}) => void>} */
  const waiting = new Map();
  let lastId = 0;
  socket.on("message", (text) => {
    const answer = JSON.parse(String(text));
    waiting.get(answer.id)?.(answer);
    waiting.delete(answer.id);
  });
  socket.on("error", () => {});
  socket.on("close", () => waiting.forEach((tell) => tell({ error: { message: "the node hung up" } })));

  /**
   * @param {string} method
   * @param {...unknown} params
   * @returns {Promise<any>}
   */
  function rpc(method, ...params) {
    return new Promise((resolve, reject) => {
      const id = ++lastId;
      waiting.set(id, ({ result, error }) =>
        error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result),
      );
      socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }), (error) => error && reject(error));
    });
  }
  return rpc;
}
