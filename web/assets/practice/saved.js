// The practice under way. Its seed, decks and choices replay it, so a reload loses nothing.

import { toHex } from "../lib/format.js";
import { randomBytes } from "../lib/random.js";
import { recall, remember } from "../storage.js";
import { Practice } from "../wasm/play.js";

/**
 * @typedef {{own: string | null, bots: string | null}} Decks By height. A side with none is lent one.
 * @typedef {Decks & {version: 1, seed: string, choices: string[], taught: boolean}} Saved
 *   `taught` is whether the player has finished a fight, and so needs no more hints.
 */

const STORAGE_KEY = "chimera.practice";
/** @type {Decks} */
const LENT = { own: null, bots: null };

/** @type {Saved | null} It is kept here too, as the browser may store nothing. */
let saved = recall(STORAGE_KEY);

/** @param {Decks} decks */
export function startPractice({ own, bots }) {
  return save({
    version: 1,
    own,
    bots,
    seed: toHex(randomBytes()),
    choices: [],
    taught: saved?.taught === true,
  });
}

/** The unfinished fight, or else a new one with lent decks. */
export function resumePractice() {
  let fight = saved && replay(saved);
  let record = saved;
  if (!record || !fight || fight.battle().over) {
    record = startPractice(LENT);
    fight = new Practice(record.seed);
  }
  const [practice, start] = [fight, record];
  const choices = [...start.choices];
  return {
    decks: start,
    battle: () => practice.battle(),
    hint: () => (start.taught ? undefined : practice.hint()),
    /** @param {string} choice */
    choose(choice) {
      practice.choose(choice);
      choices.push(choice);
      save({ ...start, choices, taught: start.taught || practice.battle().over });
    },
  };
}

/** @param {Saved} record */
function replay({ seed, own, bots, choices }) {
  try {
    const practice = new Practice(seed, own, bots);
    for (const choice of choices) practice.choose(choice);
    return practice;
  } catch {
    // A later bot may answer differently, and then the old choices no longer fit. Nothing was at stake.
    return null;
  }
}

/** @param {Saved} record */
function save(record) {
  remember(STORAGE_KEY, record);
  return (saved = record);
}
