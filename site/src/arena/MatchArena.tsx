// A match's fight, for a player or a spectator.

import { useLayoutEffect } from "preact/hooks";
import { me, player, playerLabel } from "../accounts";
import { plural } from "../lib";
import { NotifyButton } from "../matches/alerts";
import type { Attendance } from "../matches/attending";
import { hasEnded, sideOf } from "../matches/sides";
import { whose } from "../replay/wording";
import type { Battle } from "../server";
import { type Content, ask, button, tag } from "../ui";
import { Board } from "./Board";
import { MatchNotices, isHurried } from "./MatchNotices";

type Props = { of: Attendance; battle: Battle; result: Content };

export function MatchArena({ of, battle, result }: Props): Content {
  const { match, plan, runner, resigning } = of;
  const reader = sideOf(match, me.value?.address);
  const isFought = battle.over || hasEnded(match) || plan.phase === "overdue";
  // The button that accepted may be far down the page.
  useLayoutEffect(() => scrollTo(0, 0), []);

  const sides = [match.opener, match.accepter ?? ""].map((address, side) => {
    const isConnected = plan.connected?.[side];
    const progress = plan.chosen[side] ? tag("Has chosen", "ready") : isConnected && tag("Choosing…");
    // The reader watches as a spectator until their seat has joined the relay.
    const isAbsent = isConnected === false && side !== reader;
    const presence = !isFought && [isAbsent && tag("Not connected", "absent"), progress];
    const name = [playerLabel(address), <span class="presence">{presence}</span>];
    const title = `${whose(side, reader)} team`;
    return { name, title, owner: player(address), lineup: match.lineups[side] };
  });
  const audience = plan.spectators > 0 && plural(plan.spectators, "spectator");
  const cost = <p>Your opponent wins the match and any stake. Any bond comes back.</p>;
  const resign = () => ask("Resign this match?", cost, "Resign", () => runner.resign(), "Play on");
  const resignation = button("Resign", () => resigning || resign(), "small", { "aria-disabled": resigning });
  return (
    <Board
      {...{ battle, sides, reader, result, isUrgent: isHurried(of) }}
      turn={of.role !== "player" ? null : isFought ? "fought" : plan.phase === "choosing" ? "open" : "closed"}
      message={resigning && !isFought ? "You resign as soon as this step allows." : plan.message}
      aside={<small>{!isFought && (plan.connected ? audience : "Connecting to the relay…")}</small>}
      tools={[<NotifyButton />, resignation]}
      onChoice={(choice) => runner.choose(battle.step, choice)}
    >
      <MatchNotices of={of} />
    </Board>
  );
}
