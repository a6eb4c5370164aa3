// The button that enters a deck, with all that doing so costs.

import { cardName } from "../cards";
import { deckText } from "../decks/slots";
import { listed, plural } from "../lib";
import { Price, transact } from "../outbox";
import { type Action, type SetName, type Slot, deployment } from "../server";
import { type Content, button, loading, notice } from "../ui";
import type { Prospects } from "./prospects";

const NO_RIVAL =
  "There is nobody to meet yet, so your deck only takes a seat. It fights when someone enters.";

type Props = { set: SetName; slots: Slot[]; prospects: Prospects };

export function EntryButton({ set, slots, prospects }: Props): Content {
  // The player must know whether there will be a fight before they can pay.
  if (prospects.isPending) return loading("Working out the odds…");
  const action: Action = { type: "enter_ladder", set, deck: deckText(slots) };
  const hasNoRival = prospects.data === null;
  return (
    <>
      {hasNoRival && notice(NO_RIVAL)}
      <div class="entry-button">
        {button(hasNoRival ? "Take a seat" : "Fight", () => transact(action), "primary large")}
        <Price action={action} listed={deployment().costs.ladder} />
      </div>
      {wear(slots)}
    </>
  );
}

function wear(slots: Slot[]): Content {
  const items = slots.flatMap(({ items }) => items);
  const remains = items.flatMap((item) =>
    "durability_left" in item && item.durability_left !== null
      ? `${cardName(item)} with ${plural(item.durability_left - 1, "fight")}`
      : [],
  );
  return remains.length > 0 && <small>Entering wears your items, and leaves {listed(remains)}.</small>;
}
