// What a player's Elementals can be fused or evolved into.

import { words } from "../lib";
import { leavingCards } from "../outbox";
import { type Schemas, useGet } from "../server";
import { type Content, Panel, detail, line, link, loaded, muted, signButton } from "../ui";

export type Recipe = Schemas["CraftKind"];
/** `onChoose` is given the weakest cards that would do. */
type Props = { owner: string; onChoose: (recipe: Recipe, cards: number[]) => void };

const NOTHING =
  "Nothing yet: you need two cards of one tier with different primary elements, or three with the same. ";

export function Crafts({ owner, onChoose }: Props): Content {
  const crafts = useGet("/v1/accounts/{address}/forge", { address: owner });
  const isStaying = (id: number) => !leavingCards().includes(id);

  function offer({ recipe, tier, inputs, odds }: Schemas["Craft"]): Content {
    const weakest = inputs.map(({ cards, count }) => cards.filter(isStaying).slice(0, count));
    if (inputs.some(({ count }, index) => weakest[index].length < count)) return [];
    const needs = inputs.map(({ count, element }) => `${count > 1 ? `${count} ` : ""}${words(element)}`);
    const name = `${words(recipe)} ${words(tier)}: ${needs.join(" + ")}`;
    const gives = odds.map(({ tier, percent }) => `${percent}% ${words(tier)}`).join(", ");
    const choose = () => onChoose(recipe, weakest.flat());
    const pick = signButton("Pick", `Pick cards to ${name}`, choose);
    return line([name, detail(`Gives ${gives}`)], pick, name);
  }
  const none = muted(NOTHING, link("/mint#elemental", "Mint more"));
  const list = (offers: Content[]) => (offers.length > 0 ? <ul class="lines crafts">{offers}</ul> : none);
  return <Panel title="What you can make">{loaded(crafts, ({ items }) => list(items.flatMap(offer)))}</Panel>;
}
