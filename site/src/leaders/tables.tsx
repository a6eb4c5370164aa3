// The leaderboards' tables, of everyone or of a list of friends.

import { me, player } from "../accounts";
import { count } from "../lib";
import type { Params, Schemas } from "../server";
import { type Content, Paged, Section, Table, empty, link, list, tag } from "../ui";
import { MOST_FRIENDS } from "./friends";

type Ranked = { rank: number; address: string };
type Order = Pick<Params<"/v1/leaderboard">, "by" | "set" | "season">;

const PAGE_SIZE = 25;

/** Friends get one page, so that whoever is missing from it is known to have no result. */
const among = (friends: string[]) =>
  friends.length > 0 ? { accounts: friends, limit: MOST_FRIENDS } : { limit: PAGE_SIZE };

/** `wayOn` leads to where a first result can be had. */
export function Standings({
  order,
  friends,
  wayOn,
}: {
  order: Order;
  friends: string[];
  wayOn: Content;
}): Content {
  const isFame = order.by === "fame";
  const columns = [isFame ? "Fame" : "Rating", "Won", "Lost", "Drawn"];
  const scores = (it: Schemas["Standing"]) => [
    isFame ? count(it.fame) : it.elo,
    it.wins,
    it.losses,
    it.draws,
  ];
  const draw = (standings: Schemas["Standing"][]) => [
    standings.length > 0 ? ranking(standings, columns, scores) : empty("Nobody is ranked here yet.", wayOn),
    unranked("No result", friends, standings),
  ];
  const params = { ...order, ...among(friends) };
  return <Paged key={JSON.stringify(params)} route="/v1/leaderboard" params={params} draw={draw} />;
}

export function Holders({ friends }: { friends: string[] }): Content {
  const none = empty("Nobody holds a card yet.", link("/mint", "Mint some", "button"));
  const draw = (holders: Schemas["Holder"][]) => [
    holders.length > 0 ? ranking(holders, ["Cards"], (it) => [count(it.cards)]) : none,
    unranked("No cards", friends, holders),
  ];
  return <Paged key={friends.join()} route="/v1/accounts" params={among(friends)} draw={draw} />;
}

export const medal = (rank: number): Content => <span class={`rank rank-${rank}`}>{rank}</span>;

function ranking<T extends Ranked>(all: T[], columns: string[], scores: (it: T) => Content[]): Content {
  const rows = all.map((it) => {
    const [score, ...others] = scores(it);
    const who = [player(it.address), it.address === me.value?.address && [" ", tag("You")]];
    return [medal(it.rank), who, <b>{score}</b>, ...others];
  });
  return <Table columns={["Rank", "Player", ...columns]} rows={rows} />;
}

function unranked(title: string, friends: string[], ranked: Ranked[]): Content {
  const missing = friends.filter((friend) => !ranked.some(({ address }) => address === friend));
  if (missing.length === 0) return null;
  return (
    <Section title={title}>
      {list(
        "row unranked",
        missing.map((address) => <li key={address}>{player(address)}</li>),
      )}
    </Section>
  );
}
