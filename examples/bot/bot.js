// Accepts every duel that its deck can play and its stake allows. See README.md.

import { execFile } from "node:child_process";
import { parseArgs, promisify } from "node:util";
import { follow } from "./events.js";

/** @typedef {{id: number, set: string, stake: string, opener: string, opponent: string | null}} Offer */

const USAGE = "Usage: node bot.js --api URL --deck DECK [--max-stake AMOUNT] [-- FLAGS FOR chimera]";

const { values: options, positionals: chimeraFlags } = parseArgs({
  allowPositionals: true,
  options: {
    api: { type: "string" },
    deck: { type: "string" },
    "max-stake": { type: "string", default: "0" },
  },
});
const { api, deck } = options;
const firstCard = deck?.match(/\d+/)?.[0];
if (!api || !deck || !firstCard || !/^\d+$/.test(options["max-stake"])) {
  console.error(USAGE);
  process.exit(2);
}
const maxStake = BigInt(options["max-stake"]);

/** @param {string} path */
async function get(path) {
  const response = await fetch(new URL(path, api));
  /** @type {any} */
  const body = await response.json();
  if (!response.ok) throw new Error(body.error.message);
  return { body, block: response.headers.get("x-indexed-block") };
}

// The deck says both who the bot is and which set it plays.
const { body: card, block } = await get(`/v1/cards/${firstCard}`);

/** @param {Offer} offer */
async function consider({ id, set, stake, opener, opponent }) {
  const invited = opener !== card.owner && (opponent ?? card.owner) === card.owner;
  if (set !== card.set || !invited || BigInt(stake) > maxStake) return console.log(`passed ${id}`);
  try {
    const chimera = process.env.CHIMERA_BIN ?? "chimera";
    const command = ["duel", "accept", `${id}`, `${deck}`, "--no-wait", "--json"];
    await promisify(execFile)(chimera, [...command, ...chimeraFlags]);
    console.log(`accepted ${id}`);
  } catch (/** @type {any} */ error) {
    // Someone else may have been quicker, or the deck may be above the cap on might.
    // A refused call costs nothing, so carry on.
    console.log(`missed ${id}: ${(error.stdout || error.stderr || error.message).trim()}`);
  }
}

let cursor = "";
do {
  const { body: page } = await get(`/v1/duels?status=open${cursor}`);
  for (const duel of page.items) if (!duel.overdue) await consider(duel);
  cursor = page.next ? `&cursor=${encodeURIComponent(page.next)}` : "";
} while (cursor);

// Starting from a block before the list was read leaves no gap.
console.log(`following from block ${block}`);
for await (const event of follow(new URL(`/v1/events?type=duel_opened&after_block=${block}`, api))) {
  await consider({ ...event, id: event.duel });
}
