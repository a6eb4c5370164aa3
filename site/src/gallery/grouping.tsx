// Choosing a set and one of its traits, for a table with a row for each of that trait's values.

import { SET_CHOICES, SET_TRAITS, useSet } from "../cards";
import { setSearch, useSearch, words } from "../lib";
import type { SetName } from "../server";
import { type Content, Select, Tabs } from "../ui";

type Grouping = { set: SetName; by: string };

export function useGrouping(): Grouping {
  const [set, by] = [useSet().value, useSearch().get("by")];
  return { set, by: SET_TRAITS[set].find((name) => name === by) ?? SET_TRAITS[set][0] };
}

/** A change drops `value`, which names a row of the grouping before. */
export function GroupingChooser({ set, by }: Grouping): Content {
  const choose = (set: SetName, by = SET_TRAITS[set][0]) => setSearch({ set, by, value: "" });
  const traits = SET_TRAITS[set].map((name) => [name, words(name)] as const);
  return (
    <div class="spread grouping">
      <Tabs label="Set" choices={SET_CHOICES} value={set} onChange={choose} />
      <Select label="By" choices={traits} value={by} onChange={(by) => choose(set, by)} />
    </div>
  );
}
