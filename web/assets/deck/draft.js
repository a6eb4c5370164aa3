// A deck while it is being built. It may be illegal: the server's check knows the rules, and says why.

/** @import { Slot, Traits } from "../lib/types.js" */

/** @param {Slot[]} slots */
export function deckCards(slots) {
  return slots.flatMap(({ card, items }) => [card, ...items]);
}

/**
 * The form that the server and the command line read, such as `12+7:best,9:first`.
 * @param {Slot[]} slots
 */
export function deckText(slots) {
  const text = (/** @type {Slot} */ slot) =>
    deckCards([slot])
      .map(({ id }) => id)
      .join("+") + (slot.card.set === "natomon" ? `:${slot.tactic}` : "");
  return slots.map(text).join(",");
}

/** @param {string} text As `deckText` writes it. */
export function deckIds(text) {
  return text.match(/\d+/g)?.map(Number) ?? [];
}

/**
 * The inverse of `deckText`, less any card that is not among `owned`.
 * @param {string} text
 * @param {Traits[]} owned
 * @returns {Slot[]}
 */
export function readDeck(text, owned) {
  const find = (/** @type {string} */ id) => owned.find((card) => String(card.id) === id);
  return text.split(",").flatMap((slot) => {
    const [ids, tactic = "best"] = slot.split(":");
    const [card, ...items] = ids.split("+").map(find);
    return card ? { card, items: items.flatMap((item) => item ?? []), tactic } : [];
  });
}

/**
 * @param {Slot[]} slots
 * @param {Traits} unwanted A monster takes its items with it.
 */
export function without(slots, unwanted) {
  return slots
    .filter(({ card }) => card !== unwanted)
    .map((slot) => ({ ...slot, items: slot.items.filter((item) => item !== unwanted) }));
}

/**
 * @param {Slot[]} slots
 * @param {Traits} item
 * @param {Traits} holder
 */
export function equipped(slots, item, holder) {
  return without(slots, item).map((slot) =>
    slot.card === holder ? { ...slot, items: [...slot.items, item] } : slot,
  );
}

/**
 * Adds a card. An item goes to the first monster with room for it, or else to the last.
 * @param {Slot[]} slots
 * @param {Traits} card
 * @returns {Slot[]}
 */
export function including(slots, card) {
  const alone = { card, items: [], tactic: "best" };
  if (card.set !== "natomon") return [alone];
  if (card.kind !== "item") return [...slots, alone];
  const holder = slots.find((slot) => slot.items.length < (slot.card.slots ?? Infinity)) ?? slots.at(-1);
  return holder ? equipped(slots, card, holder.card) : slots;
}
