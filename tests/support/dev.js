// A `chimera dev` of one's own, and the plain HTTP calls that set a scene on it.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startChimera } from "./process.js";

const PATIENCE_MS = 120_000;
const FIRST_PAUSE_MS = 25;
const LONGEST_PAUSE_MS = 200;

/** @typedef {Awaited<ReturnType<typeof startDev>>} Dev */

/**
 * @typedef {object} DevOptions
 * @property {boolean} [keeper] Without one, nothing is settled until the test says so.
 * @property {string} [dir] A folder to go on from. `stop` removes it.
 * @property {boolean} [upgrade] Moves the game in `dir` to a successor.
 * @property {NodeJS.ProcessEnv} [env] Variables for this one process.
 */

export const newFolder = () => mkdtemp(join(tmpdir(), "chimera-test-"));

/** @param {DevOptions} options */
export async function startDev({ keeper = true, dir: earlierDir, upgrade = false, env } = {}) {
  const dir = earlierDir ?? (await newFolder());
  const removeFolder = () => rm(dir, { recursive: true, force: true });
  const words = ["dev", "--dir", dir, "--port", "0", "--rpc-port", "0", "--empty"];
  if (!keeper) words.push("--no-keeper");
  if (upgrade) words.push("--upgrade");
  const running = await startChimera(words, "site", { env }).catch(async (error) => {
    await removeFolder();
    throw error;
  });
  const { binary } = running;
  /** @type {{site: string, node: string, contract: string}} */
  const ready = running.ready;

  const stopKeepingFolder = () => running.stop();
  const stop = () => stopKeepingFolder().then(removeFolder);

  /**
   * Calls the node itself.
   * @param {string} method
   * @param {...unknown} params
   */
  async function rpc(method, ...params) {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const post = { method: "POST", headers: { "content-type": "application/json" }, body };
    const { result, error } = await (await fetch(ready.node.replace(/^ws/, "http"), post)).json();
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /**
   * @param {string} path
   * @param {object} [body] posted as the site's own pages would
   * @returns {Promise<any>}
   */
  async function call(path, body) {
    const headers = { "content-type": "application/json", origin: new URL(ready.site).origin };
    const post = body && { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(new URL(path, ready.site), post)).json();
  }

  /**
   * @param {string} account a development account's name
   * @param {object} action
   */
  async function send(account, action) {
    const receipt = await call("/play/dev/send", { account, action });
    if (receipt.error) throw new Error(receipt.error.message);
    return receipt;
  }

  /**
   * Waits until the indexer's answer passes `test`.
   * @param {string} path
   * @param {(answer: any) => unknown} test
   */
  async function indexed(path, test) {
    return until(async () => {
      const answer = await call(path);
      return !answer.error && test(answer) && answer;
    }, `${path} to pass ${test}`);
  }

  /** @param {number} request */
  const settled = (request) => indexed(`/v1/requests/${request}`, ({ status }) => status === "settled");

  /**
   * @param {string} account
   * @param {string} set
   * @returns {Promise<number[]>}
   */
  async function mint(account, set, count = 1) {
    const { request } = await send(account, { type: "mint", set, count });
    return (await settled(request)).cards;
  }

  /** @type {{name: string, ss58: string, address: string}[]} */
  const known = (await call("/play/config")).dev_accounts;
  const accounts = Object.fromEntries(known.map((account) => [account.name, account]));
  return {
    ...ready,
    binary,
    dir,
    accounts,
    rpc,
    call,
    send,
    indexed,
    settled,
    mint,
    stop,
    stopKeepingFolder,
  };
}

/**
 * The first truthy result of `attempt`.
 * @template T
 * @param {() => T | Promise<T>} attempt
 * @param {string} what
 */
export async function until(attempt, what) {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = FIRST_PAUSE_MS; Date.now() < deadline; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
    const result = await attempt();
    if (result) return result;
    await sleep(pause);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
