// What waits for the player: credit, matches, duels, prizes and requests.

import { can } from "../lib/api.js";
import { when } from "../lib/clock.js";
import { h } from "../lib/dom.js";
import { count, sentence, words } from "../lib/format.js";
import { hasCode } from "../play.js";
import { parseRecipient } from "../wasm/play.js";
import { actionButton } from "./actions.js";
import { cardName, portrait } from "./cards.js";
import { contestName, contestPath } from "./contests.js";
import { agree, ask } from "./dialogs.js";
import { addressInput, button, field } from "./forms.js";
import { claimButton, totalPrize } from "./prizes.js";
import { transact } from "./transact.js";
import { exactMoney, link, money, panel } from "./widgets.js";

/** @import { Account, Card, Contest } from "../lib/types.js" */

/** Beyond this, the winners have only their total. */
const MOST_WINNERS = 5;

/**
 * @param {Account} account
 * @param {Contest[]} contests Those of the account's that have not ended.
 * @param {Card[]} winners
 * @param {boolean} withdrawing
 */
export function toDo({ address, credit, pending }, contests, winners, withdrawing) {
  const tasks = [
    ...(credit === "0" || withdrawing ? [] : [withdrawal(credit)]),
    ...contests.flatMap((contest) => {
      const task = contestTask(contest, address);
      const view = link(contestPath(contest), `View ${contest.kind}`, "button");
      return task ? [[h("span", "", `${contestName(contest)} `, task), view]] : [];
    }),
    ...prizes(address, winners),
    ...pending.map(({ id, kind }) => [
      h("span", "", `${words(kind)} request #${id} waits in the queue.`),
      link(`/requests/${id}`, "Watch", "button"),
    ]),
  ];
  const lines = tasks.map((task) => h("li", "spread", task));
  return tasks.length > 0 && panel("Waiting for you", h("ul", "lines", lines));
}

/**
 * @param {Contest} contest
 * @param {string} address
 */
function contestTask({ kind, status, overdue, deadline, opener, accepter, late_side, commitment }, address) {
  const awaitsReveal = status === "accepted" && commitment !== null;
  const late = awaitsReveal ? opener : late_side !== null && [opener, accepter][late_side];
  const isInvited = status === "open" && opener !== address;
  // Until it is closed, a match of today's can still be answered.
  if (overdue && late === address && commitment === null) return "is overdue, and needs your move at once.";
  if (overdue) return late === address || isInvited ? null : "pays you when you close it.";
  if (deadline !== null && isInvited)
    return can("new_contests") && ["invites you, and expires ", when(deadline), "."];
  if (deadline !== null && late === address)
    return [`needs your ${awaitsReveal ? "reveal" : "move"}. The deadline is `, when(deadline), "."];
  return kind === "match" && status !== "open" && "is under way.";
}

/**
 * @param {string} owner
 * @param {Card[]} winners
 */
function prizes(owner, winners) {
  const several = winners.length > 1;
  const list = link(`/cards?owner=${owner}&has_prize=true`, `${count(winners.length)} cards`);
  const all = [h("span", "", list, " have won ", money(totalPrize(winners)), "."), claimButton(winners)];
  const each = (winners.length > MOST_WINNERS ? [] : winners).map((card) => [
    h("span", "row", portrait(card), link(`/cards/${card.id}`, cardName(card)), "won", money(card.prize)),
    claimButton([card], several ? "" : "primary"),
  ]);
  return several ? [all, ...each] : each;
}

/** @param {string} credit */
function withdrawal(credit) {
  return [
    h("span", "", "You have ", money(credit), " of credit."),
    h(
      "div",
      "row",
      actionButton("Withdraw", () => transact({ type: "withdraw" })),
      can("withdrawing_to_others") && button("Withdraw to…", () => askForRecipient(credit)),
    ),
  ];
}

/** @param {string} credit */
function askForRecipient(credit) {
  const to = addressInput();
  to.required = true;
  const terms = `All of your credit, now ${exactMoney(credit)}, goes to this address. That can't be undone.`;
  const mapping =
    "A Polkadot account must be registered (“mapped”) on this chain first. Give its SS58 address, and that is checked.";
  const content = [field("Recipient", to), h("p", "notice", terms), h("p", "muted", mapping)];
  ask("Withdraw to another address", content, "Send credit", async (cancelled) => {
    // What is no address may be a secret in the wrong place, and must not reach the server.
    parseRecipient(to.value);
    // Only from an SS58 address can the server tell whether a payment would arrive.
    const action = /** @type {const} */ ({ type: "withdraw_to", to: to.value.trim() });
    await transact(action, cancelled).catch(async (error) => {
      if (!hasCode(error, "unknown_recipient")) throw error;
      await agree("Is it an Ethereum wallet's?", h("p", "notice", sentence(error)), "Yes, send it");
      await transact({ ...action, is_ethereum: true }, cancelled);
    });
  });
}
