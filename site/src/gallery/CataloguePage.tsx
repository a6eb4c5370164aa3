// Every Natomon and Gabimon that there is, minted or not.

import { SET_CHOICES, artUrl, badge, faceImage, tile, tileGrid } from "../cards";
import { count, plural, useSearch } from "../lib";
import type { Answer, Schemas } from "../server";
import { type Content, Page, muted } from "../ui";
import { type Controls, FilterPanel, STAT_SORTS, noMatch } from "./FilterPanel";
import { apiParams, filtersIn } from "./filters";
import { SteadyList } from "./SteadyList";

/** The key is the address of the card's picture. */
type Entry = { key: string; name: string; score: number; id: number | null };

const CONTROLS: Controls = {
  sets: [["", "Both"], ...SET_CHOICES.filter(([set]) => set !== "elemental")],
  sorts: { ...STAT_SORTS, all: Object.entries({ "": "Rarest", rarity: "Commonest" }) },
  ranges: { natomon: ["hp", "fame"] },
  flags: [["minted", "false", "Still unminted"]],
};

const LEAD = "Every Natomon and Gabimon, minted or not. Elementals are rolled afresh, so they have no list.";

export function CataloguePage(): Content {
  const filters = filtersIn(useSearch(), "minted");
  function draw(held: Entry[], { items, total = 0 }: Answer<"/v1/catalogue">): Content {
    const latest = items.map(entryOf);
    const tiles = held.map((entry) => entryTile(latest.find(({ key }) => key === entry.key) ?? entry));
    return held.length > 0 ? [muted(plural(total, "card")), tileGrid(tiles)] : noMatch(filters);
  }
  const params = { ...apiParams(filters, "-rarity"), total: "true" };
  return (
    <Page title="Catalogue" lead={LEAD}>
      <FilterPanel filters={filters} controls={CONTROLS} />
      <SteadyList route="/v1/catalogue" params={params} mark={entryOf} draw={draw} />
    </Page>
  );
}

function entryOf(card: Schemas["CatalogueCard"]): Entry {
  const number = card.set === "natomon" ? card.height : card.set === "gabimon" ? card.number : 0;
  return { key: artUrl(card.set, number), name: card.name, score: card.rarity_score, id: card.id };
}

function entryTile({ key, name, score, id }: Entry): Content {
  const content = [
    faceImage(key),
    <b class="name">{name}</b>,
    <small class="traits">Rarity score {count(score)}</small>,
    <span class="row">{id === null ? badge("Unminted") : <small>Minted as #{id}</small>}</span>,
  ];
  return tile(key, id === null ? undefined : `/cards/${id}`, content);
}
