// What the player has sent and pages don't show yet, so that they don't offer it again.

import { repeats } from "#play";
import { me } from "../accounts";
import type { Action } from "../server";
import { type Entry, entries, isOver } from "./entries";

export function underWay(account = me.value?.address): Entry[] {
  return entries.value.filter((entry) => entry.account === account && !isOver(entry));
}

/** Whether an action with these fields is on its way. */
export function isUnderWay(fields: Partial<Action>): boolean {
  const isAlike = (action: Action) =>
    Object.entries(fields).every(([name, it]) => Reflect.get(action, name) === it);
  return underWay().some(({ action }) => isAlike(action));
}

/** The entry that moves a duel on. A cancellation is not one: the duel may be accepted in spite of it. */
export function stepUnderWay(duel: number): Entry | undefined {
  return underWay().find(
    ({ action }) => "duel" in action && action.duel === duel && action.type !== "cancel_duel",
  );
}

/** The ids of the cards that are being traded, claimed for or burned. */
export const busyCards = (): number[] => underWay().flatMap(({ about }) => about.cards);

/** The ids of the cards that are being burned or given away. */
export function leavingCards(): number[] {
  return underWay().flatMap(({ action, about }) =>
    "cards" in action || action.type === "transfer" ? about.cards : [],
  );
}

/** An offer with no price is being withdrawn. */
export function offersIn(action: Action): { id: number; price?: string | null }[] {
  return action.type === "offer_many" ? action.offers : action.type === "offer" ? [action] : [];
}

export function repeatsOf(action: Action, account?: string): Entry[] {
  return underWay(account).filter((earlier) => repeats(action, earlier.action));
}
