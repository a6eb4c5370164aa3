// An opener's way to end an offer that nobody has accepted.

import { cancelNotice } from "#play";
import { isUnderWay, transact } from "../outbox";
import { type Action, type Contest, can, now } from "../server";
import { type Content, ask, button, muted, notice, onItsWay, row } from "../ui";

const UNTIL = "Until the deadline it can still be accepted.";

export function Cancelling({ contest: { kind, id, deadline } }: { contest: Contest }): Content {
  const action: Action = kind === "duel" ? { type: "cancel_duel", duel: id } : { type: "cancel_match", id };
  const refund = `If nobody accepts, a keeper then closes the ${kind}, or you can on this page. All that you paid the contract comes back as credit, which you withdraw under My cards.`;
  function confirm(): void {
    const care = kind === "match" || can("revealing_decks") ? ", so keep this site open" : "";
    const content = [notice(`It can still be accepted for ${cancelNotice()} s${care}.`), muted(refund)];
    ask(`Cancel ${kind} #${id}`, content, "Give notice", (stop) => transact(action, stop), "Keep it open");
  }
  if ((deadline ?? 0) <= now.value + cancelNotice())
    return [<p>{`This ${kind} is ending. ${UNTIL}`}</p>, muted(refund)];
  if (isUnderWay(action))
    return onItsWay(`Your cancellation is on its way, and will bring the deadline forward. ${UNTIL}`);
  return row(button(`Cancel ${kind}`, confirm));
}
