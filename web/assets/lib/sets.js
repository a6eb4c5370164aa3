// How the three sets are presented.

/** @import { SetName } from "./types.js" */

/** @type {Record<SetName, {title: string, pitch: string, samples: (string | number)[]}>} */
export const SETS = {
  natomon: {
    title: "Natomon",
    pitch:
      "Monsters and items grown from Bitcoin block heights. Build a deck, pick tactics and fight for fame.",
    samples: [60488, 60480, 60487],
  },
  elemental: {
    title: "Elementals",
    pitch: "Spellcasters of fire, water, earth and air. Fuse and evolve them, from Common up to Legendary.",
    samples: [
      "5c88e7a226e11ad1204cb8d30cd5d6ff6cba69bc32da73134928e17c90c54086",
      "8b5cc4df7eec7d32a7814eca4af047ae33b2d52342667715682e19c25b0b9faa",
      "971ea0cb1164f112134b39aa01fb8b31cd760a8b1e51b58eae6af7a8308e464f",
    ],
  },
  gabimon: {
    title: "Gabimon",
    pitch:
      "Sixty species in shiny and foil versions. Every one enters every tournament, and keeps what it wins.",
    samples: [3400, 5970, 497],
  },
};

export const SET_NAMES = /** @type {SetName[]} */ (Object.keys(SETS));

/** @type {[SetName, string][]} */
export const SET_CHOICES = SET_NAMES.map((set) => [set, SETS[set].title]);

export const TIERS = ["common", "uncommon", "rare", "epic", "legendary"];

/**
 * The set that a URL names, else the first.
 * @param {URLSearchParams} query
 */
export function chosenSet(query) {
  return SET_NAMES.find((set) => set === query.get("set")) ?? SET_NAMES[0];
}
