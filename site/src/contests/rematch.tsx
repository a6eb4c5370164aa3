// Playing the same rival again, without two stakes that wait for each other or terms that change unseen.

import { me, playerLabel } from "../accounts";
import { count, duration, useSearch, words } from "../lib";
import { isOfferedTo, sideOf } from "../matches/sides";
import { type Contest, type Kind, useGet } from "../server";
import { type Content, exactMoney, link, notice } from "../ui";
import { useContests, useOffers } from "./lists";
import { PLURALS, contestLink, contestPath } from "./names";

/** A contest that the reader played, with their rival and their own deck. */
export type Played = Contest & { rival: string; deck: string; ownMight: number };

export function asPlayed(contest: Contest | undefined): Played | null {
  const side = contest ? sideOf(contest, me.value?.address) : null;
  if (!contest?.accepter || side === null) return null;
  const rival = side === 0 ? contest.accepter : contest.opener;
  return { ...contest, rival, deck: contest.decks[side] ?? "", ownMight: contest.might[side] ?? 0 };
}

/** The contest that the URL's `rematch` names. It is undefined while it loads. */
export function useEarlier(kind: Kind): Played | null | undefined {
  const named = useSearch().get("rematch") ?? "";
  const params = /^\d+$/.test(named) ? { id: Number(named) } : null;
  const { data, isFetched, failureReason } = useGet(`/play/${PLURALS[kind]}/{id}`, params);
  return !params || isFetched || failureReason ? asPlayed(data) : undefined;
}

/** The rival's offer to the reader, or else one to anyone that has the same stake and admits the same deck. */
export function useRivalsOffer(kind: Kind, played: Played | null): string | undefined {
  const offers = useOffers(kind, played?.set ?? "natomon", played?.rival);
  // For a moment, an index that is catching up may still list the contest just played as open.
  const open = offers.filter((it) => it.id !== played?.id && isOfferedTo(it, me.value?.address));
  const isAlike = (it: Contest) =>
    it.stake === played?.stake && (it.might_cap ?? Infinity) >= played.ownMight;
  const offer = open.findLast(({ opponent }) => opponent) ?? open.find(isAlike);
  return offer && `${contestPath(offer)}?rematch=${played?.id}`;
}

export const acceptLink = (path: string): Content => link(path, "Accept their rematch", "button primary");

export function CrossedOffers({ contest }: { contest: Contest }): Content {
  const { kind, id, set, opener, opponent } = contest;
  const other = useOffers(kind, set, opponent).findLast((it) => it.opponent === opener);
  if (!other || !opponent) return null;
  const name = (address: string) => (address === me.value?.address ? "you" : playerLabel(address));
  const crossing = [contestLink(other), ", which ", name(opponent), " offered, has crossed with this one. "];
  if (id < other.id) return notice([crossing, "Play this one, since it is older, and cancel that."]);
  const older = link(contestPath(other), `Go to ${kind} #${other.id}`, "button primary");
  return notice([crossing, "Play that one, since it is older, and cancel this."], "", older);
}

/** Marks what differs from the last contest between an offer's opener and its invited player. */
export function ChangedTerms({ contest, isRematch }: { contest: Contest; isRematch: boolean }): Content {
  const { kind, set, opener } = contest;
  const versus = contest.opponent ?? (isRematch ? me.value?.address : null);
  const between = useContests(kind, versus && versus !== opener ? { set, account: opener, versus } : null);
  const last = between.find(({ accepter, id }) => accepter && id !== contest.id);
  if (!last) return null;
  const [before, after] = [last, contest].map(termsOf);
  const changed = Object.keys(after).filter((name) => after[name] !== before[name]);
  const marks = changed.map((name) => [
    " ",
    <mark>{`${name}: ${after[name]}`}</mark>,
    ` (was ${before[name]}).`,
  ]);
  return changed.length > 0 && notice(["The terms have changed since ", contestLink(last), ".", marks]);
}

const termsOf = ({ stake, window, might_cap, tier_cap }: Contest): Record<string, string> => ({
  Stake: exactMoney(stake),
  Window: duration(window ?? 0),
  "Might cap": might_cap === null ? "none" : count(might_cap),
  "Tier cap": tier_cap ? words(tier_cap) : "none",
});
