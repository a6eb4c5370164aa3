// The deck that a page is building: the cards that it can have, and what the rules say of it.

import { type Draft, type Fault, type Terms, checkDeck, deckMight } from "#play";
import { draft } from "../lib";
import { leavingCards } from "../outbox";
import { type Card, type Query, type Slot, useAll } from "../server";
import { deckText, draftOf, slotsOf } from "./slots";

interface Purpose {
  /** The offer that the deck answers. The builder then starts with its best answer to that. */
  offered?: { opener: string; slots: Slot[] };
  /** The account that the deck will meet, if that is known. */
  rival?: string | null;
  /** The seats of the ladder that the deck will enter. */
  seats?: { id: number }[];
  /** The contest that is played again, whose deck this one starts as. */
  earlier?: { kind: string; id: number; deck: string } | null;
}

export interface Deck extends Purpose {
  owner: string;
  collection: Query<Card[]>;
  owned: Card[];
  slots: Slot[];
  text: string;
  draft: Draft;
  fault?: Fault;
  might?: number;
  isLegal: boolean;
  change: (slots: Slot[]) => void;
  /** Gives `text`, and throws unless the deck is legal. */
  finish: () => string;
}

export function useDeck(owner: string, limits: Terms, purpose: Purpose = {}): Deck {
  const [{ set }, { offered, earlier }] = [limits, purpose];
  const collection = useAll("/v1/cards", { owner, set, sort: "-rarity" });
  const leaving = leavingCards();
  const owned = (collection.data ?? []).filter(({ id }) => !leaving.includes(id));
  // Earlier releases stored drafts under these names too.
  const name = offered ? `answer.${owner}.${deckText(offered.slots)}` : `deck.${owner}.${set}.true`;
  const stored = draft(earlier ? `${name}.${earlier.kind}${earlier.id}` : name, earlier?.deck ?? "");
  const slots = slotsOf(stored.value, owned);
  const squad = set === "elemental" ? (offered?.slots.length ?? limits.squad) : null;
  const built = draftOf(slots, { ...limits, squad });
  const [fault, might] = slots.length > 0 ? [checkDeck(built), deckMight(built)] : [];
  const isLegal = slots.length > 0 && !fault;
  const change = (changed: Slot[]) => stored.onChange(deckText(changed));
  function finish(): string {
    if (!isLegal) throw new Error(fault?.message ?? "Pick a card first.");
    return built.deck;
  }
  const judged = { slots, text: built.deck, draft: built, fault, might, isLegal };
  return { ...purpose, ...judged, owner, collection, owned, change, finish };
}
