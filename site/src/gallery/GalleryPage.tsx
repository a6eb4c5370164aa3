// Every card, filtered and sorted. The page's query is the API's.

import { useRef } from "preact/hooks";
import { SET_CHOICES, cardGrid } from "../cards";
import { useSearch, words } from "../lib";
import { type Card, can, useGet } from "../server";
import { type Content, Page, muted, pending } from "../ui";
import { download } from "./download";
import { type Controls, FilterPanel, STAT_SORTS, noMatch } from "./FilterPanel";
import { type Filters, apiParams, filtersIn } from "./filters";
import { PAGE_SIZE, SteadyList } from "./SteadyList";

const SORTS = Object.entries({ "": "Newest", id: "Oldest", "-rarity": "Rarest" });
const PRICE_SORTS = Object.entries({ price: "Cheapest for sale", "-price": "Dearest for sale" });
const CONTROLS: Controls = {
  sets: [["", "All"], ...SET_CHOICES],
  sorts: {
    ...STAT_SORTS,
    all: [...SORTS, ...PRICE_SORTS, ["-wins", "Most wins"]],
    natomon: [...STAT_SORTS.natomon, ["-level", "Highest level"]],
  },
  ranges: { all: ["price"], natomon: ["hp", "fame", "level"], elemental: ["hp"] },
  flags: [["for_sale", "true", "For sale"]],
};
const WITH_PRIZES: Controls["flags"] = [...CONTROLS.flags, ["has_prize", "true", "Holds a prize"]];
/** The numbers that only some cards of a set have. */
const PARTIAL = ["hp", "armor", "fame", "level"];

export function GalleryPage(): Content {
  const filters = filtersIn(useSearch(), "since", "until");
  const params = apiParams(filters, "-id");
  const controls = can("claiming_prizes") ? { ...CONTROLS, flags: WITH_PRIZES } : CONTROLS;
  function draw(marks: { key: number }[], { items }: { items: Card[] }): Content {
    const held = <HeldCards ids={marks.map(({ key }) => key)} latest={items} filters={filters} />;
    return [leftOut(filters), marks.length > 0 ? held : noMatch(filters)];
  }
  return (
    <Page
      title="Gallery"
      actions={download("/v1/cards.csv", params)}
      lead="Every card in the game, and those that are for sale."
    >
      <FilterPanel filters={filters} controls={controls} />
      <SteadyList route="/v1/cards" params={params} mark={({ id }) => ({ key: id })} draw={draw} />
    </Page>
  );
}

/** Cards that have left the `latest` page are read by their ids, so that they stay current. */
function HeldCards({ ids, latest, filters }: { ids: number[]; latest: Card[]; filters: Filters }): Content {
  const burned = filters.burned === "true";
  const gone = ids.filter((id) => !latest.some((card) => card.id === id));
  const reread = useGet("/v1/cards", gone.length > 0 ? { ids: gone, burned, limit: PAGE_SIZE } : null);
  const shown = useRef<Card[]>([]);
  const known = [...latest, ...(reread.data?.items ?? shown.current)];
  shown.current = ids.flatMap((id) => known.find((card) => card.id === id) ?? []);
  const isKnown = reread.data || shown.current.length === ids.length;
  return isKnown ? cardGrid(shown.current) : pending(reread);
}

/** What a sort or a range hides, where no filter says so. */
function leftOut({ sort = "", min_price, max_price, for_sale, set }: Filters): Content {
  const by = sort.replace(/^-/, "");
  if ((by === "price" || min_price || max_price) && !for_sale)
    return muted("Cards that are not for sale have no price, and are left out.");
  const isPartial = PARTIAL.includes(by) && set !== "elemental";
  return isPartial && muted(`${words(by)} is not a stat of every card. Those without it are left out.`);
}
