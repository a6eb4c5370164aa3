// The game that a release left in tests/fixtures, hosted by today's program.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { newFolder } from "./dev.js";
import { serveFolder } from "./host.js";
import { DEVNET, FROZEN_AT } from "./programs.js";
import { connectRpc } from "./rpc.js";

/** @param {string} path */
export const fixture = (path) => new URL(`../fixtures/${path}`, import.meta.url);

/**
 * Rebuilds the release's chain, and indexes and serves a copy of its folder. No keeper runs.
 * @param {string} release
 * @param {(cleanUp: () => Promise<void>) => void} atEnd
 * @param {number} blocksLeftOut From the chain's end, to go back to an earlier moment.
 */
export async function serveRelease(release, atEnd, blocksLeftOut = 0) {
  const dir = await newFolder();
  /** @type {(() => Promise<unknown>)[]} */
  const stops = [() => rm(dir, { recursive: true })];
  atEnd(async () => {
    for (const stop of stops.reverse()) await stop();
  });

  const flags = ["--stop-with-stdin", "--rpc-port=0", "--block-time=0", `--frozen-at=${FROZEN_AT}`];
  const node = spawn(DEVNET, [...flags, "--dir", join(dir, "node")], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  await once(node, "spawn");
  const ended = once(node, "exit");
  stops.push(() => (node.kill(), ended));
  const [line] = await once(createInterface(node.stdout), "line");
  const url = line.replace("rpc ", "");
  const rpc = await connectRpc(url);
  const blocks = (await readFile(fixture(`${release}/blocks.jsonl`), "utf8")).trim().split("\n");
  await rebuildChain(rpc, blocks.slice(0, blocks.length - blocksLeftOut));

  await cp(fixture(`${release}/folder`), dir, { recursive: true });
  if (blocksLeftOut > 0) await rm(join(dir, "index.sqlite"));
  const file = join(dir, "deployment.json");
  const deployment = { ...JSON.parse(await readFile(file, "utf8")), nodes: [url], api: null };
  await writeFile(file, JSON.stringify(deployment));
  const site = await serveFolder(dir, (stop) => stops.push(stop));
  await writeFile(file, JSON.stringify({ ...deployment, api: site }));
  return { dir, site, node: url, rpc, contract: /** @type {string} */ (deployment.contract) };
}

/**
 * @param {Awaited<ReturnType<typeof connectRpc>>} rpc
 * @param {string[]} blocks
 */
async function rebuildChain(rpc, blocks) {
  await rpc("dev_pauseSealing", true);
  for (const line of blocks) {
    const { hash, transactions, seconds_later } = JSON.parse(line);
    if (seconds_later) await rpc("dev_advanceClock", seconds_later);
    for (const transaction of transactions) await rpc("author_submitExtrinsic", transaction);
    /** @type {{hash: string}} */
    const made = await rpc("engine_createBlock", true, true, null);
    assert.equal(made.hash, hash);
  }
  await rpc("dev_pauseSealing", false);
}
