// How the three sets are presented, and which of them a page's address names.

import { type Bound, setSearch, useSearch } from "../lib";
import type { Schemas, SetName } from "../server";

/** `samples` name cards for `artUrl`. */
export const SETS: Record<SetName, { title: string; pitch: string; samples: (string | number)[] }> = {
  natomon: {
    title: "Natomon",
    pitch:
      "Monsters and items grown from Bitcoin block heights. Build a deck, pick tactics and fight for fame.",
    samples: [60487, 60635, 702655],
  },
  elemental: {
    title: "Elementals",
    pitch: "Spellcasters of fire, water, earth and air. Fuse and evolve them, from Common up to Legendary.",
    samples: [
      "43700797e2f9d4ad38ccf1355df3233453396bfcc8db8e424486e37bae42a9ec",
      "cef7fc13a38180936ffa2635489088778e059f07a5d1beda53f1719d35577631",
      "0b227dd238234a0b1a29605d2857ea067969f6bdae3c268720dc57f875a48e54",
    ],
  },
  gabimon: {
    title: "Gabimon",
    pitch:
      "Sixty species in shiny and foil versions. Every one enters every tournament, and wins prizes for you.",
    samples: [7500, 2654, 6000],
  },
};

export const SET_NAMES = Object.keys(SETS) as SetName[];
export const SET_CHOICES = SET_NAMES.map((set): [SetName, string] => [set, SETS[set].title]);
export const SET_TRAITS: Record<SetName, string[]> = {
  natomon: ["class", "rarity", "element", "mutation", "albino", "gender", "kind"],
  elemental: ["tier", "element"],
  gabimon: ["type", "species", "version", "shiny", "legendary"],
};
export const TIERS: Schemas["Tier"][] = ["common", "uncommon", "rare", "epic", "legendary"];

export function namedSet(query: URLSearchParams): SetName | undefined {
  return SET_NAMES.find((set) => set === query.get("set"));
}

/** The set that the address names, else the first. */
export function useSet(): Bound<SetName> {
  return { value: namedSet(useSearch()) ?? SET_NAMES[0], onChange: (set) => setSearch({ set }) };
}
