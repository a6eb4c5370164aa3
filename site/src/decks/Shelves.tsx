// The cards that a player can pick for a deck.

import { type Terms, checkDeck } from "#play";
import { useMemo } from "preact/hooks";
import { Picker, SETS } from "../cards";
import { count, plural, words } from "../lib";
import type { Card } from "../server";
import { type Content, complain, empty, link, muted } from "../ui";
import { cardsIn, including, isItem, without } from "./slots";
import type { Deck } from "./use-deck";

export function Shelves({ deck, atFault }: { deck: Deck; atFault: number[] }): Content {
  const { owned, slots, collection, draft, change } = deck;
  const { set, tier_cap, might_cap } = draft.terms;
  const [uncapped, inTier, fighters] = useMemo(() => {
    const legalUnder = (terms: Terms) =>
      owned.filter((it) => !checkDeck({ deck: `${it.id}`, cards: [it], terms }));
    return [{ set }, { set, tier_cap }, { set, tier_cap, might_cap }].map(legalUnder);
  }, [collection.data, owned.length, tier_cap, might_cap]);
  const hidden = (cards: number, cap: string) =>
    cards > 0 &&
    muted(`${plural(cards, "card")} of yours ${cards > 1 ? "are" : "is"} hidden for being above the ${cap}.`);

  function pick(card: Card, isOn: boolean): void {
    if (isItem(card) && slots.length === 0) complain("Pick a monster first, to hold this item.");
    else change(isOn ? including(slots, card, draft.terms) : without(slots, card));
  }
  const { title } = SETS[set];
  const shelves: [string, Card[]][] = [
    [set === "natomon" ? "Your monsters" : `Your ${title}`, fighters],
    ["Your items", owned.filter(isItem)],
  ];
  const mint = link(`/mint#${set}`, "Mint some", "button primary");
  return (
    <div class="stack wide">
      {hidden(uncapped.length - inTier.length, `tier cap, which is ${words(tier_cap ?? "")}`)}
      {hidden(inTier.length - fighters.length, `might cap, which is ${count(might_cap ?? 0)}`)}
      {fighters.length === 0 && empty(`You have no ${title} that can play here.`, mint)}
      <Picker shelves={shelves} picked={cardsIn(slots).map(({ id }) => id)} atFault={atFault} onPick={pick} />
    </div>
  );
}
