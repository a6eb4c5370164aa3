// The deck that the ladder's page suggests. It holds still while the seats change, since the player's
// finger may be on the button that sends it.

import type { Terms } from "#play";
import { useLayoutEffect, useState } from "preact/hooks";
import { simulate, useOutcome } from "../decks/simulator";
import { deckText, slotsOf } from "../decks/slots";
import type { Query, Slot, Traits } from "../server";
import type { Seat } from "./sets";

type Basis = { owner: string; cards: Traits[]; seats: Seat[]; terms: Terms };

interface Suggestion {
  query: Query<unknown>;
  /** Null until there is a deck, all of whose cards the player holds. */
  slots: Slot[] | null;
  /** Suggests a deck afresh. Null unless the seats or the cards have changed. */
  renew: (() => void) | null;
}

/** The search starts once it `isWanted`, from the cards and the seats of that moment. */
export function useSuggestion(current: Basis, isWanted: boolean): Suggestion {
  const [used, setUsed] = useState<Basis | null>(null);
  const query = useOutcome(used && outline(used), () => bestDeck(used!));
  const slots = slotsOf(query.data ?? "", current.cards);
  const isWhole = slots.length > 0 && deckText(slots) === query.data;
  const isOutdated = !used || outline(used) !== outline(current);
  const renew = () => setUsed(current);
  useLayoutEffect(() => void (isWanted && isOutdated && !isWhole && !query.isFetching && renew()));
  return { query, slots: isWhole ? slots : null, renew: isOutdated ? renew : null };
}

/** The player's own seat is never a rival, so a change of it changes nothing. */
function outline({ owner, cards, seats }: Basis): string {
  const others = seats.filter(({ account }) => account !== owner);
  return JSON.stringify([owner, ...[cards, others].map((all) => all.map(({ id }) => id).sort())]);
}

async function bestDeck({ owner, cards, seats, terms }: Basis): Promise<string | null> {
  const rivals =
    (await simulate("findRivals", { type: "ladder", seats, player: owner }, terms)) ??
    (await simulate("findRivals", { type: "random" }, terms));
  return rivals && simulate("suggest", cards, rivals, terms);
}
