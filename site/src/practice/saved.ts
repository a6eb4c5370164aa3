// The practice under way. Its seed, decks and choices replay it, so a reload loses nothing.

import { Practice } from "#play";
import { attempt, randomBytes, recall, remember, toHex } from "../lib";
import type { Battle } from "../server";

/** Decks name their cards by height. A side with none is lent one. */
type Decks = Record<"own" | "bots", string | null>;
/** `taught` is whether the player has finished a fight, and so needs no more hints. */
type Saved = Decks & { version: 1; seed: string; choices: string[]; taught: boolean };
type Position = { decks: Decks; battle: Battle; hint?: string; after: (choice: string) => Position };

const STORAGE_KEY = "chimera.practice";

/** Kept here too, as the browser may store nothing. */
let saved = recall<Saved>(STORAGE_KEY);

export function startPractice({ own, bots }: Decks): Position {
  const taught = saved?.taught === true;
  return replay({ version: 1, own, bots, seed: toHex(randomBytes()), choices: [], taught });
}

/** The unfinished fight, or else a new one with lent decks. */
export function resumePractice(): Position {
  // A later bot may answer differently, and then the old choices no longer fit. Nothing was at stake.
  const position = attempt(() => saved && replay(saved)).value;
  return position && !position.battle.over ? position : startPractice({ own: null, bots: null });
}

function replay(record: Saved): Position {
  const practice = new Practice(record.seed, record.own, record.bots);
  for (const choice of record.choices) practice.choose(choice);
  return save(practice, record);
}

function save(practice: Practice, record: Saved): Position {
  const battle = practice.battle();
  remember(STORAGE_KEY, (saved = { ...record, taught: record.taught || battle.over }));
  function after(choice: string): Position {
    practice.choose(choice);
    return save(practice, { ...record, choices: [...record.choices, choice] });
  }
  return { decks: record, battle, hint: record.taught ? undefined : practice.hint(), after };
}
