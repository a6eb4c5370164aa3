// A `chimera` command that runs until it is stopped.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const PATIENCE_MS = 120_000;

/**
 * Returns once the command has printed its first line, which is `ready`.
 * @param {string[]} words
 * @param {string} [field] One that the line must have.
 * @param {{descriptors?: number, env?: NodeJS.ProcessEnv}} options `descriptors` limits its open files and sockets.
 */
export async function startChimera(words, field, { descriptors, env } = {}) {
  const binary = process.env.CHIMERA_BIN;
  if (!binary) throw new Error("Set CHIMERA_BIN to the `chimera` binary, or run `cargo xtask test`.");
  const limit = descriptors ? ["sh", "-c", `ulimit -n ${descriptors} && exec "$@"`, "sh"] : [];
  const [program, ...rest] = [...limit, binary, ...words, "--json"];
  const child = spawn(program, rest, { env: { ...process.env, ...env } });
  const ended = new Promise((resolve) => child.once("exit", resolve).once("error", resolve));
  const finished = new Promise((resolve) => child.once("close", resolve));
  process.once("exit", () => child.kill());
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log += text));

  /** @param {NodeJS.Signals} signal */
  async function stop(signal = "SIGINT") {
    child.kill(signal);
    await ended;
  }

  const output = createInterface(child.stdout);
  /** @type {string[]} */
  const lines = [];
  output.on("line", (line) => lines.push(line));
  // A command that has ended is found out by its status, and not by a line that can't be typed.
  child.stdin.on("error", () => {});
  try {
    const firstLine = once(output, "line", {
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const [line] = await Promise.race([firstLine, ended.then((status) => Promise.reject(status))]);
    const ready = JSON.parse(line);
    if (ready.error || (field && !ready[field])) throw new Error(line);
    return {
      binary,
      ready,
      stop,
      log: () => log,
      /** @returns {any[]} What it has printed so far. */
      printed: () => lines.map((line) => JSON.parse(line)),
      /** @param {string} line */
      type: (line) => void child.stdin.write(`${line}\n`),
      /** Its exit status, once all that it printed has been read. */
      finished,
    };
  } catch (cause) {
    await stop();
    throw new Error(`chimera ${words[0]} did not start:\n${log}`, { cause });
  }
}
