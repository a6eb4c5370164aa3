// Finding and running other programs.

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

export const DEVNET = process.env.CHIMERA_DEVNET ?? "chimera-devnet";
/** The Unix time at which a frozen chain's clock starts, as every fixture's did. */
export const FROZEN_AT = 1_790_000_000;

export const run = promisify(execFile);

/** @param {string} name */
export function onPath(name) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export const hasNginx = Boolean(onPath("nginx") && onPath("openssl"));

export const FULL_CHROMIUMS = ["chromium", "chromium-browser", "google-chrome"];

/** By default the headless shell is tried first. It has no window around a page, and so takes the least time. */
export function findChromium(names = ["chromium-headless-shell", ...FULL_CHROMIUMS]) {
  return process.env.CHROMIUM ?? names.map(onPath).find(Boolean);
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
