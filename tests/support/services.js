// `chimera index` and `chimera serve` beside a `chimera dev`, each of which a test can take away.

import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { until } from "./dev.js";
import { freePort } from "./ports.js";
import { startChimera } from "./process.js";

/** @param {import("./dev.js").Dev} dev */
export async function startServices(dev) {
  const node = await cuttableLink(new URL(dev.node));
  const database = join(await mkdtemp(join(dev.dir, "services-")), "index.sqlite");
  const shared = ["--dir", dev.dir, "--database", database];
  const startIndex = () => startChimera(["index", ...shared, "--port", "0"]);
  const port = `${await freePort()}`;
  const startServe = () => startChimera(["serve", ...shared, "--node", node.url, "--port", port], "url");

  let index = await startIndex();
  let serve = await startServe();
  const { origin: site } = new URL(serve.ready.url);
  await until(async () => (await fetch(`${site}/ready`)).ok, "the index to catch up");
  return {
    site,
    node,
    stopIndex: () => index.stop(),
    restartIndex: async () => void (index = await startIndex()),
    killServe: () => serve.stop("SIGKILL"),
    restartServe: async () => void (serve = await startServe()),
    async stop() {
      await Promise.all([serve.stop("SIGKILL"), index.stop()]);
      node.close();
    },
  };
}

/**
 * A way to the node that can be cut or frozen, and mended.
 * @param {URL} node
 */
export async function cuttableLink({ hostname, port }) {
  /** @type {Set<import("node:net").Socket>} */
  const sockets = new Set();
  let isCut = false;
  let isFrozen = false;
  const server = createServer((near) => {
    if (isCut) return void near.destroy();
    const far = connect(Number(port), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.setNoDelay().on("data", (bytes) => isFrozen || to.write(bytes));
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  function close() {
    cut();
    server.close();
  }
  const freeze = () => void (isFrozen = true);
  const mend = () => void (isCut = isFrozen = false);
  return { url: `ws://127.0.0.1:${address.port}`, cut, freeze, mend, close };
}
