// What duels and matches are called, where they are, and their terms in words.

import { player } from "../accounts";
import { count, duration, words } from "../lib";
import { type Contest, type Kind, useHasPassed } from "../server";
import { type Content, link, money, tag } from "../ui";

type Named = Pick<Contest, "kind" | "id">;

export const PLURALS = { duel: "duels", match: "matches" } as const satisfies Record<Kind, string>;

export const contestPath = ({ kind, id }: Named): string => `/${PLURALS[kind]}/${id}`;
export const contestName = ({ kind, id }: Named): string => `${words(kind)} #${id}`;
export const contestLink = (contest: Named): Content => link(contestPath(contest), contestName(contest));

/** Whether a player has let the deadline pass. A duel that waits for its dice has none. */
export function useIsOverdue({ status, commitment, deadline }: Contest): boolean {
  const isTimed = status === "open" || status === "playing" || (status === "accepted" && commitment !== null);
  return useHasPassed(isTimed ? deadline : null);
}

export function statusTag({ status, overdue }: Pick<Contest, "status"> & { overdue?: boolean }): Content {
  return overdue ? tag("Overdue", "expired") : tag(words(status), status);
}

export function contestTerms(contest: Contest): Content {
  const { set, stake, tier_cap, might_cap, fame_cap, window, commitment } = contest;
  const mayHaveCap = set !== "gabimon" && commitment === null;
  return [
    stake === "0" ? "No stake" : ["Stake ", money(stake)],
    tier_cap && ` · up to ${words(tier_cap)}`,
    mayHaveCap && (might_cap === null ? " · no might cap" : ` · might cap ${count(might_cap)}`),
    fame_cap !== null && ` · fame cap ${count(fame_cap)}`,
    window !== null && ` · ${duration(window)} window`,
  ];
}

export function ratedPlayer(address: string, rating?: number | null): Content {
  return (
    <span>{[player(address), typeof rating === "number" && <small title="Rating"> ({rating})</small>]}</span>
  );
}
