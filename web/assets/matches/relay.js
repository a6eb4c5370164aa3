// A match's WebSocket, which comes back by itself for as long as it is wanted.

import { steadySleep } from "../lib/waits.js";

const RECONNECT_MS = 1000;
/** The relay speaks every 8 s. A dead link is replaced before a silent opponent may be hurried. */
const LONGEST_SILENCE_MS = 18_000;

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
  let heardAt = 0;

  function connect() {
    if (!isWanted || socket || isResting) return;
    socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/play/matches/${id}/relay`);
    heardAt = performance.now();
    socket.onopen = () => onConnection(true);
    socket.onclose = drop;
    socket.onmessage = ({ data }) => {
      [refusal, heardAt] = [refusalIn(data), performance.now()];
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
    /**
     * Call it every second or so, since it also ends a connection that has fallen silent.
     * @param {boolean} wanted
     */
    want(wanted) {
      isWanted = wanted;
      if (!wanted || performance.now() - heardAt > LONGEST_SILENCE_MS) void drop();
      connect();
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
