// Duels and matches in lists.

import { me, playerLabel } from "../accounts";
import { setTag } from "../cards";
import { count } from "../lib";
import { type Kind, chain } from "../server";
import { type Content, Paged, empty, link, row, tag, when } from "../ui";
import { type Filter, type Listed, asParams, upToDate } from "./lists";
import { PLURALS } from "./names";
import { contestName, contestPath, contestTerms, ratedPlayer, statusTag, useIsOverdue } from "./names";

type ListProps = { kind: Kind; filter: Filter; limit: number; whenEmpty: string; wayOn?: Content };

/** A live list, a page at a time. */
export function ContestList({ kind, filter, limit, whenEmpty, wayOn }: ListProps): Content {
  function draw(indexed: Listed[], isFirstPage: boolean): Content {
    const contests = upToDate(kind, filter, indexed, isFirstPage);
    return contests.length > 0 ? <Tickets of={contests} /> : empty(whenEmpty, wayOn);
  }
  return <Paged route={`/v1/${PLURALS[kind]}`} params={{ ...asParams(filter), limit }} draw={draw} />;
}

export function Tickets({ of }: { of: Listed[] }): Content {
  const tickets = of.map((it) => <Ticket key={contestPath(it)} contest={it} />);
  return <ul class="duel-list">{tickets}</ul>;
}

function Ticket({ contest }: { contest: Listed }): Content {
  const { kind, set, opener, accepter, opponent, ratings, status, block } = contest;
  const overdue = useIsOverdue(contest);
  const rival = accepter ?? opponent;
  const absent = <span class="muted">{status === "open" && !overdue ? "anyone" : "nobody"}</span>;
  const caveat =
    block !== undefined && block > (chain.value?.finalized ?? 0) && tag("Not final yet", "pending");
  return (
    <li class={`panel stack ticket ${set}`}>
      <div class="spread">
        <h3>{link(contestPath(contest), contestName(contest), "covering")}</h3>
        {row(caveat, kind === "duel" && setTag(set), statusTag({ status, overdue }))}
      </div>
      <div class="row">
        {ratedPlayer(opener, ratings?.[0])}
        <i class="muted">vs</i>
        {rival ? ratedPlayer(rival, ratings?.[1]) : absent}
      </div>
      <small>{contestTerms(contest)}</small>
      <div class="spread">{[<small>{progress(contest, overdue)}</small>, mights(contest)]}</div>
    </li>
  );
}

function mights({ set, might, decks: [opening] }: Listed): Content {
  const known = might.flatMap((each) => (each === null ? [] : count(each)));
  const size = set === "elemental" && (opening?.includes(",") ? "Squad · " : "One card · ");
  return might[0] !== null && <small>{[size, `Might ${known.join(" vs ")}`]}</small>;
}

function progress(contest: Listed, overdue: boolean): Content {
  const { status, deadline, winner_address: winner, opened, commitment } = contest;
  if (overdue) return contest.last_call_ends === null ? "Ready to close" : "Last call";
  const won = status === "forfeited" ? " won on time" : " won";
  if (winner) return [winner === me.value?.address ? "You" : playerLabel(winner), won];
  if (status === "fought" || status === "settled") return "A draw";
  if (status === "voided" || status === "expired") return "Refunded";
  if (status === "revealed" || (status === "accepted" && commitment === null)) return "Waiting for the dice";
  if (deadline === null) return opened && ["Opened ", when(opened.time)];
  return [
    status === "open" ? "Expires " : status === "accepted" ? "Reveal due " : "Move due ",
    when(deadline),
  ];
}
