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

/** Beyond this, the winners have only their total. */
const MOST_WINNERS = 5;
const MAPPING =
  "A Polkadot account must be registered (“mapped”) on this chain first. Give its SS58 address, and that is checked.";

/** What has been sent is listed as on its way, and no longer as something to do. */
export function ToDo({ address: account, credit, pending }: Schemas["Account"]): Content {
  const prized = useAll("/v1/cards", can("claiming_prizes") ? { owner: account, has_prize: true } : null);
  const winners = (prized.data ?? []).filter(({ id }) => !busyCards().includes(id));
  const duels = useAll("/v1/duels", { account, status: ["open", "accepted"] }).data ?? [];
  const matches = useAll("/v1/matches", { account, status: ["open", "accepted", "playing"] }).data ?? [];
  const contests = [...matches, ...duels.filter(({ id }) => !stepUnderWay(id))];
  const isWithdrawing = isUnderWay({ type: "withdraw" }) || isUnderWay({ type: "withdraw_to" });
  const requests = pending.filter(({ id }) => !underWay().some(({ request }) => request === id));
  const tasks = [
    credit !== "0" && !isWithdrawing && withdrawal(credit),
    ...contests.map((contest) => {
      const task = contestTask(contest, account);
      const view = link(contestPath(contest), `View ${contest.kind}`, "button");
      return task && line([contestName(contest), " ", task], view, contestPath(contest));
    }),
    ...prizes(account, winners),
    ...requests.map(({ id, kind }) =>
      line(`${words(kind)} request #${id} waits in the queue.`, link(`/requests/${id}`, "Watch", "button")),
    ),
  ];
  const list = <ul class="lines">{tasks}</ul>;
  return tasks.some(Boolean) && <Panel title="Waiting for you">{list}</Panel>;
}

function contestTask(contest: Schemas["Contest"], account: string): Content {
  const { kind, status, deadline, opener, accepter, late_side, commitment } = contest;
  const awaitsReveal = status === "accepted" && commitment !== null;
  const isOverdue = contest.overdue || ((status !== "accepted" || awaitsReveal) && hasPassed(deadline));
  const isLate = account === (awaitsReveal ? opener : late_side !== null && [opener, accepter][late_side]);
  const isInvited = status === "open" && opener !== account;
  // Until it is closed, a match with no seal can still be answered.
  if (isOverdue && isLate && commitment === null) return "is overdue, and needs your move at once.";
  if (isOverdue) return !isLate && !isInvited && "pays you when you close it.";
  const due = deadline !== null && when(deadline);
  if (due && isInvited) return can("new_contests") && say`invites you, and expires ${due}.`;
  if (due && isLate) return say`needs your ${awaitsReveal ? "reveal" : "move"}. The deadline is ${due}.`;
  return kind === "match" && status !== "open" && "is under way.";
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
