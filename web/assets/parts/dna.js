// A Natomon's 64 genes, and which of them gave each trait.

import { fill, h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { tabs } from "./forms.js";
import { panel } from "./widgets.js";

/** @typedef {import("../lib/types.js").Schemas["Genes"]} Genome */

/** @param {Genome} genome */
export function dnaPanel({ dna, traits, patterns, mutation }) {
  const all = [...patterns, ...traits];
  const cells = [...dna].map((digit, index) => {
    const gives = all.filter(({ genes }) => genes.includes(index)).map(({ name }) => words(name));
    const isPattern = patterns.some(({ genes }) => genes.includes(index));
    const title = [`Gene ${index}`, ...gives].join(" · ");
    return h("span", { class: isPattern && "pattern", title, "--value": parseInt(digit, 16) }, digit);
  });
  const reading = h("div", { class: "muted", "aria-live": "polite" });

  /** @param {string} name */
  function highlight(name) {
    const { genes = [], stats = [] } = all.find((trait) => trait.name === name) ?? {};
    cells.forEach((cell, index) => cell.classList.toggle("lit", genes.includes(index)));
    const digits = genes.map((gene) => dna[gene]);
    const source = patterns.some((pattern) => pattern.name === name)
      ? `the pattern ${digits.join("")}, from gene ${genes[0]} on`
      : `${genes.length === 1 ? "gene" : "genes"} ${genes.join(", ")}: ${digits.join(" ")}`;
    const cause = mutation ? `${words(mutation)} mutation` : "adjustment";
    fill(
      reading,
      h("p", "", `${words(name)} comes from ${source}.`),
      stats.map((stat) => h("p", "", derivation(stat, cause))),
    );
  }

  const first = all.find(({ name }) => name === "hp") ?? all.at(0);
  if (first) highlight(first.name);
  const lead =
    patterns.length > 0
      ? "The outlined patterns decided its class, and any rarity above Common. The rarity sets how many genes each stat reads, and how much they give."
      : "No pattern in it gave this card a class.";
  return panel(
    "DNA",
    h("p", "muted", `The SHA-256 of the card's Bitcoin height. ${lead}`),
    h("div", { class: "dna", role: "img", "aria-label": dna }, cells),
    first && [
      tabs(
        "Trait",
        all.map(({ name }) => [name, words(name)]),
        first.name,
        highlight,
      ),
      reading,
    ],
  );
}

/**
 * @param {Genome["traits"][number]["stats"][number]} stat
 * @param {string} cause
 */
function derivation({ name, base, percent, value }, cause) {
  const isLimited = Math.floor((base * percent) / 100) !== value;
  return `${words(name)}: base ${base} × ${percent}% (${cause}) = ${value}${isLimited ? ", its limit" : ""}`;
}
