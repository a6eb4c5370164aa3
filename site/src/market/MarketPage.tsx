// Floors and volumes by trait, and the sales behind them.

import { useRef } from "preact/hooks";
import { SETS } from "../cards";
import { download } from "../gallery/download";
import { GroupingChooser, useGrouping } from "../gallery/grouping";
import { count, setSearch, useSearch, valueName } from "../lib";
import { type Schemas, useGet } from "../server";
import { type Content, Page, Table, button, detail, empty, link, loaded, money } from "../ui";
import { Sales } from "./sales";

type Quote = Schemas["TraitMarket"];

const LEAD = "The floor is the lowest price asked now. Choose a row to see its sales.";

export function MarketPage(): Content {
  const { set, by } = useGrouping();
  /** The row whose sales are shown, or "" for the whole set. */
  const picked = useSearch().get("value") ?? "";
  const quotes = useGet("/v1/market", { set, by });
  const title = useRef<HTMLHeadingElement>(null);

  function row(quote: Quote): Content[] {
    const value = String(quote.value);
    function toggle(): void {
      setSearch({ set, by, value: value === picked ? "" : value });
      if (value !== picked) title.current?.scrollIntoView({ block: "center" });
    }
    const offers = `/cards?${new URLSearchParams({ set, [by]: value, for_sale: "true", sort: "price" })}`;
    return [
      button(valueName(quote), toggle, "small", { "aria-pressed": value === picked }),
      quote.floor ? link(offers, [money(quote.floor), detail(`${count(quote.for_sale)} for sale`)]) : "–",
      quote.last_price ? money(quote.last_price) : "–",
      quote.count > 0 ? [money(quote.volume), detail(`${count(quote.count)} sold`)] : "–",
    ];
  }
  function table({ items }: { items: Quote[] }): Content {
    const rows = items.filter((quote) => quote.for_sale + quote.count > 0).map(row);
    if (rows.length > 0) return <Table columns={["Cards", "Floor", "Last sale", "Volume"]} rows={rows} />;
    return empty("No card of this set has been offered yet.", link("/sell", "Sell cards", "button"));
  }

  const quote = quotes.data?.items.find(({ value }) => String(value) === picked);
  const filter = { set, [by]: picked };
  return (
    <Page title="Market" lead={LEAD}>
      <GroupingChooser set={set} by={by} />
      <div class="market">
        {loaded(quotes, table)}
        <section class="panel stack">
          <div class="spread">
            <h2 ref={title}>Sales: {quote ? valueName(quote) : SETS[set].title}</h2>
            {download("/v1/sales.csv", filter)}
          </div>
          <Sales params={filter} whenEmpty="None has been sold yet." />
        </section>
      </div>
    </Page>
  );
}
