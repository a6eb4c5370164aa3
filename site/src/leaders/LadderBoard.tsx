// A ladder's standings, in the season that the page's address names or else the running one.

import { ladderPath } from "../ladder/sets";
import { setSearch, useSearch } from "../lib";
import type { LadderSet } from "../server";
import { type Children, type Content, Select, link, loaded, problem } from "../ui";
import { SeasonSummary } from "./SeasonPanel";
import { useSeason } from "./seasons";
import { Standings } from "./tables";

type Props = { set: LadderSet; friends: string[] };

/** The children go beside the choice of season. */
export function LadderBoard({ children, ...board }: Children & Props): Content {
  const asked = useSearch().get("season") ?? "";
  const running = useSeason(board.set);
  const current = running.data?.season?.current ?? 0;
  const numbers = Array.from({ length: current }, (_, index) => current - index);
  const number = asked ? numbers.find((it) => `${it}` === asked) : current;
  const choices = numbers.map((it) => [`${it}`, `Season ${it}${it === current ? " (now)" : ""}`] as const);
  // A link that names no season always shows the running one.
  const choose = (it: string) => setSearch({ season: it === `${current}` ? "" : it });
  const unknown = problem(
    `This link names a season that the game has not had. These are the standings of season ${current}.`,
  );
  return [
    <div class="row choosers">
      {children}
      {current > 0 && (
        <Select bare label="Season" choices={choices} value={`${number ?? current}`} onChange={choose} />
      )}
    </div>,
    loaded(running, () => [
      number === undefined && unknown,
      <SeasonBoard {...board} number={number ?? current} isRunning={(number ?? current) === current} />,
    ]),
  ];
}

function SeasonBoard({
  set,
  friends,
  number,
  isRunning,
}: Props & { number: number; isRunning: boolean }): Content {
  const dates = useSeason(set, isRunning ? undefined : number);
  const wayOn = link(ladderPath(set), "Go to the ladder", "button");
  return (
    <div class="season-board">
      {loaded(dates, ({ season }) => season && <SeasonSummary set={set} season={season} />)}
      <Standings order={{ by: "ladder", set, season: number }} friends={friends} wayOn={wayOn} />
    </div>
  );
}
