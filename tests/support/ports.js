// Ports on loopback.

import { once } from "node:events";
import { createServer } from "node:net";

/** @param {{address(): unknown}} server One that is listening. */
export const portOf = (server) => /** @type {import("node:net").AddressInfo} */ (server.address()).port;

/** For a program whose port must be known before it starts. */
export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const port = portOf(server);
  await once(server.close(), "close");
  return port;
}
