// A match's WebSocket, which comes back by itself for as long as it is wanted.

import { steadySleep } from "../lib/waits.js";

const RECONNECT_MS = 1000;

/**
 * @param {number} id
 * @param {(isConnected: boolean) => void} onConnection
 * @param {(message: string) => void} onMessage
 */
export function relayLink(id, onConnection, onMessage) {
  /** @type {WebSocket | null} */
  let socket = null;
  let isWanted = false;
  let isResting = false;
  /** @type {string | null} */
  let refusal = null;

  function connect() {
    if (!isWanted || socket || isResting) return;
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/play/matches/${id}/relay`);
    socket.onopen = () => onConnection(true);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      refusal = refusalIn(data);
      onMessage(data);
    };
  }

  async function drop() {
    if (!socket) return;
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    [socket, isResting] = [null, true];
    onConnection(false);
    await steadySleep(RECONNECT_MS);
    isResting = false;
    connect();
  }

  return {
    /** @param {boolean} wanted */
    want(wanted) {
      isWanted = wanted;
      if (wanted) connect();
      else void drop();
    },
    /** @param {string} message */
    send: (message) => socket?.send(message),
    /** For a connection that may have died in silence. */
    renew: () => void drop(),
    /** Why the relay last closed the connection, until it takes another. */
    refusal: () => (isWanted ? refusal : null),
  };
}

/** @param {string} text */
function refusalIn(text) {
  try {
    const { type, message } = JSON.parse(text);
    return type === "refused" ? `The relay refused this connection. ${message}` : null;
  } catch {
    return null;
  }
}
