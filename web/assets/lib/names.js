// The names that accounts have given themselves, looked up in batches.

import { get, can } from "./api.js";
import { channel } from "./channel.js";

/** More would not fit a URL. */
const BATCH = 64;

/** @type {Map<string, string | null>} */
const names = new Map();
/** @type {Set<string>} */
const wanted = new Set();
const { listen, notify } = channel();
let asking = false;

/** Hears when `chosenName` has a new answer for anyone. */
export const onNamesChange = listen;

/**
 * What is known now. An account that has not been looked up has no name until it has been.
 * @param {string} address
 */
export function chosenName(address) {
  if (!names.has(address)) lookUpNames([address]);
  return names.get(address) ?? null;
}

/** @param {string[]} addresses They are asked about even if they have been before. */
export function lookUpNames(addresses) {
  if (!can("names")) return;
  for (const address of addresses) wanted.add(address);
  if (asking) return;
  asking = true;
  // By then, the rest of what is being drawn has joined the batch.
  setTimeout(askForWanted);
}

/** One request at a time, so that an old answer can't overwrite a newer one. */
async function askForWanted() {
  while (wanted.size > 0) {
    const accounts = [...wanted].slice(0, BATCH);
    for (const address of accounts) wanted.delete(address);
    // An address alone will do until the next try.
    const answer = await get("names", { accounts }).catch(() => null);
    if (answer) learn(accounts, answer.items);
  }
  asking = false;
}

/**
 * @param {string[]} accounts
 * @param {{address: string, name: string}[]} named Those of them that have a name.
 */
function learn(accounts, named) {
  let changed = false;
  for (const account of accounts) {
    const name = named.find(({ address }) => address === account)?.name ?? null;
    changed ||= name !== (names.get(account) ?? null);
    names.set(account, name);
  }
  if (changed) notify();
}
