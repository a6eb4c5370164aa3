// An account's rating on a ladder, fight by fight through a season.

import { plural } from "../lib";
import { type LadderSet, useAll } from "../server";
import { Chart, type Content, loaded } from "../ui";

/** The top and the foot of the plot are multiples of this, which keeps its middle round too. */
const GRID = 20;

export function RatingChart(of: { set: LadderSet; account: string; season: number }): Content {
  return loaded(useAll("/v1/ladder/fights", of), (newestFirst) => {
    const ratings = newestFirst.toReversed().flatMap(({ entrant, ratings_after, rating_changes }, index) => {
      const side = entrant === of.account ? 0 : 1;
      const after = ratings_after[side];
      return index === 0 ? [after - rating_changes[side], after] : after;
    });
    return ratings.length > 0 && lineChart(ratings);
  });
}

/** Fights come in bursts, so they are spaced evenly and not by time. */
function lineChart(ratings: number[]): Content {
  const fights = ratings.length - 1;
  const [lowest, highest] = [Math.min(...ratings), Math.max(...ratings)];
  const [foot, top] = [(Math.ceil(lowest / GRID) - 1) * GRID, (Math.floor(highest / GRID) + 1) * GRID];
  const span = plural(fights, "fight");
  const reading = `Rating over ${span}: from ${ratings[0]} to ${ratings[fights]}, lowest ${lowest}, highest ${highest}`;
  return (
    <Chart
      reading={reading}
      levels={[top, (top + foot) / 2, foot]}
      ends={["Season's start", `After ${span}`]}
    >
      <svg class="rating-line" viewBox={`0 0 ${fights} ${top - foot}`} preserveAspectRatio="none">
        <polyline points={ratings.map((rating, fight) => `${fight},${top - rating}`).join(" ")} />
      </svg>
    </Chart>
  );
}
