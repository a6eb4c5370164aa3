// How a duel or a match ended, from the reader's side: who was paid what, the ratings, and a rematch.

import { useEffect, useRef } from "preact/hooks";
import { me, player, playerLabel } from "../accounts";
import { count, record, signed } from "../lib";
import { hasEnded, sideOf } from "../matches/sides";
import { type Contest, type Side, can, useGet } from "../server";
import { type Children, type Content, focusOn, link, money, muted } from "../ui";
import { recentlyChanged } from "./lists";
import { PLURALS } from "./names";
import { acceptLink, asPlayed, useRivalsOffer } from "./rematch";

type Ratings = { rating_changes: number[]; ratings_after: number[] | null };
/** `justEnded` if that happened before the reader's eyes. The children are more actions. */
type Props = Children & { contest: Contest; justEnded?: boolean };

/** A match whose fight is over may be given with its `winner` before the contract has that. */
export function Result({ contest, justEnded, children }: Props): Content {
  const { kind, id, set, status, winner, opener, accepter } = contest;
  const region = useRef<HTMLElement>(null);
  useEffect(() => void (justEnded && focusOn(region.current)), [justEnded]);
  const isOver = hasEnded(contest);
  const own = sideOf(contest, me.value?.address);
  const played = isOver ? asPlayed(contest) : null;
  const isIndexed = isOver && !recentlyChanged(kind).some((it) => it.id === id);
  const indexed = useGet(`/v1/${PLURALS[kind]}/{id}`, isIndexed ? { id } : null).data;
  const pair = played && { account: me.value?.address, versus: played.rival, limit: 1 };
  const rivalry = useGet(`/v1/${PLURALS[kind]}`, pair).data?.record;
  const theirs = useRivalsOffer(kind, played);

  function payout(address: string, side: number): Content {
    const fame = side === winner && contest.fame > 0 && ` and ${count(contest.fame)} fame`;
    return (
      <li class="payout">
        {player(address)}
        <span>{[side === own ? "You were paid " : "Was paid ", money(contest.payouts[side]), fame]}</span>
        {status !== "expired" && status !== "voided" && ratingChange(indexed, side)}
      </li>
    );
  }
  const offering = `/${PLURALS[kind]}/new?${kind === "duel" ? `set=${set}&` : ""}rematch=${id}`;
  const rematch = theirs
    ? [acceptLink(theirs), <small>Your opponent is ready for one.</small>]
    : link(offering, "Rematch", "button primary");
  const isOwed = isOver && own !== null && contest.payouts[own] !== "0";
  return (
    <section class="stack result" aria-label="Result" ref={region}>
      {verdict(contest, own)}
      {isOver && muted(stakeWon(contest, own), explanation(contest, own), " Payouts are credit.")}
      {isOver && <ul class="lines">{[payout(opener, 0), accepter && payout(accepter, 1)]}</ul>}
      {played && rivalry && muted("Your record against ", playerLabel(played.rival), `: ${record(rivalry)}`)}
      <div class="row">
        {played && can("new_contests") && rematch}
        {isOwed && link(`/accounts/${me.value?.address}`, "Withdraw your credit", "button")}
        {children}
      </div>
    </section>
  );
}

function verdict({ kind, status, winner, opener, accepter }: Contest, own: Side | null): Content {
  if (!accepter) return <h2>Nobody accepted</h2>;
  if (status === "expired" || status === "voided") return <h2>The {kind} never began</h2>;
  return victory([opener, accepter], winner, own);
}

export function victory(players: string[], winner: number | null, own: Side | null): Content {
  if (winner === null) return <h2>It is a draw</h2>;
  if (own === null) return <h2>{playerLabel(players[winner])} won</h2>;
  return own === winner ? <h2 class="good">You won!</h2> : <h2 class="bad">You lost</h2>;
}

/** Only the index has ratings, so a fight is not `rated` until it is final. */
export function ratingChange(rated: Ratings | undefined, side: number): Content {
  const [change, after] = [rated?.rating_changes[side] ?? 0, rated?.ratings_after?.[side]];
  const gain = <b class={change > 0 ? "good" : change < 0 ? "bad" : ""}>{signed(change)}</b>;
  return <span>{after ? [gain, ` rating, to ${after}`] : <small>Rated once it is final</small>}</span>;
}

function stakeWon({ winner, stake }: Contest, own: Side | null): Content {
  if (own === null || winner === null || stake === "0") return null;
  return [own === winner ? "You won their stake of " : "You lost your stake of ", money(stake), ". "];
}

function explanation({ status, late_side, opener, accepter, decks }: Contest, own: Side | null): Content {
  const name = (side: Side, you: string) => (side === own ? you : playerLabel((side && accepter) || opener));
  const late = name(late_side ?? 0, "You");
  if (!accepter) return ["The stake, any bond and the fee went back to ", name(0, "you"), "."];
  if (status === "fought") return "The winner takes both stakes, and a draw returns them.";
  if (status === "voided") return "The dice never came, so both players were refunded.";
  if (status === "settled") return "Any bonds came back, and the fee went to whoever settled it.";
  if (status === "expired")
    return [late, " did not start in time. Stakes and bonds went back, and the fee to the other side."];
  return [late, ` did not ${decks[0] ? "move" : "reveal"} in time, and forfeited any stake and bond.`];
}
