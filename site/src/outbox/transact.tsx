// Sending an action from a page: the warnings before it, and its progress until it is signed.

import { actionFacts } from "#play";
import { signal } from "@preact/signals";
import { type Account, signedIn } from "../accounts";
import { type Action, can, feedStarted, outageAmong } from "../server";
import { agree, announce, dropComplaint, notice } from "../ui";
import { awaitsBlock } from "./entries";
import { Price } from "./prices";
import { type Step, exclusively, send } from "./send";
import { repeatsOf } from "./under-way";
import { wording } from "./wording";

const STALLS = {
  keeper:
    "The queue is long overdue, because no keeper is settling it. You would pay now, and have no result until you or someone else settles it.",
  beacon:
    "The queue is long overdue, because the randomness beacon can't be reached. You would pay now, and have no result until it is back.",
};
const MAPPING =
  "This chain must register (“map”) an account once before it can use a contract. That is a transaction of its own. What you asked for follows as soon as it is in a block.";
const CANCELLED = "Cancelled. It will not be sent, even if your wallet signs it.";

/** The actions that are not signed yet. */
export const signings = signal<{ action: Action; step: Step; stop: AbortController }[]>([]);

/** Returns once the action is signed and saved. From then on it can't be stopped, and the tray shows it. */
export function transact(action: Action, cancelled?: AbortSignal, account = signedIn()): Promise<void> {
  dropComplaint();
  return exclusively(account, async () => {
    await feedStarted;
    const warnings = [repeatWarning(action, account), stallWarning(action)].flatMap((it) =>
      it ? notice(it) : [],
    );
    cancelled?.throwIfAborted();
    if (warnings.length > 0) await agree("Before you pay", warnings, "Pay anyway");
    await sendInSight(action, account, cancelled).catch((error) => {
      if (cancelled?.aborted) announce(CANCELLED, "");
      throw error;
    });
  });
}

/** The same with no question asked, for what has a deadline. `sign` describes the last two parameters. */
export function transactAtOnce(...order: Parameters<typeof sendInSight>): Promise<void> {
  return exclusively(order[1], () => sendInSight(...order));
}

async function sendInSight(
  action: Action,
  account: Account,
  outer?: AbortSignal,
  onPrompt?: () => void,
  replace?: number,
) {
  const stop = new AbortController();
  const cancelled = AbortSignal.any([stop.signal, ...(outer ? [outer] : [])]);
  const others = () => signings.peek().filter((it) => it.stop !== stop);
  function onStep(step: Step): void {
    if (cancelled.aborted) return;
    signings.value = [...others(), { action, step, stop }];
    if (step === "signing") onPrompt?.();
  }
  try {
    await send(action, { account, cancelled, onStep, agreeToMap, replace });
  } catch (error) {
    if (stop.signal.aborted) announce(CANCELLED, "");
    throw error;
  } finally {
    signings.value = others();
  }
}

function repeatWarning(action: Action, { address }: Account): string | undefined {
  const [earlier, { is_repeatable }] = [repeatsOf(action, address), actionFacts(action)];
  if (!is_repeatable && earlier.some(awaitsBlock)) throw new Error("That is already on its way.");
  const last = is_repeatable ? earlier.findLast(({ stage }) => stage !== "settled") : undefined;
  return last && `“${wording(last.action).title}” is already on its way. If you go on, you pay for both.`;
}

function stallWarning(action: Action): string | null {
  const stall = actionFacts(action).needs_queue ? outageAmong("keeper", "beacon") : null;
  if (stall !== "beacon") return stall && STALLS[stall];
  return `${STALLS.beacon} ${can("voiding") ? "A refund comes only after 30 days." : "There is no refund."}`;
}

function agreeToMap(): Promise<unknown> {
  const price = <Price action={{ type: "map_account" }} listed={0n} />;
  return agree("Register your account", [<p>{MAPPING}</p>, price], "Register");
}
