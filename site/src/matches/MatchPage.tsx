// One match, at whatever step it has reached.

import { useRef, useState } from "preact/hooks";
import { me, playerLabel } from "../accounts";
import { MatchArena } from "../arena/MatchArena";
import { MatchNotices } from "../arena/MatchNotices";
import { Lineups } from "../contests/Lineups";
import { OfferView } from "../contests/OfferView";
import { Result } from "../contests/Result";
import { contestTerms, ratedPlayer, statusTag } from "../contests/names";
import { Replay } from "../replay/Replay";
import { type Contest, type Schemas, useGet } from "../server";
import { type Content, Page, button, notice, onItsWay, pending, say } from "../ui";
import { useAbandonedFight } from "./abandoned";
import { NotifyButton } from "./alerts";
import { useAttendance } from "./attending";
import { hasEnded, playersOf, sideOf } from "./sides";

type Indexed = Schemas["ContestInFull"];

const KEEP_OPEN =
  "Your key to this match is only in this browser. Keep a tab of this site open, on any page, to play once it is accepted.";

/** A match is played without the index, and one that is over is shown without the node. */
export function MatchPage({ id }: { id: string }): Content {
  const indexed = useGet("/v1/matches/{id}", { id: Number(id) });
  const [wantsReplay, setWantsReplay] = useState(false);
  const ended = indexed.data && hasEnded(indexed.data) ? indexed.data : null;
  // A match that ends before the reader's eyes stays in its arena.
  const isLive = useRef(false);
  isLive.current ||= !ended && (!indexed.isFetching || indexed.failureCount > 0);
  if (ended && (wantsReplay || !isLive.current)) return <Finished match={ended} />;
  if (!isLive.current) return pending(indexed);
  const replaying = ended && button("Watch the replay", () => (setWantsReplay(true), scrollTo(0, 0)));
  return <Live id={Number(id)} indexed={indexed.data} replaying={replaying} />;
}

function heading(match: Contest, indexed: Indexed | undefined, overdue = false): Content {
  const rated = (address: string | null, side: number) =>
    address ? ratedPlayer(address, indexed?.ratings?.[side]) : "anyone";
  const lead = say`${rated(match.opener, 0)} vs ${rated(match.accepter ?? match.opponent, 1)} · ${contestTerms(match)}`;
  return <Page title={`Match #${match.id}`} lead={lead} actions={statusTag({ ...match, overdue })} />;
}

function Finished({ match }: { match: Indexed }): Content {
  const replay = useAbandonedFight(match) ?? match.replay;
  const names = playersOf(match).map((address) => address && playerLabel(address));
  const mine = sideOf(match, me.value?.address);
  return (
    <>
      {heading(match, match)}
      {replay && <Replay replay={replay} lineups={match.lineups} names={names} mine={mine} />}
      <div class="panel">
        <Result contest={match} />
      </div>
      <Lineups contest={match} />
    </>
  );
}

function Live({ id, indexed, replaying }: { id: number; indexed?: Indexed; replaying: Content }): Content {
  const attendance = useAttendance(id);
  // This only finds out why there is nothing to attend, such as that there is no such match.
  const sighted = useGet("/play/matches/{id}", attendance ? null : { id });
  if (!attendance) return pending(sighted);

  const { match, plan, battle, role } = attendance;
  const outcome = hasEnded(match) ? match : battle?.over && { ...match, winner: battle.winner };
  const result = outcome && (
    <Result contest={outcome} justEnded>
      {Boolean(battle?.log.length) && replaying}
    </Result>
  );
  const title = heading(match, indexed, plan.phase === "overdue");
  // A reorg can undo or replace the pairing.
  const pairing = [battle?.decks, match.keys].join();
  if (battle) return [title, <MatchArena key={pairing} of={attendance} battle={battle} result={result} />];

  const [notices, notifying] = [<MatchNotices of={attendance} />, role === "player" && <NotifyButton />];
  const note = notifying && notice(KEEP_OPEN, "", notifying);
  if (plan.phase === "open" && !result)
    return [title, notices, <OfferView contest={match}>{note}</OfferView>];
  const step = plan.phase === "overdue" ? <p>{plan.message}</p> : onItsWay(plan.message, " ", notifying);
  return [title, plan.phase !== "over" && step, notices, result, <Lineups contest={match} />];
}
