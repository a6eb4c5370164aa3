// Finding and running other programs.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export const run = promisify(execFile);

/** @param {string} name */
export function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/**
 * Runs a `chimera` command to its end, and gives its lines of JSON.
 * @param {string} dir
 * @param {...string} words
 * @returns {Promise<any[]>}
 */
export async function chimera(dir, ...words) {
  const { stdout } = await run(process.env.CHIMERA_BIN ?? "chimera", [...words, "--dir", dir, "--json"]);
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
