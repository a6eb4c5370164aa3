// `chimera host`, in a folder of its own, for the game of a `chimera dev`. It has no development accounts.

import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { until } from "./dev.js";
import { freePort } from "./ports.js";
import { startChimera } from "./process.js";
import { chimera } from "./programs.js";

/**
 * A folder that has joined the game, with these accounts made and funded.
 * @param {import("./dev.js").Dev} dev
 * @param {...string} names
 */
export async function folderWith(dev, ...names) {
  const dir = await mkdtemp(join(dev.dir, "folder-"));
  await chimera(dir, "join", join(dev.dir, "deployment.json"));
  for (const name of names) {
    await chimera(dir, "account", "new", name);
    await chimera(dir, "account", "fund", name);
  }
  return dir;
}

/**
 * Indexes and serves a folder's game with no keeper, and gives the site's address once the index has caught up.
 * @param {string} dir
 * @param {(stop: () => Promise<void>) => void} atEnd Takes what stops each process.
 */
export async function serveFolder(dir, atEnd) {
  const indexer = await startChimera(["index", "--dir", dir, "--port", "0"]);
  atEnd(() => indexer.stop());
  const server = await startChimera(["serve", "--dir", dir, "--port", "0"], "url");
  atEnd(() => server.stop());
  const site = new URL(server.ready.url).origin;
  await until(async () => (await fetch(`${site}/ready`)).ok, "the index to catch up");
  return site;
}

/**
 * @param {string} dir It has an account named keeper.
 * @param {...string} flags
 */
export async function startHost(dir, ...flags) {
  const port = `${await freePort()}`;
  async function start() {
    const host = await startChimera(
      ["host", "--dir", dir, "--as", "keeper", "--port", port, ...flags],
      "url",
    );
    await until(async () => (await fetch(`${host.ready.url}/ready`)).ok, "the index to catch up");
    return host;
  }
  let host = await start();
  const { origin: site } = new URL(host.ready.url);
  return {
    site,
    stop: () => host.stop("SIGKILL"),
    async restart() {
      await host.stop("SIGKILL");
      host = await start();
    },
  };
}
