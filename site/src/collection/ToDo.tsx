// What waits for the player: credit, matches, duels, prizes and requests.

import { parseRecipient } from "#play";
import { cardName, portrait } from "../cards";
import { contestName, contestPath } from "../contests/names";
import { count, hasCode, sentence, words } from "../lib";
import { busyCards, isUnderWay, stepUnderWay, transact, underWay } from "../outbox";
import { type Card, type Schemas, can, hasPassed, useAll } from "../server";
import { claimButton, totalPrize } from "../tournaments/prizes";
import { type Content, Panel, agree, ask, button, exactMoney, line } from "../ui";
import { link, money, muted, notice, recipientInput, row, say, when } from "../ui";
import { type Inbox, useInbox } from "./inbox";

type Task = Inbox["waiting"][number];

/** Beyond this, the winners have only their total. */
const MOST_WINNERS = 5;
const MAPPING =
  "A Polkadot account must be registered (“mapped”) on this chain first. Give its SS58 address, and that is checked.";

/** What has been sent is listed as on its way, and no longer as something to do. */
export function ToDo({ address: account, credit, pending }: Schemas["Account"]): Content {
  const prized = useAll("/v1/cards", can("claiming_prizes") ? { owner: account, has_prize: true } : null);
  const winners = (prized.data ?? []).filter(({ id }) => !busyCards().includes(id));
  const contests = tasksNow(useInbox(account)).filter(
    ({ contest }) => contest.kind === "match" || !stepUnderWay(contest.id),
  );
  const isWithdrawing = isUnderWay({ type: "withdraw" }) || isUnderWay({ type: "withdraw_to" });
  const requests = pending.filter(({ id }) => !underWay().some(({ request }) => request === id));
  const tasks = [
    credit !== "0" && !isWithdrawing && withdrawal(credit),
    ...contests.map((task) => {
      const { contest } = task;
      const [need, view] = [needOf(task), link(contestPath(contest), `View ${contest.kind}`, "button")];
      return need && line([contestName(contest), " ", need], view, contestPath(contest));
    }),
    ...prizes(account, winners),
    ...requests.map(({ id, kind }) =>
      line(`${words(kind)} request #${id} waits in the queue.`, link(`/requests/${id}`, "Watch", "button")),
    ),
  ];
  const list = <ul class="lines">{tasks}</ul>;
  return tasks.some(Boolean) && <Panel title="Waiting for you">{list}</Panel>;
}

/** The inbox is not read again as time passes. So a task that has begun since replaces its contest's earlier one. */
function tasksNow(inbox: Inbox | undefined): Task[] {
  const begun = inbox?.upcoming.filter(({ deadline }) => hasPassed(deadline)) ?? [];
  const tasks = [...(inbox?.waiting ?? []), ...begun];
  return [...new Map(tasks.map((task) => [contestPath(task.contest), task])).values()];
}

function needOf({ action, deadline, contest }: Task): Content {
  if (action === "close") return "pays you when you close it.";
  if (action === "play" || deadline === null) return "is under way.";
  // Until it is closed, a match with no seal can still be answered.
  if (contest.overdue || hasPassed(deadline))
    return action === "move" && contest.commitment === null && "is overdue, and needs your move at once.";
  if (action === "accept") return say`invites you, and expires ${when(deadline)}.`;
  return say`needs your ${action}. The deadline is ${when(deadline)}.`;
}

function prizes(owner: string, winners: Card[]): Content[] {
  const isSeveral = winners.length > 1;
  const list = link(`/cards?owner=${owner}&has_prize=true`, `${count(winners.length)} cards`);
  const each = (winners.length > MOST_WINNERS ? [] : winners).map((card) => {
    const won = [portrait(card), link(`/cards/${card.id}`, cardName(card)), "won", money(card.prize)];
    return line(<span class="row">{won}</span>, claimButton([card], isSeveral ? "" : "primary"), card.id);
  });
  const total = say`${list} have won ${money(totalPrize(winners))}.`;
  return [isSeveral && line(total, claimButton(winners)), ...each];
}

function withdrawal(credit: string): Content {
  const ways = [
    button("Withdraw", () => transact({ type: "withdraw" }), "primary"),
    can("withdrawing_to_others") && button("Withdraw to…", () => askForRecipient(credit)),
  ];
  return line(["You have ", money(credit), " of credit."], row(ways));
}

function askForRecipient(credit: string): void {
  const content = [
    recipientInput,
    notice(`All of your credit, now ${exactMoney(credit)}, goes to this address. That can't be undone.`),
    muted(MAPPING),
  ];
  ask("Withdraw to another address", content, "Send credit", async (cancelled, { to }) => {
    // What is no address may be a secret in the wrong place, and must reach neither the server nor a draft.
    parseRecipient(to);
    // Only from an SS58 address can the server tell whether a payment would arrive.
    const action = { type: "withdraw_to", to: to.trim() } as const;
    await transact(action, cancelled).catch(async (error: unknown) => {
      if (!hasCode(error, "unknown_recipient")) throw error;
      await agree("Is it an Ethereum wallet's?", notice(sentence(error)), "Yes, send it");
      await transact({ ...action, is_ethereum: true }, cancelled);
    });
  });
}
