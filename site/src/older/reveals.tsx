// Revealing each sealed duel whose secret this browser holds, once its acceptance is final.
// Only the chain is read, since a reveal that waited for the index could miss its deadline.

import { signal } from "@preact/signals";
import { accountAt, accounts, extensionOf, walletName } from "../accounts";
import { contestLink } from "../contests/names";
import { isCancellation, isRefusal, sentence, sleep, until } from "../lib";
import { entries, isOver, transactAtOnce, underWay } from "../outbox";
import { config, get, hasPassed, onChange } from "../server";
import { type Content, button, notice, say, when } from "../ui";
import { secrets } from "./secrets";

/** A duel that is accepted and not revealed. `problem` is why its reveal is not on its way. */
type Due = { id: number; deadline: number; problem: string | null; retry: () => void };

const PAUSE_AFTER_FAILURE_MS = 2000;

const due = signal<Record<string, Due | null>>({});
/** Counts the reasons that there have been to look again. */
const nudges = signal(0);
const nudge = () => void (nudges.value = nudges.peek() + 1);

export function startRevealing(): void {
  const watched = new Set<string>();
  onChange(({ everything, onChain }) => {
    if (everything || onChain.some(({ events }) => events.some(({ type }) => type.startsWith("duel_"))))
      nudge();
  });
  for (const source of [entries, accounts, secrets]) source.subscribe(nudge);
  secrets.subscribe((all) => {
    for (const secret of all.filter(
      (it) => it.contract === config().contract && !watched.has(it.commitment),
    )) {
      watched.add(secret.commitment);
      void watch(secret);
    }
  });
}

/** Follows a secret's duel for as long as it may need revealing. */
async function watch({ opener, commitment, deck, salt }: (typeof secrets.value)[number]): Promise<void> {
  let problem: string | null = null;
  // A held reveal waits until the player asks, so that no prompt or fee comes again and again.
  let [isHeld, isAsked] = [false, false];
  const show = (duel: Due | null) => (due.value = { ...due.value, [commitment]: duel });
  function retry(): void {
    isAsked = true;
    nudge();
  }
  const revealsOf = (id: number) =>
    entries.value.filter(({ action }) => action.type === "reveal_duel" && action.duel === id);
  const isSent = (id: number) => !revealsOf(id).every(isOver);

  /** Returns whether to go on watching. */
  async function look(): Promise<boolean> {
    const mayBeOpening = underWay(opener).some(({ action }) => action.type === "open_duel");
    const { id, final } = await get("/play/duel-of/{opener}/{commitment}", { opener, commitment });
    if (id === null || !final) return id !== null || mayBeOpening;
    const wasSent = isSent(id);
    const { status, final_status, deadline } = await get("/play/duels/{id}", { id });
    const isDue = status === "accepted" && !wasSent && !isSent(id);
    const remind = () => show(isDue ? { id, deadline: deadline ?? 0, problem, retry } : null);
    remind();
    try {
      // Until the acceptance is final, a reorg could show the deck to someone who has yet to choose theirs.
      if (isDue && final_status === "accepted" && (isAsked || !isHeld)) problem = await reveal(id);
    } catch (error) {
      if (hasPassed(deadline) && isRefusal(error)) return false;
      isHeld ||= isCancellation(error);
      problem = isCancellation(error) ? "You cancelled its transaction." : sentence(error);
      if (!isHeld) throw error;
    } finally {
      remind();
    }
    return final_status === "open" || final_status === "accepted";
  }

  /** Returns what the player must see to first, or null once the reveal is sent. */
  async function reveal(duel: number): Promise<string | null> {
    const account = accountAt(opener);
    if (!account) return `Connect the wallet of ${walletName(opener)}.`;
    const failed = revealsOf(duel).findLast(({ stage }) => stage === "failed");
    if (failed && !isAsked) return sentence(failed.error?.message ?? "Its transaction failed.");
    isAsked = isHeld = false;
    const onPrompt = () => (isHeld = Boolean(extensionOf(account)));
    await transactAtOnce(
      { type: "reveal_duel", duel, deck, salt },
      account,
      new AbortController().signal,
      onPrompt,
    );
    isHeld = false;
    return null;
  }

  for (;;) {
    const seen = nudges.value;
    // The outages have notices of their own, so a look that fails is only repeated.
    const outcome = await look().catch(() => "failed");
    if (!outcome) return void show(null);
    await (outcome === "failed" ? sleep(PAUSE_AFTER_FAILURE_MS) : until(() => nudges.value !== seen));
  }
}

export function RevealReminders(): Content {
  return Object.values(due.value).map((duel) => duel && !hasPassed(duel.deadline) && reminder(duel));
}

function reminder({ id, deadline, problem, retry }: Due): Content {
  const news = say`${contestLink({ kind: "duel", id })} was accepted, and your time to reveal ends ${when(deadline)}. `;
  if (!problem) return notice([news, "Keep this site open, and it will reveal your deck."]);
  return notice([news, `It is not revealed yet. ${problem}`], "bad", button("Reveal now", retry, "small"));
}
