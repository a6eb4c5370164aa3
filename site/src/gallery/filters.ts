// The filters of a list of cards. They are in the URL, so that any view can be shared or gone back to.

import { searchedId } from "../cards/search";

export type Filters = Record<string, string>;

const TRAITS = "kind class gender rarity element mutation albino tier type version shiny legendary";
const STATS = `height fame hp armor dodge crit_chance crit_damage power_1 speed_1 accuracy_1 power_2 speed_2
  accuracy_2 slots starting_level attack_hundredths weakness_bp strength_bp element_bonus_bp crit_chance_bp
  element_count spell_count number species bonus`;
const OTHER_NUMBERS = "id rarity_score price prize wins level durability_left";
const LEDGER = "set owner ids request for_sale has_prize burned q sort";
const RANGES = `${STATS} ${OTHER_NUMBERS}`.split(/\s+/);

/** The API refuses any other parameter, and links gain others as they are shared, such as `fbclid`. */
export const CARD_FILTERS = [
  ...`${LEDGER} ${TRAITS} ${STATS}`.split(/\s+/),
  ...RANGES.flatMap((name) => [`min_${name}`, `max_${name}`]),
];

/** `more` are the list's parameters beyond the card filters. */
export function filtersIn(query: URLSearchParams, ...more: string[]): Filters {
  const known = [...CARD_FILTERS, ...more];
  return Object.fromEntries([...query].filter(([name, value]) => known.includes(name) && value !== ""));
}

/** The API searches only names, so a search for an id becomes a filter. */
export function apiParams(filters: Filters, sort: string): Filters {
  const id = searchedId(filters.q ?? "");
  return { sort, ...filters, ...(id && { q: "", ids: id }) };
}

/** The first range that starts above its end. */
export function reversedRange(filters: Filters): string | undefined {
  return RANGES.find((name) => Number(filters[`min_${name}`]) > Number(filters[`max_${name}`]));
}
