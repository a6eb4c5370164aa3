// A deck that is ready for a ladder or on its way there, beside its likely rivals.

import { type Terms, deckMight } from "#play";
import { caption, face } from "../cards";
import { cardsIn, draftOf } from "../decks/slots";
import { count } from "../lib";
import type { Slot } from "../server";
import { type Children, type Content, Panel, list, term } from "../ui";
import { EntryButton } from "./EntryButton";
import { LikelyRivals, useProspects } from "./prospects";
import { type SentEntry, EntryWait } from "./sent-entry";
import type { Seat } from "./sets";

/** The children go under the button. */
type Props = Children & { owner: string; slots: Slot[]; terms: Terms; seats: Seat[]; sent?: SentEntry };

export function Proposal({ owner, slots, terms, seats, sent, children }: Props): Content {
  const draft = draftOf(slots, terms);
  // A deck that has been sent has no might if it has just spent an item, or lost a card.
  const might = slots.length > 0 ? deckMight(draft) : undefined;
  const prospects = useProspects(owner, might === undefined ? null : draft, seats);
  const tiles = cardsIn(slots).map((card) => <li class="tile">{[face(card), caption(card)]}</li>);
  const odds = prospects.data && <b>Chance to win: {prospects.data.win_percent}%</b>;
  return (
    <div class={`columns ${terms.set}`}>
      <Panel title={sent ? "Your entry" : "Suggested deck"} class="proposal">
        {sent && <EntryWait entry={sent} />}
        {list("card-grid compact", tiles, "Your deck")}
        {might !== undefined && (
          <p class="spread">{[<span class="muted">{[term("Might"), ` ${count(might)}`]}</span>, odds]}</p>
        )}
        {!sent && [<EntryButton set={terms.set} slots={slots} prospects={prospects} />, children]}
      </Panel>
      {might !== undefined && <LikelyRivals prospects={prospects} />}
    </div>
  );
}
