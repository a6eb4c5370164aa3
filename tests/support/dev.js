// A `chimera dev` of one's own, and the plain HTTP calls that set a scene on it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 120_000;

/** @typedef {Awaited<ReturnType<typeof startDev>>} Dev */

export async function startDev() {
  const binary = process.env.CHIMERA_BIN;
  if (!binary) throw new Error("Set CHIMERA_BIN to the `chimera` binary, or run `cargo xtask test`.");
  const dir = await mkdtemp(join(tmpdir(), "chimera-test-"));
  const child = spawn(binary, ["dev", "--dir", dir, "--port", "0", "--rpc-port", "0", "--empty", "--json"]);
  const ended = new Promise((resolve) => child.once("exit", resolve).once("error", resolve));
  process.once("exit", () => child.kill());
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));

  async function stop() {
    child.kill("SIGINT");
    await ended;
    await rm(dir, { recursive: true, force: true });
  }

  /** @type {{site: string, node: string, contract: string}} */
  let ready;
  try {
    const firstLine = once(createInterface(child.stdout), "line", {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const [line] = await Promise.race([firstLine, ended.then((status) => Promise.reject(status))]);
    ready = JSON.parse(line);
    if (!ready.site) throw new Error("no site");
  } catch (cause) {
    await stop();
    throw new Error(`chimera dev did not start:\n${log}`, { cause });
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
  return { ...ready, binary, dir, accounts, call, send, indexed, settled, mint, stop };
}

/**
 * The first truthy result of `attempt`.
 * @template T
 * @param {() => T | Promise<T>} attempt
 * @param {string} what
 */
export async function until(attempt, what) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
    const result = await attempt();
    if (result) return result;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
