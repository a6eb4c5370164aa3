// The deck that the ladder's page suggests. It holds still while the seats change, since the player's
// finger may be on the button that sends it.

import { type Terms, checkDeck } from "#play";
import { useLayoutEffect, useState } from "preact/hooks";
import { simulate, useOutcome } from "../decks/simulator";
import { draftOf, slotsOf } from "../decks/slots";
import type { Query, Slot, Traits } from "../server";
import type { Seat } from "./sets";

type Basis = { owner: string; cards: Traits[]; seats: Seat[]; terms: Terms };

interface Suggestion {
  query: Query<unknown>;
  /** Null until there is a deck, and again once one of its cards has gone or is spent. */
  slots: Slot[] | null;
  /** Suggests a deck afresh. Null unless the seats or the cards have changed. */
  renew: (() => void) | null;
}

/** The search starts once it `isWanted`, from the cards and the seats of that moment. */
export function useSuggestion(current: Basis, isWanted: boolean): Suggestion {
  const [used, setUsed] = useState<Basis | null>(null);
  const query = useOutcome(used && outline(used), () => bestDeck(used!));
  const slots = slotsOf(query.data ?? "", current.cards);
  const draft = draftOf(slots, current.terms);
  const isPlayable = draft.deck === query.data && !checkDeck(draft);
  const isOutdated = !used || outline(used) !== outline(current);
  const renew = () => setUsed(current);
  useLayoutEffect(() => void (isWanted && isOutdated && !isPlayable && !query.isFetching && renew()));
  return { query, slots: isPlayable ? slots : null, renew: isOutdated ? renew : null };
}

/** The player's own seat is never a rival, so a change of it changes nothing. */
function outline({ owner, cards, seats }: Basis): string {
  const others = seats.filter(({ account }) => account !== owner);
  return JSON.stringify([
    owner,
    cards.map(({ id, encoded }) => `${id} ${encoded}`).sort(),
    others.map(({ id }) => id),
  ]);
}

async function bestDeck({ owner, cards, seats, terms }: Basis): Promise<string | null> {
  const rivals =
    (await simulate("findRivals", { type: "ladder", seats, player: owner }, terms)) ??
    (await simulate("findRivals", { type: "random" }, terms));
  return rivals && simulate("suggest", cards, rivals, terms);
}
