// Acting on any number of cards, in as few transactions as the contract allows.

import { batchSize } from "#play";
import { signedIn } from "../accounts";
import { count } from "../lib";
import { type Action, config } from "../server";
import { type Content, ask, notice } from "../ui";
import { transact } from "./transact";

type Batches = { notice: Content; send: (cancelled?: AbortSignal) => Promise<unknown> };

/** `send` may be called again after it has failed, and goes on with what it has not sent. */
export function inBatches<Item>(
  items: Item[],
  actionFor: (batch: Item[]) => Action,
  onSent?: () => void,
): Batches {
  const [size, account] = [batchSize(config().version), signedIn()];
  const signatures = Math.ceil(items.length / size);
  const limit = size === 1 ? "This game's contract takes one card" : `The contract takes ${size} cards`;
  let sent = 0;
  async function send(cancelled?: AbortSignal): Promise<void> {
    for (; sent < items.length; sent += size)
      await transact(actionFor(items.slice(sent, sent + size)), cancelled, account);
    onSent?.();
  }
  return {
    send,
    notice: signatures > 1 && notice(`${limit} at a time, so you sign ${count(signatures)} times.`),
  };
}

/** Asks first only if it takes several signatures. */
export function sendBatches({ notice, send }: Batches, yes: string, no?: string): unknown {
  return notice ? ask("Before you go on", notice, yes, send, no) : send();
}
