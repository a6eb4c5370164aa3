// An entry that the player has paid for, from its signature until its page opens.

import { useLayoutEffect } from "preact/hooks";
import { duration, isHidden, navigate } from "../lib";
import { type Entry, amend, destination, entries, isOver, waitSentence } from "../outbox";
import { type SetName, deployment } from "../server";
import { type Content, onItsWay } from "../ui";

export type SentEntry = Entry & { action: { type: "enter_ladder" } };

/**
 * The entry whose result the player has yet to see. As soon as that result is certain and this tab
 * is in sight, the entry's page opens. The outbox has the entry, so it outlasts a reload.
 */
export function useSentEntry(owner: string, set: SetName): SentEntry | undefined {
  const sent = entries.value.find((entry): entry is SentEntry => {
    const { account, action, stage, seen } = entry;
    const isThisLadders = account === owner && action.type === "enter_ladder" && action.set === set;
    return isThisLadders && !seen && (stage === "done" || !isOver(entry));
  });
  const page = sent && ["settled", "done"].includes(sent.stage) && !isHidden.value && destination(sent);
  useLayoutEffect(() => {
    if (!page) return;
    navigate(page.href);
    amend(sent, { seen: true });
  }, [Boolean(page)]);
  return sent;
}

export function EntryWait({ entry: { stage, due } }: { entry: SentEntry }): Content {
  // The button that entered may be far below this.
  useLayoutEffect(() => scrollTo(0, 0), []);
  const delay = duration(Math.max(1, deployment().settings.delay));
  const wait =
    stage === "final" ? waitSentence(due) : `Your entry is on its way, and its result takes about ${delay}.`;
  return onItsWay(wait, " It opens here by itself. You may leave and come back.");
}
