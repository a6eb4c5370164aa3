// Which cards win, and how often each trait has been minted, beside its odds.

import { count, percent, record, valueName, words } from "../lib";
import { type Schemas, type SetName, useGet } from "../server";
import { type Content, Facts, Page, Panel, bar, barLine, loaded, muted } from "../ui";
import { GroupingChooser, useGrouping } from "./grouping";

type Tally = Schemas["Tally"];

const LONGEST_COLUMN = 20;
const isLong = (rows: Tally[]) => rows.length > LONGEST_COLUMN;

export function StatsPage(): Content {
  const { set, by } = useGrouping();
  const rates = useGet("/v1/win-rates", { set, by });
  return (
    <Page title="Stats" lead="Which cards win, and which have been minted.">
      <GroupingChooser set={set} by={by} />
      <div class={`charts ${set}`}>
        <Panel title={`Win rates by ${by}`} class="long">
          {loaded(rates, ({ items }) => winRates(items))}
        </Panel>
      </div>
      {loaded(useGet("/v1/stats", {}), (stats) => mintings(stats, set))}
    </Page>
  );
}

function winRates(rows: Schemas["WinRate"][]): Content[] {
  const lines = rows.flatMap(({ win_rate: rate, ...row }) => {
    const fights = count(row.wins + row.losses + row.draws);
    if (rate === null) return [];
    return barLine(valueName(row), bar(rate), `${percent(rate)} of ${fights}`, record(row));
  });
  if (lines.length === 0) return [muted("No card of this set has fought yet.")];
  const key = "The share of their fights in which such cards were on the winning side.";
  return [muted(key), <ul class="bars">{lines}</ul>];
}

function mintings({ cards, traits }: Schemas["Stats"], set: SetName): Content[] {
  const { minted, supply, burned, for_sale } = cards[set];
  const totals = {
    Minted: count(minted),
    "Most that can exist": count(supply),
    Burned: count(burned),
    "For sale": count(for_sale),
  };
  const rows = traits.filter((row) => row.set === set);
  const names = [...new Set(rows.map(({ trait }) => trait))];
  const groups = names.map((name) => rows.filter(({ trait }) => trait === name));
  const longLast = groups.toSorted((a, b) => Number(isLong(a)) - Number(isLong(b)));
  return [
    <Facts of={totals} large />,
    muted("Each bar is a value's share of the minted cards that have the trait. The white mark is its odds."),
    <div class={`charts ${set}`}>{longLast.map(chart)}</div>,
  ];
}

function chart(rows: Tally[]): Content {
  const scale = Math.max(...rows.flatMap(({ minted, expected }) => [minted, expected])) || 1;
  const lines = rows.map(({ minted, expected, ...row }) => {
    const reading = `${percent(minted)} of cards, against odds of ${percent(expected)}`;
    const style = { "--mark": expected / scale };
    const gauge = (
      <span class="gauge" role="img" aria-label={reading} title={reading} style={style}>
        {bar(minted / scale)}
      </span>
    );
    return barLine(valueName(row), gauge, `${count(row.count)} · ${percent(minted)}`);
  });
  return (
    <Panel title={words(rows[0].trait)} class={isLong(rows) ? "long" : ""}>
      <ul class="bars">{lines}</ul>
    </Panel>
  );
}
