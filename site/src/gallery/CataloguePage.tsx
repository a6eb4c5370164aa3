// Every Natomon and Gabimon that there is, minted or not.

import type { VNode } from "preact";
import { artUrl, badge, faceImage } from "../cards/faces";
import { SET_CHOICES } from "../cards/sets";
import { count, plural, useSearch } from "../lib";
import type { Answer, Schemas } from "../server";
import { Heading, link, muted } from "../ui";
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

export function CataloguePage(): VNode {
  const filters = filtersIn(useSearch(), "minted");
  function draw(held: Entry[], { items, total = 0 }: Answer<"/v1/catalogue">): VNode {
    const latest = items.map(entryOf);
    const tiles = held.map((entry) => tile(latest.find(({ key }) => key === entry.key) ?? entry));
    if (held.length === 0) return noMatch(filters);
    return (
      <>
        {muted(plural(total, "card"))}
        <ul class="card-grid" aria-label="Cards">
          {tiles}
        </ul>
      </>
    );
  }
  const params = { ...apiParams(filters, "-rarity"), total: "true" };
  return (
    <>
      <Heading title="Catalogue">
        Every Natomon and Gabimon, minted or not. Elementals are rolled afresh, so they have no list.
      </Heading>
      <FilterPanel filters={filters} controls={CONTROLS} />
      <SteadyList route="/v1/catalogue" params={params} mark={entryOf} draw={draw} />
    </>
  );
}

function entryOf(card: Schemas["CatalogueCard"]): Entry {
  const number = card.set === "natomon" ? card.height : card.set === "gabimon" ? card.number : 0;
  return { key: artUrl(card.set, number), name: card.name, score: card.rarity_score, id: card.id };
}

function tile({ key, name, score, id }: Entry): VNode {
  const content = [
    faceImage(key),
    <b class="name">{name}</b>,
    <small class="traits">Rarity score {count(score)}</small>,
    <span class="row">{id === null ? badge("Unminted") : <small>Minted as #{id}</small>}</span>,
  ];
  return (
    <li key={key}>
      {id === null ? <div class="tile">{content}</div> : link(`/cards/${id}`, content, "tile")}
    </li>
  );
}
