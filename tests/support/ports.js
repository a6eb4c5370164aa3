// Ports on loopback.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Below the ports that the system hands out, so that no connection takes one before its program starts. */
const FIRST_PORT = 10_000;
const [BLOCKS, PORTS_IN_BLOCK] = [2000, 10];
/** Test files run side by side, so each process starts in a block of its own. */
let nextPort = FIRST_PORT + (process.pid % BLOCKS) * PORTS_IN_BLOCK;

/** @param {{address(): unknown}} server One that is listening. */
export const portOf = (server) => /** @type {import("node:net").AddressInfo} */ (server.address()).port;

/**
 * For a program whose port must be known before it starts, or kept while it restarts.
 * @returns {Promise<number>}
 */
export async function freePort() {
  const port = nextPort++;
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch {
    return freePort();
  }
  await once(server.close(), "close");
  return port;
}

/** @param {number} port */
export function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
