// A Natomon's 64 genes, and which of them gave each trait.

import { h } from "../lib/dom.js";
import { words } from "../lib/format.js";
import { tabs } from "./forms.js";
import { panel } from "./widgets.js";

/** @param {import("../lib/types.js").Schemas["Genes"]} genome */
export function dnaPanel({ dna, traits }) {
  const cells = [...dna].map((digit, index) => {
    const gives = traits.filter(({ genes }) => genes.includes(index)).map(({ name }) => words(name));
    return h(
      "span",
      { title: [`Gene ${index}`, ...gives].join(" · "), "--value": parseInt(digit, 16) },
      digit,
    );
  });
  const reading = h("p", { class: "muted", "aria-live": "polite" });

  /** @param {string} name */
  function highlight(name) {
    const genes = traits.find((trait) => trait.name === name)?.genes ?? [];
    cells.forEach((cell, index) => cell.classList.toggle("lit", genes.includes(index)));
    const source = genes.length === 1 ? "gene" : "genes";
    reading.textContent = `${words(name)} comes from ${source} ${genes.join(", ")}: ${genes.map((gene) => dna[gene]).join(" ")}.`;
  }

  const first = traits.find(({ name }) => name === "hp") ?? traits.at(0);
  if (first) highlight(first.name);
  return panel(
    "DNA",
    h(
      "p",
      "muted",
      "The SHA-256 of the card's Bitcoin height. Patterns anywhere in it decide the class and the rarity.",
    ),
    h("div", { class: "dna", role: "img", "aria-label": dna }, cells),
    first && [
      tabs(
        "Trait",
        traits.map(({ name }) => [name, words(name)]),
        first.name,
        highlight,
      ),
      reading,
    ],
  );
}
