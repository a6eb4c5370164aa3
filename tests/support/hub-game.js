// Folders, accounts and a hosted game on a Hub's runtime, whose dice come from a custom beacon.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { until } from "./dev.js";
import { freePort } from "./ports.js";
import { startChimera } from "./process.js";
import { chimera } from "./programs.js";

/** @import { TestContext } from "node:test" */
/** @import { Hub } from "./hub-runtime.js" */
/** @typedef {Awaited<ReturnType<typeof newUser>>} User */

/**
 * Someone with a folder and one account, which has no tokens yet.
 * @param {TestContext} t
 */
export async function newUser(t) {
  const dir = await mkdtemp(join(tmpdir(), "chimera-hub-"));
  /** @type {Awaited<ReturnType<typeof startChimera>>[]} */
  const started = [];
  t.after(async () => {
    await Promise.all(started.map((command) => command.stop("SIGKILL")));
    await rm(dir, { recursive: true, force: true });
  });
  /** @type {{ss58: string, address: string}[]} */
  const [{ ss58, address }] = await chimera(dir, "account", "new");
  return {
    dir,
    ss58,
    address,
    /**
     * Runs a command to its end, and gives its lines of JSON.
     * @param {string} line
     * @param {...string} more
     */
    run: (line, ...more) => chimera(dir, ...line.split(" "), ...more, "--allow-custom-beacon"),
    /**
     * Starts a command that is stopped when the test ends, if it lasts so long.
     * @param {string} line
     * @param {...string} more
     */
    async start(line, ...more) {
      const command = await startChimera([
        ...line.split(" "),
        ...more,
        "--allow-custom-beacon",
        "--dir",
        dir,
      ]);
      started.push(command);
      return command;
    },
  };
}

/**
 * Deploys a game as `operator`, who must have tokens, for a site on a port that is free.
 * @param {Hub} hub
 * @param {User} operator
 * @param {string[]} flags They must name a node.
 */
export async function deployGame(hub, operator, flags = ["--node", hub.node]) {
  const [deployment] = await operator.run(
    `deploy --api http://127.0.0.1:${await freePort()} --public-relay ${hub.relay} --yes`,
    ...hub.beaconFlags,
    ...flags,
  );
  return deployment;
}

/**
 * Hosts the operator's game, with the same key as its keeper.
 * @param {User} operator
 * @param {{api: string}} deployment
 */
export async function hostGame(operator, { api: site }) {
  const host = await operator.start(`host --port ${new URL(site).port}`);

  /**
   * Waits until the API's answer passes `test`.
   * @param {string} path
   * @param {(answer: any) => unknown} test
   */
  const indexed = (path, test) =>
    until(async () => {
      const response = await fetch(site + path);
      const answer = await response.json();
      return response.ok && test(answer) && answer;
    }, `${path} to pass ${test}`);

  await indexed("/v1/deployment", ({ settings }) => settings);
  return { site, host, indexed };
}
