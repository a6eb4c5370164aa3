// What some cards have sold for: a chart, and a list.

import { player } from "../accounts";
import { cardName } from "../cards";
import { date, plural } from "../lib";
import { type Params, type Schemas, useGet } from "../server";
import { Chart, type Content, Paged, empty, exactMoney, line, link, list, money, when } from "../ui";

type Sale = Schemas["Sale"];

const CHARTED = 100;
const LISTED = 8;

export function Sales({ params, whenEmpty }: { params: Params<"/v1/sales">; whenEmpty: string }): Content {
  const charted = useGet("/v1/sales", { ...params, limit: CHARTED }, true).data?.items ?? [];
  const draw = (sales: Sale[]) => list("lines feed", sales.map(saleLine), "Sales");
  return (
    <div class="stack">
      {charted.length > 1 && priceChart(charted)}
      <Paged route="/v1/sales" params={{ ...params, limit: LISTED }} draw={draw} none={empty(whenEmpty)} />
    </div>
  );
}

function saleLine({ id, card, name, price, buyer, time }: Sale): Content {
  const sold = link(`/cards/${card}`, cardName({ name, id: card }));
  return line([sold, " went to ", player(buyer), " for ", money(price)], <small>{when(time)}</small>, id);
}

/** Sales, newest first, as dots with time across and price upwards. */
function priceChart(sales: Sale[]): Content {
  const prices = sales.map(({ price }) => BigInt(price)).sort((a, b) => (a < b ? -1 : 1));
  const [lowest, highest] = [prices[0], prices[prices.length - 1]];
  const [first, last] = [sales[sales.length - 1].time, sales[0].time];
  const dots = sales.map(({ name, card, price, time }) => {
    const x = last > first ? (time - first) / (last - first) : 0.5;
    const y = highest > 0n ? Number(price) / Number(highest) : 0;
    const title = `${cardName({ name, id: card })}: ${exactMoney(price)}, ${date(time)}`;
    return <span class="dot" title={title} style={{ "--x": x, "--y": y }} />;
  });
  const reading = `${plural(sales.length, "sale")}, from ${exactMoney(lowest)} to ${exactMoney(highest)}`;
  const levels = [highest, highest / 2n, 0n].map(money);
  const ends = last > first ? [first, last] : [first];
  return <Chart reading={reading} levels={levels} ends={ends.map(date)} children={dots} />;
}
