// The decks that a fight shows.

import { deckMight } from "#play";
import { player } from "../accounts";
import { caption, cardBack, face } from "../cards";
import { draftOf } from "../decks/slots";
import { count } from "../lib";
import type { Contest, Side, Slot, Traits } from "../server";
import { type Content, Panel, link, muted, term } from "../ui";

export type WithLineups = Contest & { lineups: Slot[][] };
/** A match has no tactics. */
type Props = { title: string; owner: string | null; slots: Slot[]; isMatch?: boolean };

export function sideLineup({ kind, opener, accepter, lineups }: WithLineups, side: Side): Content {
  const [title, owner] = side === 0 ? ["Opener", opener] : ["Accepter", accepter];
  return <Lineup title={title} owner={owner} slots={lineups[side]} isMatch={kind === "match"} />;
}

export function Lineups({ contest }: { contest: WithLineups }): Content {
  return <div class="columns">{[sideLineup(contest, 0), sideLineup(contest, 1)]}</div>;
}

export function Lineup({ title, owner, slots, isMatch }: Props): Content {
  const tile = (card: Traits, role: string | false) =>
    link(`/cards/${card.id}`, [face(card), caption(card), role && <small>{role}</small>], "tile");
  const tiles = slots.flatMap(({ card, items, tactic }) => [
    tile(card, card.set === "natomon" && !isMatch && `Tactic: ${tactic}`),
    ...items.map((item) => tile(item, `Held by #${card.id}`)),
  ]);
  const might = slots.length > 0 && deckMight(draftOf(slots, { set: slots[0].card.set }));
  const strength = typeof might === "number" && (
    <span class="muted">{[term("Might"), ` ${count(might)}`]}</span>
  );
  const back = [cardBack(), muted(owner ? "This deck is sealed." : "Nobody has answered.")];
  return (
    <Panel title={title}>
      {owner && <div class="spread">{[player(owner), strength]}</div>}
      {slots.length > 0 ? <div class="card-grid compact">{tiles}</div> : <div class="sealed">{back}</div>}
    </Panel>
  );
}
