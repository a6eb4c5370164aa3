// The cards in a deck, with the controls that order and equip them.

import { caption, cardName, face } from "../cards";
import type { Slot, Traits } from "../server";
import { type Content, Select, signButton } from "../ui";
import { equipped, without } from "./slots";
import type { Deck } from "./use-deck";

/** A match's player chooses each attack, so it has no tactics. Only a challenge is fought in the listed order. */
export type Controls = { deck: Deck; isMatch?: boolean; isOrdered?: boolean };

const TACTICS = Object.entries({ best: "Best attack", first: "Always attack 1", second: "Always attack 2" });

export function ChosenCards({
  deck,
  atFault,
  isMatch,
  isOrdered,
}: Controls & { atFault: number[] }): Content {
  const { slots, change } = deck;

  const entry = (card: Traits, style: string, controls: Content) => (
    <li key={card.id} class={`entry ${style} ${atFault.includes(card.id) ? "at-fault" : ""}`}>
      {face(card)}
      <div>
        {caption(card)}
        {atFault.includes(card.id) && <small class="blame">At fault</small>}
        <div class="controls">{controls}</div>
      </div>
      {signButton("✕", `Remove ${cardName(card)}`, () => change(without(slots, card)))}
    </li>
  );

  function fighter(slot: Slot, place: number): Content {
    const name = cardName(slot.card);
    const choose = (tactic: string) =>
      change(slots.with(place, { ...slot, tactic: tactic as Slot["tactic"] }));
    const tactic = (
      <Select bare label={`Tactic of ${name}`} choices={TACTICS} value={slot.tactic} onChange={choose} />
    );
    const swapped = () => change(slots.with(place - 1, slot).with(place, slots[place - 1]));
    const earlier = isOrdered && place > 0 && signButton("↑", `Send ${name} in earlier`, swapped);
    return entry(slot.card, "", slot.card.set === "natomon" && !isMatch && [tactic, earlier]);
  }
  function item(card: Traits, place: number): Content {
    const holders = slots.map((slot, index) => [`${index}`, `On ${cardName(slot.card)}`] as const);
    const give = (holder: string) => change(equipped(slots, card, Number(holder)));
    const label = `Holder of ${cardName(card)}`;
    const holder = <Select bare label={label} choices={holders} value={`${place}`} onChange={give} />;
    return entry(card, "item", slots.length > 1 && holder);
  }
  const entries = slots.flatMap((slot, place) => [
    fighter(slot, place),
    ...slot.items.map((it) => item(it, place)),
  ]);
  return <ol class="lineup-editor" aria-label="Chosen cards" children={entries} />;
}
