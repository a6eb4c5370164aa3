// The player's way onto a ladder: with the suggested deck, or with one that they pick.

import { type Terms, ladderTerms } from "#play";
import { SETS, movesOf, useArrivals } from "../cards";
import { DeckBuilder } from "../decks/DeckBuilder";
import { setback } from "../decks/rivals";
import { deckText, draftOf, isItem, slotsOf } from "../decks/slots";
import { type Deck, useDeck } from "../decks/use-deck";
import { count } from "../lib";
import type { SetName } from "../server";
import { type Content, button, empty, link, loading, notice, pending } from "../ui";
import { EntryButton } from "./EntryButton";
import { Proposal } from "./Proposal";
import { LikelyRivals, useProspects } from "./prospects";
import { useSentEntry } from "./sent-entry";
import { type Seat, deckSource, fewestFighters } from "./sets";
import { useSuggestion } from "./suggestion";

type Props = { owner: string; set: SetName; seats: Seat[]; areSeatsFresh: boolean };

export function Entering({ owner, set, seats, areSeatsFresh }: Props): Content {
  const terms = ladderTerms(set)!;
  const source = deckSource(owner, set);
  const own = useDeck(owner, terms, { seats });
  const { arrivals, isFetching } = useArrivals(owner, set);
  const moves = movesOf(owner);
  const staying = own.owned.filter(({ id }) => moves.get(id)?.isHeld !== false);
  const cards = [...staying, ...arrivals.filter(({ id }) => !staying.some((it) => it.id === id))];
  const fighters = cards.filter((card) => !isItem(card)).length;
  const isShort = fighters < fewestFighters(terms);
  const sent = useSentEntry(owner, set);
  const isFresh = areSeatsFresh && !isFetching && !own.collection.isFetching;
  const isWanted = isFresh && !isShort && !sent && source.value === "suggested";
  const suggestion = useSuggestion({ owner, cards, seats, terms }, isWanted);

  if (!own.collection.data) return pending(own.collection);
  if (!sent && isShort) return isFresh ? shortage(terms, fighters) : loading();
  if (!sent && source.value === "own")
    return <OwnDeck deck={own} seats={seats} onBack={() => source.onChange("suggested")} />;

  const slots = sent ? slotsOf(sent.action.deck, cards) : suggestion.slots;
  if (!slots) return setback(suggestion.query) ?? loading("Finding your best deck…");
  function pickAnother(): void {
    if (slots && own.slots.length === 0) own.change(slots);
    source.onChange("own");
  }
  const again = suggestion.renew && button("Suggest again", suggestion.renew, "small");
  return (
    <Proposal key={deckText(slots)} owner={owner} slots={slots} terms={terms} seats={seats} sent={sent}>
      {button("Pick another deck", pickAnother)}
      {again && notice("The seats or your cards have changed since this deck was suggested.", "", again)}
    </Proposal>
  );
}

function OwnDeck({ deck, seats, onBack }: { deck: Deck; seats: Seat[]; onBack: () => void }): Content {
  const { owner, slots, isLegal } = deck;
  const { terms } = deck.draft;
  const prospects = useProspects(owner, isLegal ? draftOf(slots, terms) : null, seats);
  return (
    <>
      <DeckBuilder deck={deck}>
        {isLegal && <EntryButton set={terms.set} slots={slots} prospects={prospects} />}
        {button("Use the suggested deck", onBack)}
      </DeckBuilder>
      {isLegal && <LikelyRivals prospects={prospects} />}
    </>
  );
}

function shortage({ set, squad }: Terms, fighters: number): Content {
  const need = squad ? `a squad of ${count(squad)} ${SETS[set].title}` : "a Natomon monster";
  const pack = link(`/mint#${set}`, "Open a pack", "button primary");
  return empty(`This ladder takes ${need}, and you have ${fighters || "none"}.`, pack);
}
