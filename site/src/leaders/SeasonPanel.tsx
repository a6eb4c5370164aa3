// A ladder's season: when it ends, and how the player stands in it.

import { me } from "../accounts";
import { count, date, record } from "../lib";
import { type LadderSet, useAll, useHasPassed } from "../server";
import { type Children, type Content, Facts, Panel, link, loaded, muted, row, say, when } from "../ui";
import { RatingChart } from "./RatingChart";
import { type Season, useSeason } from "./seasons";

/** The season that is running, with a link to its standings. */
export function SeasonPanel({ set }: { set: LadderSet }): Content {
  const standings = row(link(`/leaderboard?by=ladder&set=${set}`, "See the standings", "button"));
  return loaded(
    useSeason(set),
    ({ season }) => season && <SeasonSummary set={set} season={season} children={standings} />,
  );
}

export function SeasonSummary({
  set,
  season,
  children,
}: Children & { set: LadderSet; season: Season }): Content {
  const { number, current, starts, ends } = season;
  const isOver = useHasPassed(ends) || number < current;
  const timeLeft = say`Ends ${when(ends)}, and then ratings start afresh.`;
  return (
    <Panel title={`Season ${number}`} class={`season ${set}`}>
      {muted(isOver ? `Ran from ${date(starts)} to ${date(ends)}.` : timeLeft)}
      {me.value && <OwnPlace set={set} account={me.value.address} season={number} isOver={isOver} />}
      {children}
    </Panel>
  );
}

function OwnPlace(props: { set: LadderSet; account: string; season: number; isOver: boolean }): Content {
  const { set, account, season, isOver } = props;
  return loaded(useAll("/v1/accounts/{address}/seasons", { address: account, set }), (places) => {
    const place = places.find((it) => it.season === season);
    if (!place)
      return <p>{isOver ? "You had no fight in this season." : "Your first fight gives you a place."}</p>;
    const facts = {
      "Your place": [`#${count(place.rank)}`, <small>among all players</small>],
      "Your rating": [place.elo, <small>{record(place)}</small>],
    };
    return [<Facts large of={facts} />, <RatingChart set={set} account={account} season={season} />];
  });
}
