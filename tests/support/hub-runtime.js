// A public Hub's real runtime, on loopback. CHIMERA_HUB_RUNTIME names the folder that runs it.

import { u8aConcat, u8aToHex } from "@polkadot/util";
import { xxhashAsU8a } from "@polkadot/util-crypto";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { until } from "./dev.js";
import { freePort, isListening } from "./ports.js";
import { run } from "./programs.js";
import { connectRpc } from "./rpc.js";

const SOURCE = process.env.CHIMERA_HUB_RUNTIME ?? "";
const BUILD_FOLDER = process.env.CARGO_TARGET_DIR || fileURLToPath(new URL("../../target", import.meta.url));
const PLANCK_PER_TOKEN = 10n ** 12n;
/** The folder's beacon has the secret key 1, so its public key is the generator of BN254's G2. */
const BEACON_KEY =
  "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2" +
  "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed" +
  "090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b" +
  "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa";
/** That beacon's rounds come when evmnet's do. */
const BEACON_TIMING = ["--genesis-time", "1727521075", "--period", "3"];

/** Options that end a test on that runtime if one of its commands hangs. */
export const TIME_LIMIT = { timeout: 900_000 };

/**
 * The key of a value that a pallet stores.
 * @param {string} pallet
 * @param {string} name
 */
export function storageKey(pallet, name) {
  return u8aToHex(u8aConcat(xxhashAsU8a(pallet, 128), xxhashAsU8a(name, 128)));
}

/** @typedef {Awaited<ReturnType<typeof startHub>>} Hub */

/**
 * A new chain with a block every 2 s, and its beacon's relay. They stop when the test ends.
 * @param {import("node:test").TestContext} t
 */
export async function startHub(t, { blocksUntilFinal = 2 } = {}) {
  const dir = await installedCopy();
  const [port, relayPort] = [await freePort(), await freePort()];
  const words = ["node.mjs", "genesis.raw.json", port, relayPort, blocksUntilFinal].map(String);
  const child = spawn(process.execPath, words, { cwd: dir });
  const ended = once(child, "exit");
  process.once("exit", () => child.kill());
  t.after(() => (child.kill(), ended));
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));

  const node = `ws://127.0.0.1:${port}`;
  // The runtime prints its URL before it listens, so only a connection shows that it is ready.
  await until(async () => {
    if (child.exitCode !== null) throw new Error(`The runtime did not start:\n${log}`);
    return (await isListening(port)) && isListening(relayPort);
  }, "the runtime to start");
  const rpc = await connectRpc(node);

  /** Returns once all that was sent before the call has had a block, and that block is final. */
  async function finality() {
    const best = async () => Number((await rpc("chain_getHeader")).number);
    const target = (await best()) + 1 + blocksUntilFinal;
    await until(async () => (await best()) >= target, `block ${target}`);
  }

  /**
   * @param {string[]} accounts SS58 addresses
   * @param {number} tokens For each.
   */
  async function fund(accounts, tokens) {
    for (const account of accounts) await rpc("test_fund", account, `${BigInt(tokens) * PLANCK_PER_TOKEN}`);
    await finality();
  }

  return {
    node,
    relay: `http://127.0.0.1:${relayPort}`,
    /** The flags with which `deploy` takes this chain's beacon. */
    beaconFlags: ["--public-key", BEACON_KEY, ...BEACON_TIMING],
    rpc,
    finality,
    fund,
    log: () => log,
  };
}

/** The folder may be read-only, so its packages are installed in a copy that lasts between runs. */
async function installedCopy() {
  if (!SOURCE) throw new Error("Set CHIMERA_HUB_RUNTIME to the folder that runs a Hub's runtime.");
  const entries = await readdir(SOURCE, { withFileTypes: true });
  const names = entries.flatMap((entry) => (entry.isFile() ? entry.name : [])).sort();
  const files = await Promise.all(names.map((name) => readFile(join(SOURCE, name))));
  const version = createHash("sha256").update(Buffer.concat(files)).digest("hex").slice(0, 16);
  const dir = resolve(BUILD_FOLDER, "hub-runtime", version);
  if (existsSync(dir)) return dir;

  // Several test files may install at once. The first to finish wins.
  const draft = `${dir}-${process.pid}`;
  await mkdir(draft, { recursive: true });
  await Promise.all(names.map((name, place) => writeFile(join(draft, name), files[place])));
  await run("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund"], { cwd: draft });
  await rename(draft, dir).catch(() => rm(draft, { recursive: true }));
  return dir;
}
