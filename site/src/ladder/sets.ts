// Which sets have a ladder, and what the pages of a ladder share.

import { type Terms, ladderTerms } from "#play";
import { SET_NAMES } from "../cards";
import { type Bound, draft } from "../lib";
import { type Item, type LadderSet, type SetName, can } from "../server";

export type Seat = Item<"/v1/ladder">;

export const ladderPath = (set: SetName): string => `/ladder?set=${set}`;
export const hasLadder = (set: SetName): set is LadderSet => can("ladders") && ladderTerms(set) !== undefined;
export const ladderSets = (): LadderSet[] => SET_NAMES.filter(hasLadder);
export const fewestFighters = ({ squad }: Terms): number => squad ?? 1;

/** Whether the player enters with the suggested deck, or with the one in the deck builder. */
export const deckSource = (owner: string, set: SetName): Bound<"suggested" | "own"> =>
  draft(`ladder.${owner}.${set}`, "suggested");
