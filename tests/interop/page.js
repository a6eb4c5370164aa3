// The two things that someone else's client is given.

import { readFileSync } from "node:fs";

const read = (/** @type {string} */ path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

export const page = read("docs/protocol.md");
export const bundle = JSON.parse(read("contracts/dist/chimera.contract"));

/** @param {string} heading */
function section(heading) {
  const found = page.split(/^#+ /m).find((text) => text.replaceAll("`", "").startsWith(`${heading}\n`));
  if (!found) throw new Error(`The page has no section "${heading}".`);
  return found;
}

/**
 * The rows of a section's table, without the heading row and without backticks.
 * @param {string} heading
 */
export function table(heading) {
  const rows = section(heading)
    .split("\n")
    .filter((line) => line.startsWith("|"));
  return rows.slice(2).map((row) =>
    row
      .split("|")
      .slice(1, -1)
      .map((cell) => cell.replaceAll("`", "").trim()),
  );
}

/**
 * A section's worked example: its parts in hex, and their hash.
 * @param {string} heading
 */
export function example(heading) {
  const lines = section(heading).split("```")[1].trim().split("\n").slice(1);
  const parts = lines.map((line) => line.split(/ +/)[1]);
  return { parts: parts.slice(0, -1), hash: parts.at(-1) };
}

/**
 * The hex in all of a section's code blocks, by the name that starts its line.
 * @param {string} heading
 */
export function values(heading) {
  const blocks = section(heading)
    .split("```")
    .filter((_, at) => at % 2);
  const lines = blocks.flatMap((block) => block.trim().split("\n").slice(1));
  return Object.fromEntries(lines.map((line) => line.split(/ +/)).map(([name, hex]) => [name, `0x${hex}`]));
}
