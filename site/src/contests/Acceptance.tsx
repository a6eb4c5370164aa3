// Answering an offer with a deck.

import { useLayoutEffect } from "preact/hooks";
import { noteShownStake } from "../accounts/shown-prices";
import { DeckBuilder } from "../decks/DeckBuilder";
import { useDeck } from "../decks/use-deck";
import { acceptMatch, clockWarning, pricesAt } from "../matches/staking";
import { Price, transact } from "../outbox";
import type { Action } from "../server";
import { type Content, button, exactMoney } from "../ui";
import type { WithLineups } from "./Lineups";
import { ANY_KEY } from "./OfferForm";
import type { Played } from "./rematch";

type Props = { contest: WithLineups; owner: string; earlier: Played | null };

export function Acceptance({ contest, owner, earlier }: Props): Content {
  const { kind, id, set, stake, tier_cap, might_cap, offer, window, opener, lineups } = contest;
  const [isMatch, offered] = [kind === "match", { opener, slots: lineups[0] }];
  const deck = useDeck(owner, { set, tier_cap, might_cap }, { offered, earlier });
  useLayoutEffect(() => void noteShownStake(`accept_${kind}`, id, stake), [stake]);
  // The button that accepted may be far below what follows from it.
  useLayoutEffect(() => () => scrollTo(0, 0), []);

  const action: Action = isMatch
    ? { type: "accept_match", id, deck: deck.text, key: ANY_KEY, offer }
    : { type: "accept_duel", duel: id, deck: deck.text, offer };
  const accept = () =>
    deck.finish() && (isMatch ? acceptMatch(id, offer ?? "", deck.text) : transact(action));
  const { bond, accepting } = pricesAt(stake);
  const bonding = `That is the stake, and a bond of ${exactMoney(bond)} that returns at the end. `;
  const order = lineups[0].length > 1 ? "The dice choose each side's order. " : "";
  return (
    <DeckBuilder deck={deck} isMatch={isMatch}>
      <Price action={deck.isLegal ? action : null} listed={isMatch ? accepting : stake} />
      <small>
        {stake !== "0" && (isMatch ? bonding : `You stake ${exactMoney(stake)}. `)}
        {set === "natomon" && "Your deck's items wear now. "}
        {isMatch ? clockWarning(owner, window ?? 0) : `${order}The fight follows with no other step.`}
      </small>
      {button(`Accept ${kind}`, accept, "primary large")}
    </DeckBuilder>
  );
}
